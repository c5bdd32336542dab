package meanfield.propagator.lyapunov;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.Stream;
import meanfield.core.checkpoint.Checkpoint;

/** A gauge with its unsmoothed cost, which is an upper bound on log ‖Ψ‖. */
public record Gauged(Gauge gauge, double logBound) {
    /** Returns what the search gives, or has given before the checkpoint. */
    public static Gauged remembered(Checkpoint checkpoint, String name, Function<Checkpoint, Gauged> search) {
        return fromRows(checkpoint.remember(name, inside -> search.apply(inside).toRows()));
    }

    static Gauged fromRows(double[][] rows) {
        return new Gauged(new Gauge(rows[1], Arrays.copyOfRange(rows, 2, rows.length)), rows[0][0]);
    }

    double[][] toRows() {
        return Stream.concat(Stream.of(new double[] {logBound}, gauge.times()), gauge.rows())
                .toArray(double[][]::new);
    }
}
