package meanfield.propagator.lyapunov;

import java.util.ArrayList;
import java.util.List;
import meanfield.core.kernel.Vectors;
import meanfield.propagator.system.Eigenbasis;

/**
 * All that (3.14) needs of H at one time. The top P eigenvectors V give strong = ‖H‖ max_i (V Vᵀ)_ii, and the next
 * eigenvalue is the weak part.
 */
record Split(double strong, double weak) {
    /** Eigenvalues closer than this part of the largest stay on one side of the split, or V would be arbitrary. */
    private static final double LEAST_GAP = 1e-6;

    /** Returns the split for each P from 0 to the rank, where so many unknowns share one number of the gauge. */
    static List<Split> all(Eigenbasis h, int group) {
        double[] shares = new double[h.basis().rows() / group];
        List<Split> splits = new ArrayList<>(List.of(new Split(0, h.value(0) + 2 * h.dropped())));
        for (int count = 1; count <= h.rank(); count++) {
            for (int i = 0; i < h.basis().rows(); i++) {
                double entry = h.basis().get(i, count - 1);
                shares[i / group] += entry * entry;
            }
            splits.add(
                    count < h.rank() && h.value(count - 1) - h.value(count) < LEAST_GAP * h.value(0)
                            ? splits.get(count - 1)
                            : new Split(
                                    h.value(0) * Math.min(1, Vectors.largest(shares)),
                                    h.value(count) + 2 * h.dropped()));
        }
        return splits;
    }
}
