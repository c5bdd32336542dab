package meanfield.experiments.flow;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.kernel.Vectors;
import meanfield.experiments.table.Table;

/** One coordinate of a flow, and how it maps back to the user's units: value = centre + scale · x. */
public record Column(String name, double centre, double scale) {
    /** Blank, or a number such as pandas heads unnamed columns with. In a header it could be taken for data. */
    private static final Pattern NO_NAME = Pattern.compile("[-+−.,\\d\\s]*");

    public Column {
        Checks.require(!NO_NAME.matcher(name).matches() && scale > 0, "a column needs a name and a positive scale");
        // A spreadsheet's header may run over several lines.
        name = name.replaceAll("\\s+", " ").strip();
    }

    /** Returns x1, x2 and so on, unscaled. */
    public static List<Column> numbered(int count) {
        return IntStream.range(0, count)
                .mapToObj(j -> new Column("x" + (j + 1), 0, 1))
                .toList();
    }

    /** Returns a table's columns, under their own names where they have any. */
    static List<Column> of(Table table, boolean standardize) {
        return IntStream.range(0, table.values().columns())
                .mapToObj(j -> {
                    boolean named = j < table.names().size()
                            && !NO_NAME.matcher(table.names().get(j)).matches();
                    String name = named ? table.names().get(j) : "x" + (j + 1);
                    return standardize ? standardized(name, table, j) : new Column(name, 0, 1);
                })
                .toList();
    }

    private static Column standardized(String name, Table table, int column) {
        double[] values = IntStream.range(0, table.values().rows())
                .mapToDouble(i -> table.values().get(i, column))
                .toArray();
        if (Arrays.stream(values).allMatch(value -> value == values[0])) {
            throw new IllegalArgumentException(table.describeColumn(column) + " of " + table.file()
                    + " is constant, so it cannot have variance 1; remove the column, or do not standardize");
        }
        double centre = Arrays.stream(values).average().orElseThrow();
        double[] gaps = Arrays.stream(values).map(value -> value - centre).toArray();
        return new Column(name, centre, Vectors.norm(gaps) / Math.sqrt(values.length));
    }

    boolean isScaled() {
        return centre != 0 || scale != 1;
    }
}
