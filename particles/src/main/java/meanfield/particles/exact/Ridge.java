package meanfield.particles.exact;

import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Vectors;
import meanfield.particles.pair.ZonalKernel;

/** w ↦ weight · q(w·direction): the part of the potential that comes from one of the teacher's neurons. */
final class Ridge implements ReducedPotential {
    private final ZonalKernel kernel;
    private final double[] direction;
    private final double weight;

    Ridge(ZonalKernel kernel, double[] direction, double weight) {
        this.kernel = kernel;
        this.direction = direction;
        this.weight = weight;
    }

    @Override
    public void add(int order, Columns targets, Columns sums) {
        double[] values = new double[targets.count()];
        for (int k = 0; k < direction.length; k++) {
            addUnlessZero(direction[k], targets.column(k), values);
        }
        Kernels.get().polynomial(kernel.derivative(order), values, values, values.length);
        int[][] entries = ReducedPotential.entries(order, direction.length);
        for (int entry = 0; entry < entries.length; entry++) {
            double factor = weight;
            for (int coordinate : entries[entry]) {
                factor *= direction[coordinate];
            }
            addUnlessZero(factor, values, sums.column(entry));
        }
    }

    private static void addUnlessZero(double factor, double[] terms, double[] sums) {
        Vectors.addScaled(factor, terms, sums, 0, factor == 0 ? 0 : Math.min(terms.length, sums.length));
    }
}
