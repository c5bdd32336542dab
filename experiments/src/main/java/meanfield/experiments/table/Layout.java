package meanfield.experiments.table;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;

/**
 * Where the data lie in a file, judged by its first rows. A row with a fault in it is left among the data, where the
 * fault is reported, and is never taken for a title or a header.
 *
 * @param titles the rows above the header
 * @param header a name for each cell of a row, or none
 * @param data those of the first rows that are data
 * @param margin the number of empty columns to the left of the table
 * @param width the number of cells in a row, the margin included
 * @param tabbedValues the number of values in a full row if tabs separate them, and otherwise 0
 */
record Layout(List<Row> titles, List<String> header, List<Row> data, int margin, int width, int tabbedValues) {
    /** How pandas and R head a column of row names. */
    private static final Set<String> ROW_NAMES = Set.of("", "Unnamed: 0", "rownames", "row.names");

    boolean hasRowNames() {
        return width - margin > 1 && !header.isEmpty() && ROW_NAMES.contains(header.get(margin));
    }

    /** In a table of one column, a row {@code ""} lacks a value. In a wider one it is an empty row. */
    boolean isBlank(Row row) {
        return row.width() == 0 && width > 1;
    }

    static Layout of(Path file, List<Row> first, Rows rows, TableOptions options) {
        if (first.stream().noneMatch(Row::hasNumber)) {
            throw new InputException(
                    file,
                    "holds no rows of numbers; separate them with commas, semicolons, tabs or spaces."
                            + " If every column is text, write one of them as numbers");
        }
        int tabbedValues = rows.separator() == Separator.TAB ? valuesOfFullRow(first) : 0;
        List<Row> aligned =
                first.stream().map(row -> row.withoutDoubledTabs(tabbedValues)).toList();
        int usualWidth = commonest(aligned, Row::width);
        List<Row> head = aligned.stream()
                .filter(row -> row.width() > 0 || usualWidth == 1)
                .toList();
        int start = startOfData(head, usualWidth, options);
        // The last columns may be empty in most rows, which then end in separators.
        int fields = Math.max(usualWidth, commonest(head, Row::fields));
        int width = head.stream()
                .skip(Math.max(0, start - 1))
                .mapToInt(Row::width)
                .filter(given -> given <= fields)
                .reduce(usualWidth, Math::max);
        List<Row> data = head.subList(start, head.size());
        int margin = data.stream().mapToInt(Row::indent).min().orElse(0);
        return new Layout(head.subList(0, start), List.of(), data, margin, width, tabbedValues)
                .withHeader(file, rows, options);
    }

    /** Finds the header of a layout that has none yet: the last of its titles, its first row, or a comment. */
    private Layout withHeader(Path file, Rows rows, TableOptions options) {
        Row first = data.get(0);
        List<String> commented = rows.commentAbove(first.line())
                .filter(comment -> comment.width() == width)
                .filter(comment ->
                        comment.isText() || (options.header().orElse(false) && comment.line() + 1 == first.line()))
                .map(Row::cells)
                .orElse(List.of());
        var unheaded = new Layout(titles, commented, data, margin, width, tabbedValues);
        if (!options.header().orElse(true)) {
            return unheaded;
        }
        if (margin == 0 && isPandasHeader(first, width)) {
            return headed(titles, first.cells(), data.subList(1, data.size()));
        }
        int last = titles.size() - 1;
        Optional<List<String>> names = last < 0 ? Optional.empty() : names(file, titles.get(last), data, width, rows);
        if (names.isPresent()) {
            if (last > 0 && rows.separator() != Separator.SPACE) {
                refuseSecondHeader(file, titles.get(last - 1), titles.get(last), width);
            }
            return headed(titles.subList(0, last), names.get(), data);
        }
        boolean numbered = NumberedHeader.isPossible(data);
        if (isQuotedAbovePlain(rows) || (options.header().isPresent() && (numbered || commented.isEmpty()))) {
            return headedByFirstRow(file, rows);
        } else if (numbered && commented.isEmpty()) {
            throw new InputException(
                    file,
                    first.line(),
                    "%s can be read in two ways: as a header of numbers, or as data. Settle it with %s or %s"
                            .formatted(
                                    Spelling.quote(String.join(", ", first.cells())),
                                    options.spell("header", true),
                                    options.spell("header", false)));
        }
        return unheaded;
    }

    private Layout headedByFirstRow(Path file, Rows rows) {
        Row first = data.get(0);
        List<Row> rest = data.subList(1, data.size());
        Optional<List<String>> names =
                rest.isEmpty() ? Optional.of(first.cells()) : names(file, first, rest, width, rows);
        return headed(
                titles,
                names.orElseThrow(() -> new InputException(
                        file,
                        first.line(),
                        "is the header, but does not name " + width
                                + " columns; name each, or put # before a line that is a title")),
                rest);
    }

