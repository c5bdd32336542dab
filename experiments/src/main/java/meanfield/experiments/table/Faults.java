package meanfield.experiments.table;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;

/** The messages for a row of data that cannot be read, each with the remedies that fit. */
record Faults(Path file, Layout layout, Columns columns, TableOptions options) {
    InputException ofLongRow(Row row) {
        return new InputException(
                file,
                row.line(),
                "has %d values where other rows have %d; remove the extra ones, or put # before a line that is no data"
                        .formatted(row.width() - row.indent(), layout.width() - layout.margin()));
    }

    InputException ofCell(Row row, int column) {
        boolean mayBeHeader = layout.header().isEmpty()
                && options.header().isEmpty()
                && row.equals(layout.data().get(0))
                && !isText(column);
        return new InputException(
                file,
                row.line(),
                columns.describe(column) + " " + problem(row, column)
                        + (mayBeHeader ? ". If this line is a header, set " + options.spell("header", true) : ""));
    }

    private String problem(Row row, int column) {
        String cell = row.cell(column);
        String holds = "holds " + Spelling.quote(cell);
        if (column >= row.fields()) {
            return "has no value, because the row is too short; complete it, or put # before a line that is no data";
        } else if (Cells.isNumber(cell)) {
            return holds + ", which is beyond the range of a double; rescale the column";
        } else if (Cells.isGap(cell)) {
            return (cell.isEmpty() ? "has no value" : holds + ", which marks a missing value") + "; fill it in, "
                    + (options.isForSamples() ? "drop such rows with " + options.spell("missing", "drop") + ", " : "")
                    + "or leave the column out with " + ignoring(List.of(columns.key(column)));
        } else if (isText(column)) {
            return holds + ", which is text, not a number; " + remediesForText();
        } else if (row.isText()) {
            return holds + ", which is not a number; put # before a line that is no data";
        }
        List<Object> key = List.of(columns.key(column));
        return holds + ", which is not a number; write a plain number such as -1234.5, or leave the column out with "
                + ignoring(key)
                + (options.isForSamples()
                        ? ". If it holds categories, set %s. If the value is unknown, write NA and set %s"
                                .formatted(making(key), options.spell("missing", "drop"))
                        : "");
    }

    /** Names every column of text at once, so that one correction is enough. */
    private String remediesForText() {
        List<Object> text = IntStream.of(columns.kept())
                .filter(column -> columns.role(column) == Columns.Role.NUMBER && isText(column))
                .mapToObj(columns::key)
                .toList();
        return "leave text out with " + ignoring(text)
                + (options.isForSamples()
                        ? ", or make an indicator for each value with %s. For rows that lack a value there is %s"
                                .formatted(making(text), options.spell("missing", "drop"))
                        : "");
    }

    private String ignoring(List<Object> more) {
        return options.spell(
                "ignore",
                Stream.concat(options.ignore().stream(), more.stream()).toList());
    }

    private String making(List<Object> more) {
        return options.spell(
                "categorical",
                Stream.concat(options.categorical().stream(), more.stream()).toList());
    }

    /** Tells whether most values of a column in the first rows are not numbers. */
    private boolean isText(int column) {
        List<String> cells = layout.data().stream()
                .map(row -> row.cell(column))
                .filter(cell -> !Cells.isGap(cell))
                .toList();
        return 2 * cells.stream().filter(Cells::isNumber).count() < cells.size();
    }
}
