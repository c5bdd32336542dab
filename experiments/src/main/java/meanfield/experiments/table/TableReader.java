package meanfield.experiments.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.linear.Matrix;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;

/** Turns the rows of one file into numbers, and stops at the first fault. */
final class TableReader {
    /** The layout is judged by so many rows. The others are not kept as text. */
    private static final int HEAD_ROWS = 200;

    private final Path file;
    private final Rows rows;
    private final Layout layout;
    private final int firstColumn;
    private final DecimalMarks marks;
    private final Set<String> rowNames = new HashSet<>();
    private final DoubleStream.Builder values = DoubleStream.builder();
    private final IntStream.Builder lines = IntStream.builder();

    TableReader(Path file, Rows rows) {
        this.file = file;
        this.rows = rows;
        List<Row> head = Stream.generate(rows::next)
                .limit(HEAD_ROWS)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
        layout = Layout.of(file, head, rows);
        firstColumn = layout.margin() + (layout.hasRowNames() ? 1 : 0);
        marks = new DecimalMarks(file);
    }

    Table read() {
        layout.data().forEach(this::add);
        for (Optional<Row> row = rows.next(); row.isPresent(); row = rows.next()) {
            add(row.get());
        }
        marks.requireUnambiguous(rows.separator());
        int[] lineOfRow = lines.build().toArray();
        if (lineOfRow.length == 0) {
            throw new InputException(file, "holds a header and no data; add rows of numbers");
        }
        Matrix matrix = Matrix.wrap(
                lineOfRow.length, layout.width() - firstColumn, values.build().toArray());
        return new Table(
                file, matrix, layout.header().stream().skip(firstColumn).toList(), lineOfRow, notes());
    }

    private void add(Row row) {
        if (row.width() > layout.width() || row.indent() < layout.margin()) {
            throw new InputException(
                    file,
                    row.line(),
                    "has %d values where other rows have %d; remove the extra ones, or put # before a line that is no data"
                            .formatted(row.width() - row.indent(), layout.width() - layout.margin()));
        }
        for (int column = firstColumn; column < layout.width(); column++) {
            String cell = row.cell(column);
            double value = Cells.parse(cell);
            if (!Double.isFinite(value)) {
                throw new InputException(
                        file, row.line(), Table.describeColumn(layout.header(), column) + " " + fault(row, cell));
            }
            marks.see(row.line(), cell);
            values.add(value);
        }
        if (layout.hasRowNames()) {
            requireRowName(row);
        }
        lines.add(row.line());
    }

    private String fault(Row row, String cell) {
        if (Cells.isNumber(cell)) {
            return "holds " + Spelling.quote(cell) + ", which is beyond the range of a double; rescale the column";
        } else if (cell.isEmpty()) {
            return "has no value; fill it in, or remove the row";
        }
        String remedy = row.isText()
                ? "put # before a line that is no data"
                : "write a plain number such as -1234.5, or remove the row";
        if (layout.header().isEmpty() && row.equals(layout.data().get(0))) {
            remedy += ". If this line is a header, begin each name with a letter";
        }
        return "holds " + Spelling.quote(cell) + ", which is not a number; " + remedy;
    }

    /** Row numbers may be shuffled or have gaps, but a column with fractions or repeats may well be data. */
    private void requireRowName(Row row) {
        String name = row.cell(layout.margin());
        if ((Cells.isNumber(name) && !Cells.isWhole(name)) || name.isEmpty() || !rowNames.add(name)) {
            throw new InputException(
                    file,
                    row.line(),
                    ("the first column can be read in two ways: it has no name, like row numbers, but %s is no new row"
                                    + " number. Name the column if it is data, or delete it")
                            .formatted(Spelling.quote(name)));
        }
    }

    private List<String> notes() {
        var notes = new ArrayList<String>();
        if (!layout.titles().isEmpty()) {
            int last = layout.titles().get(layout.titles().size() - 1).line();
            notes.add("The text down to line " + last + " of " + file.getFileName() + " was taken for a title.");
        }
        if (layout.hasRowNames()) {
            notes.add("The unnamed first column of " + file.getFileName() + " was taken for row numbers.");
        }
        return notes;
    }
}
