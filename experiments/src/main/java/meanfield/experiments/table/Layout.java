package meanfield.experiments.table;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.experiments.io.InputException;

/**
 * Where the data lie in a file, judged by its first rows. A row with a fault in it is left among the data, where the
 * fault is reported, and is never taken for a title or a header.
 *
 * @param titles the rows above the header
 * @param header a name for each cell of a row, or none
 * @param data those of the first rows that are data
 * @param margin the number of empty columns to the left of the table
 * @param width the number of cells in a row, the margin included
 */
record Layout(List<Row> titles, List<String> header, List<Row> data, int margin, int width) {
    /** Tells whether the first column has no name, which is how pandas and R mark their row numbers. */
    boolean hasRowNames() {
        return width - margin > 1
                && !header.isEmpty()
                && (header.get(margin).isEmpty() || header.get(margin).equals("Unnamed: 0"));
    }

    static Layout of(Path file, List<Row> head, Rows rows) {
        List<Row> numeric = head.stream().filter(Row::hasNumber).toList();
        if (numeric.isEmpty()) {
            throw new InputException(
                    file, "holds no rows of numbers; separate them with commas, semicolons, tabs or spaces");
        }
        List<Integer> widths = numeric.stream().map(Row::width).toList();
        int width = Collections.max(
                widths,
                Comparator.<Integer>comparingInt(w -> Collections.frequency(widths, w))
                        .thenComparingInt(w -> w));
        int start = startOfData(head, width);
        List<Row> above = head.subList(0, start);
        List<Row> data = head.subList(start, head.size());
        int margin = data.stream().mapToInt(Row::indent).min().orElse(0);

        if (margin == 0 && isPandasHeader(data.get(0), width)) {
            return new Layout(above, data.get(0).cells(), data.subList(1, data.size()), 0, width);
        }
        Optional<List<String>> header =
                above.isEmpty() ? Optional.empty() : names(file, above.get(start - 1), data, width, rows);
        if (header.isPresent()) {
            if (start > 1 && rows.separator() != Separator.SPACE) {
                refuseSecondHeader(file, above.get(start - 2), above.get(start - 1), width);
            }
            int named = new Row(0, header.get()).indent();
            return new Layout(above.subList(0, start - 1), header.get(), data, Math.min(margin, named), width);
        }
        List<String> commented = rows.commentAbove(data.get(0).line())
                .filter(comment -> comment.width() == width && comment.isText())
                .map(Row::cells)
                .orElse(List.of());
        if (commented.isEmpty()) {
            refuseNumberedColumns(file, data, width);
        }
        return new Layout(above, commented, data, margin, width);
    }

    /** The data start below the header, or else below the last title, before the first whole row that is no text. */
    private static int startOfData(List<Row> head, int width) {
        int start = 0;
        boolean onlyTitles = true;
        for (int i = 0; i < head.size(); i++) {
            Row row = head.get(i);
            boolean whole = row.width() >= width;
            if (whole && !row.isText()) {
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
        if (text.width() == width - 1 && (rows.startsWithQuote(data.get(0)) || countsRows(data))) {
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

    /** pandas heads unnamed columns with 0, 1, 2 and so on, which may as well be data. */
    private static void refuseNumberedColumns(Path file, List<Row> data, int width) {
        if (data.size() > 1
                && data.get(0).width() == width
                && IntStream.range(0, width).allMatch(i -> holds(data.get(0), i, i))
                && (width > 2 || (width == 2 && data.get(1).cells().stream().noneMatch(Cells::isWhole)))) {
            throw new InputException(
                    file,
                    data.get(0).line(),
                    "0, 1, ... can be read in two ways: as a header of column numbers, or as data."
                            + " Delete the line if it is a header, or write its 0 as 0.0 if it is data");
        }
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