    private Layout headed(List<Row> above, List<String> names, List<Row> below) {
        int indent = Stream.concat(Stream.of(Row.of(0, names)), below.stream())
                .mapToInt(Row::indent)
                .min()
                .orElseThrow();
        return new Layout(above, names, below, indent, width, tabbedValues);
    }

    /** R quotes names and not numbers. A decimal comma needs its quotes, so they say nothing. */
    private boolean isQuotedAbovePlain(Rows rows) {
        return data.size() > 1
                && data.get(0).hasNumber()
                && data.get(0).cells().stream().noneMatch(cell -> cell.contains(","))
                && !hasPlainDigit(rows.source(data.get(0)))
                && hasPlainDigit(rows.source(data.get(1)));
    }

    private static boolean hasPlainDigit(String line) {
        return Separator.QUOTED.matcher(line).replaceAll("").chars().anyMatch(Character::isDigit);
    }

    /** Returns the most frequent size among the rows with a number, and on a tie the larger. */
    private static int commonest(List<Row> rows, Function<Row, Integer> size) {
        List<Integer> sizes = rows.stream().filter(Row::hasNumber).map(size).toList();
        return Collections.max(
                sizes,
                Comparator.<Integer>comparingInt(n -> Collections.frequency(sizes, n))
                        .thenComparingInt(n -> n));
    }

    /** The row above the first with a number counts too, since a header may name a column that is empty. */
    private static int valuesOfFullRow(List<Row> head) {
        long text = head.stream().takeWhile(row -> !row.hasNumber()).count();
        return head.stream()
                .skip(Math.max(0, text - 1))
                .mapToInt(Row::valueCount)
                .max()
                .orElseThrow();
    }

    /** The data start below the header, or else below the last title, before the first whole row that is no text. */
    private static int startOfData(List<Row> head, int width, TableOptions options) {
        int start = 0;
        boolean onlyTitles = true;
        boolean headerMayFollow = options.header().orElse(true);
        for (int i = 0; i < head.size(); i++) {
            Row row = head.get(i);
            boolean whole = row.width() >= width;
            // Below a header, a row of categories and missing values is data, though it has no number.
            boolean lacksValues = start > 0
                    && head.get(start - 1).width() == width
                    && row.cells().stream().anyMatch(cell -> !cell.isEmpty() && Cells.isGap(cell));
            if ((whole && (!row.isText() || lacksValues)) || (row.width() == width && !headerMayFollow)) {
                break;
            }
            // A short row with a number, such as "Rows, 442", is a title only if a whole header follows.
            if (row.isText() && (whole || onlyTitles)) {
                start = i + 1;
            }
            onlyTitles = onlyTitles && row.isText() && !whole;
        }
        return start < head.size() ? start : 0;
    }

    /** Of two full rows of text, one right below the other, the second may be a header, units, or spoilt data. */
    private static void refuseSecondHeader(Path file, Row upper, Row lower, int width) {
        if (width > 1
                && upper.line() + 1 == lower.line()
                && upper.width() == width
                && upper.isText()
                && !upper.cells().subList(1, width).contains("")) {
            throw new InputException(
                    file,
                    lower.line(),
                    "this line and line %d both look like a header; put # before the one that does not name the columns"
                            .formatted(upper.line()));
        }
    }

    /** Returns the names in the row of text above the data, or none if that row is a title. */
    private static Optional<List<String>> names(Path file, Row text, List<Row> data, int width, Rows rows) {
        if (text.width() == width) {
            return Optional.of(text.cells());
        }
        // R's write.table leaves the column of row names out of its header.
        if (text.width() == width - 1 && (rows.source(data.get(0)).startsWith("\"") || countsRows(data))) {
            return Optional.of(
                    Stream.concat(Stream.of(""), text.cells().stream()).toList());
        }
        if (text.width() - text.indent() == 1 || rows.separator() == Separator.SPACE) {
            return Optional.empty();
        }
        throw new InputException(
                file,
                data.get(0).line(),
                ("has %d values, but line %d names %d columns. Give each column a name and its values,"
                                + " or put # before line %d if it is a title")
                        .formatted(data.get(0).width(), text.line(), text.width(), text.line()));
    }

    /** Tells whether the row is like ",0,1,2,target": no name for the row numbers, then numbered or named columns. */
    private static boolean isPandasHeader(Row row, int width) {
        return row.width() == width
                && row.indent() == 1
                && holds(row, 1, 0)
                && IntStream.range(1, width).allMatch(i -> holds(row, i, i - 1) || Cells.isWord(row.cell(i)));
    }

    private static boolean countsRows(List<Row> data) {
        int first = holds(data.get(0), 0, 0) ? 0 : 1;
        return data.size() > 1 && IntStream.range(0, data.size()).allMatch(i -> holds(data.get(i), 0, first + i));
    }

    private static boolean holds(Row row, int column, int number) {
        return row.cell(column).equals(Integer.toString(number));
    }
}
