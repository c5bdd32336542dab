package meanfield.particles.infinite;

import java.util.Arrays;
import meanfield.core.kernel.Vectors;

/** The nodes of a quadrature rule at one time. A vector on them has the first component of every node, then the second. */
final class Snapshot {
    private final Flow flow;
    private final double time;
    private final double[] neurons;
    private final double[] masses;

    /** Takes the neurons (α, s), one after another. */
    Snapshot(Flow flow, double time, double[] neurons, double[] masses) {
        this.flow = flow;
        this.time = time;
        this.neurons = neurons;
        this.masses = masses;
    }

    Flow flow() {
        return flow;
    }

    double[] masses() {
        return masses;
    }

    double mean(double[] values) {
        return Vectors.dot(masses, values);
    }

    /** Returns the diagonal of λ(D) − D, with λ(D) taken for each node. */
    double[] deficits() {
        int components = flow.components();
        Slope slope = flow.slopes().apply(time);
        double[] deficits = new double[components * masses.length];
        double[] own = new double[3];
        for (int node = 0; node < masses.length; node++) {
            slope.at(neurons[2 * node], own, 0);
            for (int k = 0; k < components; k++) {
                deficits[k * masses.length + node] = Math.max(own[1], own[components]) - own[1 + k];
            }
        }
        return deficits;
    }

    /** Returns the columns of G, where H = G Gᵀ in one block. */
    double[][] factor(Harmonics harmonics) {
        double scale = StrictMath.exp(-harmonics.logMultiplicity() / 2);
        return harmonics.gradients(
                neurons,
                Arrays.stream(masses).map(mass -> scale * Math.sqrt(mass)).toArray());
    }
}
