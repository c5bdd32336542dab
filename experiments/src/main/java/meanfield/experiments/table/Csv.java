package meanfield.experiments.table;

import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import meanfield.core.linear.Matrix;
import tools.jackson.core.io.NumberOutput;

/**
 * A table to be written: a header, commas, and numbers that read back to the same bits.
 *
 * @param names the program's own names for the columns, which need no quotes
 */
public record Csv(List<String> names, Matrix values) {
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

    public double[] column(int index) {
        double[] column = new double[values.rows()];
        Arrays.setAll(column, row -> values.get(row, index));
        return column;
    }

    public void writeTo(Writer out) throws IOException {
        out.write(String.join(",", names) + "\n");
        for (int row = 0; row < values.rows(); row++) {
            for (int column = 0; column < values.columns(); column++) {
                out.write(NumberOutput.toString(values.get(row, column), true));
                out.write(column + 1 < values.columns() ? ',' : '\n');
            }
        }
    }
}
