package meanfield.particles.exact;

import java.util.Arrays;
import java.util.List;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import meanfield.particles.pair.PairSum;
import meanfield.particles.pair.Potential;

/** A function of a reduced neuron. */
@FunctionalInterface
interface ReducedPotential {
    /** Adds at each target the value, the gradient, or the lower triangle of the Hessian: order 0, 1 or 2. */
    void add(int order, Columns targets, Columns sums);

    default double[] values(Columns targets) {
        Columns values = new Columns(targets.count(), 1);
        add(0, targets, values);
        return values.values(0);
    }

    default Columns gradients(Columns targets) {
        Columns gradients = new Columns(targets.count(), targets.dimension());
        add(1, targets, gradients);
        return gradients;
    }

    default Potential onPoints() {
        return new Potential() {
            @Override
            public void addGradients(Points targets, Points gradients) {
                addToPoints(1, targets, gradients);
            }

            @Override
            public void addHessians(Points targets, Points hessians) {
                addToPoints(2, targets, hessians);
            }
        };
    }

    private void addToPoints(int order, Points targets, Points sums) {
        Columns own = new Columns(targets.count(), sums.dimension());
        add(order, Columns.of(targets), own);
        Vectors.addScaled(1, own.toPoints().data(), sums.data());
    }

    static ReducedPotential sum(List<ReducedPotential> parts) {
        return (order, targets, sums) -> parts.forEach(part -> part.add(order, targets, sums));
    }

    static ReducedPotential of(PairSum sum) {
        return (order, targets, sums) -> {
            Points own = new Points(targets.count(), sums.dimension());
            switch (order) {
                case 0 -> Vectors.addScaled(1, sum.values(targets.toPoints()), own.data());
                case 1 -> sum.addGradients(targets.toPoints(), own);
                default -> sum.addHessians(targets.toPoints(), own);
            }
            sums.add(own);
        };
    }

    /** Returns the coordinates in which each entry of this order is a derivative, in the order of {@link #add}. */
    static int[][] entries(int order, int dimension) {
        int[][] entries = new int[order == 0 ? 1 : order == 1 ? dimension : dimension * (dimension + 1) / 2][];
        for (int row = 0, at = 0; at < entries.length; row++) {
            for (int column = 0; column <= (order == 2 ? row : 0); column++) {
                entries[at++] = Arrays.copyOf(new int[] {row, column}, order);
            }
        }
        return entries;
    }
}
