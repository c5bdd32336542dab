package meanfield.experiments.table;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import meanfield.core.linear.Matrix;
import meanfield.experiments.io.TextFile;
import tools.jackson.core.io.NumberOutput;

/** A table to be written: a header, commas, and numbers that read back to the same bits. */
public record Csv(List<String> names, Matrix values) {
    /** How a cell begins if a spreadsheet would take it for a formula. */
    private static final String FORMULA = "(?=[=+\\-@])";

    private static final Pattern UNGUARDED = Pattern.compile("^" + FORMULA);
    private static final Pattern GUARD = Pattern.compile("^'" + FORMULA);
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;\"#\\p{Cntrl}]");

    public Csv {
        names = List.copyOf(names);
        if (names.size() != values.columns()) {
            throw new IllegalArgumentException(names.size() + " names do not fit " + values.columns() + " columns");
        }
    }

    /** Returns the table of these columns, at least one and all of one length, in the map's order. */
    public static Csv ofColumns(Map<String, double[]> columns) {
        Matrix byColumn = Matrix.of(columns.values().toArray(double[][]::new));
        return new Csv(List.copyOf(columns.keySet()), byColumn.transpose());
    }

    /** Reads a file that {@link #writeTo} wrote, whatever its columns are called. */
    public static Csv read(Path file) {
        var written = new TableOptions(TableOptions.Origin.RESULT, Optional.of(true), List.of(), List.of(), false);
        Table table = Table.read(TextFile.read(file), written);
        return new Csv(
                table.names().stream()
                        .map(name -> GUARD.matcher(name).replaceFirst(""))
                        .toList(),
                table.values());
    }

    /** Returns text as a cell that stays text in a spreadsheet, which takes an apostrophe before a formula. */
    public static String cell(String text) {
        String guarded = UNGUARDED.matcher(text.strip()).replaceFirst("'");
        return NEEDS_QUOTES.matcher(guarded).find() ? '"' + guarded.replace("\"", "\"\"") + '"' : guarded;
    }

    public double[] column(int index) {
        double[] column = new double[values.rows()];
        Arrays.setAll(column, row -> values.get(row, index));
        return column;
    }

    public void writeTo(Writer out) throws IOException {
        out.write(names.stream().map(Csv::cell).collect(Collectors.joining(",", "", "\n")));
        for (int row = 0; row < values.rows(); row++) {
            for (int column = 0; column < values.columns(); column++) {
                out.write(NumberOutput.toString(values.get(row, column), true));
                out.write(column + 1 < values.columns() ? ',' : '\n');
            }
        }
    }
}
