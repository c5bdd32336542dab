package meanfield.benchmarks;

import meanfield.core.linear.Matrix;
import meanfield.propagator.volterra.VolterraEquation;
import meanfield.propagator.volterra.VolterraSolution;
import org.openjdk.jmh.annotations.Benchmark;

/** The Volterra solver on four coupled oscillators with fading memory, to t = 20 and to t = 200. */
public class VolterraBenchmark extends ColdJob {
    private static final Matrix COUPLING = Matrix.from(4, 4, (i, j) -> i == j ? 2 + i : 0.5);

    @Override
    void prepare() {}

    @Benchmark
    public VolterraSolution library() {
        return VolterraEquation.of(
                        (t, s) -> COUPLING.times((t - s) / (1 + (t - s) * (t - s))),
                        t -> Matrix.identity(4).times(Math.cos(t)))
                .solve(0, 20 * size, 1e-8);
    }
}
