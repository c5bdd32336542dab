package meanfield.experiments.flow;

import java.util.Arrays;
import java.util.HashSet;
import meanfield.experiments.io.InputException;
import meanfield.experiments.table.Table;
import meanfield.flow.transport.Wasserstein;

/** W1 between the rows of two tables. */
public final class TableDistance {
    private TableDistance() {}

    /** Returns the exact distance, or throws {@link InputException} if the tables do not fit together. */
    public static double between(Table one, Table other) {
        Table first = one.withCategoriesOf(other);
        Table second = other.withCategoriesOf(one);
        if (first.values().columns() != second.values().columns()) {
            throw new InputException(
                    second.file(),
                    "has %d columns and %s has %d; give points of the same dimension"
                            .formatted(
                                    second.values().columns(),
                                    first.file(),
                                    first.values().columns()));
        }
        if (!first.names().equals(second.names())
                && new HashSet<>(first.names()).equals(new HashSet<>(second.names()))) {
            throw new InputException(
                    second.file(),
                    "has the columns %s and %s has %s; put them in the same order"
                            .formatted(second.names(), first.file(), first.names()));
        }
        try {
            return Wasserstein.distance(points(first), points(second));
        } catch (IllegalArgumentException refusal) {
            throw new InputException(first.file(), String.valueOf(refusal.getMessage()));
        }
    }

    private static double[][] points(Table table) {
        double[][] rows = TargetSettings.rows(table.values());
        for (int row = 0; row < rows.length; row++) {
            if (Arrays.stream(rows[row]).anyMatch(value -> Math.abs(value) > Wasserstein.MAX_COORDINATE)) {
                throw new InputException(
                        table.file(),
                        table.line(row),
                        "a value is beyond ±" + Wasserstein.MAX_COORDINATE + "; rescale both tables");
            }
        }
        return rows;
    }
}
