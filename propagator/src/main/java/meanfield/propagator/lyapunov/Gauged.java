package meanfield.propagator.lyapunov;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.Stream;
import meanfield.core.checkpoint.Checkpoint;

/** A gauge with its unsmoothed costs up to some rising times, which are upper bounds on log ‖Ψ‖ there. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Gauged(Gauge gauge, double... logBounds) {
    /** Returns the cost up to the last time. */
    public double logBound() {
        return logBounds[logBounds.length - 1];
    }

    /** Returns what the search gives, or has given before the checkpoint. */
    public static Gauged remembered(Checkpoint checkpoint, String name, Function<Checkpoint, Gauged> search) {
        return fromRows(checkpoint.remember(name, inside -> search.apply(inside).toRows()));
    }

    static Gauged fromRows(double[][] rows) {
        return new Gauged(new Gauge(rows[1], Arrays.copyOfRange(rows, 3, rows.length), (int) rows[2][0]), rows[0]);
    }

    double[][] toRows() {
        return Stream.concat(Stream.of(logBounds, gauge.times(), new double[] {gauge.degree()}), gauge.rows())
                .toArray(double[][]::new);
    }
}
