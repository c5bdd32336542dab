package meanfield.experiments.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.linear.Matrix;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;
import meanfield.experiments.table.Columns.Role;

/** Turns the rows of one file into numbers, and stops at the first fault. */
final class TableReader {
    /** The layout is judged by so many rows. The others are not kept as text. */
    private static final int HEAD_ROWS = 200;

    private final Path file;
    private final Rows rows;
    private final TableOptions options;
    private final Layout layout;
    private final Columns columns;
    private final Faults faults;
    private final DecimalMarks marks;
    private final int[] kept;
    private final double[] numbers;

    /** For each kept column, the values that it has shown if it is categorical, numbered as they came. */
    private final List<Map<String, Integer>> seen;

    private final Set<String> rowNames = new HashSet<>();
    private final DoubleStream.Builder values = DoubleStream.builder();
    private final IntStream.Builder lines = IntStream.builder();
    private final IntStream.Builder dropped = IntStream.builder();

    TableReader(Path file, Rows rows, TableOptions options) {
        this.file = file;
        this.rows = rows;
        this.options = options;
        OtherFormats.refuse(file, rows, options);
        List<Row> head = Stream.generate(rows::next)
                .limit(HEAD_ROWS)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
        layout = Layout.of(file, head, rows, options);
        columns = new Columns(file, layout, options);
        faults = new Faults(file, layout, columns, options);
        marks = new DecimalMarks(file);
        kept = columns.kept();
        numbers = new double[kept.length];
        seen = IntStream.of(kept)
                .<Map<String, Integer>>mapToObj(column -> new LinkedHashMap<>())
                .toList();
    }

    Table read() {
        layout.data().forEach(this::add);
        for (Optional<Row> row = rows.next(); row.isPresent(); row = rows.next()) {
            if (!layout.isBlank(row.get())) {
                add(row.get().withoutDoubledTabs(layout.tabbedValues()));
            }
        }
        marks.requireUnambiguous(rows.separator());
        int[] lineOfRow = lines.build().toArray();
        int[] droppedLines = dropped.build().toArray();
        if (lineOfRow.length == 0) {
            throw new InputException(
                    file,
                    droppedLines.length == 0
                            ? "holds a header and no data; add rows of numbers"
                            : "lacks a value in every row; ignore the columns that lack most");
        }
        double[] cells = values.build().toArray();
        List<Variable> variables = IntStream.range(0, kept.length)
                .mapToObj(j -> variable(j, cells))
                .toList();
        return new Table(
                file,
                Matrix.wrap(lineOfRow.length, kept.length, cells),
                variables,
                lineOfRow,
                notes(lineOfRow.length, droppedLines));
    }

    private void add(Row row) {
        if (row.width() > layout.width() || row.indent() < layout.margin()) {
            throw faults.ofLongRow(row);
        }
        boolean complete = true;
        for (int j = 0; j < kept.length; j++) {
            String cell = row.cell(kept[j]);
            boolean isNumber = columns.role(kept[j]) == Role.NUMBER;
            numbers[j] = isNumber ? Cells.parse(cell) : 0;
            if (isNumber && Double.isFinite(numbers[j])) {
                marks.see(row.line(), cell);
            } else if (options.dropMissing() && Cells.isGap(cell)) {
                complete = false;
            } else if (isNumber || Cells.isGap(cell)) {
                throw faults.ofCell(row, kept[j]);
            }
        }
        // Nothing tells which value such a row lacks, so the others may stand in the wrong columns.
        if (row.fields() < layout.width()) {
            throw faults.ofCell(row, row.fields());
        }
        if (columns.role(layout.margin()) == Role.ROW_NAME) {
            requireRowName(row);
        }
        if (complete) {
            keep(row);
        } else {
            dropped.add(row.line());
        }
    }

    private void keep(Row row) {
        for (int j = 0; j < kept.length; j++) {
            if (columns.role(kept[j]) == Role.CATEGORY) {
                Map<String, Integer> known = seen.get(j);
                int next = known.size();
                numbers[j] = known.computeIfAbsent(row.cell(kept[j]), value -> next);
            }
            values.add(numbers[j]);
        }
        lines.add(row.line());
    }

    /** Also renumbers the cells of a categorical column by its sorted values. */
    private Variable variable(int j, double[] cells) {
        String name = columns.name(kept[j]);
        if (columns.role(kept[j]) == Role.NUMBER) {
            return new Variable(name, List.of());
        }
        List<String> asTheyCame = List.copyOf(seen.get(j).keySet());
        Variable variable = Variable.categorical(name.isEmpty() ? "column " + (kept[j] + 1) : name, asTheyCame);
        int[] places = variable.placesOf(asTheyCame);
        for (int at = j; at < cells.length; at += kept.length) {
            cells[at] = places[(int) cells[at]];
        }
        return variable;
    }

    /** Row numbers may be shuffled or have gaps, but a column with fractions or repeats may well be data. */
    private void requireRowName(Row row) {
        String name = row.cell(layout.margin());
        if ((Cells.isNumber(name) && !Cells.isWhole(name)) || name.isEmpty() || !rowNames.add(name)) {
            throw new InputException(
                    file,
                    row.line(),
                    ("the first column can be read in two ways: it is headed like row numbers, but %s is no new row"
                                    + " number. Give the column another name if it is data, or leave it out with %s")
                            .formatted(Spelling.quote(name), options.spell("ignore", List.of(layout.margin() + 1))));
        }
    }

    private List<String> notes(int count, int[] droppedLines) {
        var notes = new ArrayList<String>();
        Path name = file.getFileName();
        if (!layout.titles().isEmpty()) {
            int last = layout.titles().get(layout.titles().size() - 1).line();
            notes.add("The text down to line " + last + " of " + name + " was taken for a title.");
        }
        if (columns.role(layout.margin()) == Role.ROW_NAME) {
            String heading = columns.name(layout.margin());
            notes.add((heading.isEmpty() ? "The unnamed first column" : "The column " + Spelling.quote(heading))
                    + " of " + name + " was taken for row numbers.");
        }
        if (droppedLines.length > 0) {
            notes.add("%s of the %s rows of %s %s dropped for a missing value, the first on line %s."
                    .formatted(
                            droppedLines.length,
                            count + droppedLines.length,
                            name,
                            droppedLines.length == 1 ? "was" : "were",
                            droppedLines[0]));
        }
        return notes;
    }
}
