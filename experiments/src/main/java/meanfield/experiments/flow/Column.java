package meanfield.experiments.flow;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import meanfield.core.Checks;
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
    static List<Column> of(Table table) {
        return IntStream.range(0, table.values().columns())
                .mapToObj(j -> {
                    boolean named = j < table.names().size()
                            && !NO_NAME.matcher(table.names().get(j)).matches();
                    String name = named ? table.names().get(j) : "x" + (j + 1);
                    return new Column(name, 0, 1);
                })
                .toList();
    }

    boolean isScaled() {
        return centre != 0 || scale != 1;
    }
}
