package meanfield.propagator.lyapunov;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.Stream;
import meanfield.core.checkpoint.Checkpoint;

/** A gauge with its unsmoothed cost, which is an upper bound on log ‖Ψ‖. */
public record Gauged(Gauge gauge, double logBound) {
    /** Returns what the search gives, or has given before the checkpoint. */
    public static Gauged remembered(Checkpoint checkpoint, String name, Supplier<Gauged> search) {
        double[][] rows = checkpoint.remember(name, inside -> search.get().toRows());
        return new Gauged(new Gauge(rows[1], Arrays.copyOfRange(rows, 2, rows.length)), rows[0][0]);
    }

    private double[][] toRows() {
        return Stream.concat(Stream.of(new double[] {logBound}, gauge.times()), gauge.rows())
                .toArray(double[][]::new);
    }
}
