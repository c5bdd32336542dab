package meanfield.particles.assumptions;

import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.Coupling;
import meanfield.particles.Linearisation;

/** Where the coupled neurons are at the end of a run, which stands in for where they converge. */
final class Ending {
    private final Linearisation system;
    private final Matrix last;

    Ending(Coupling run) {
        system = run.linearisation();
        last = system.neurons(run.grid().end());
    }

    /** Returns each neuron's distance from its end. */
    double[] distances(double time) {
        Matrix gaps = system.neurons(time).minus(last);
        return IntStream.range(0, gaps.rows())
                .mapToDouble(i -> Vectors.norm(gaps.row(i)))
                .toArray();
    }
}
