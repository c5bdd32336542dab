package meanfield.propagator.lyapunov;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.OperatorFamily;
import meanfield.core.linear.Spectrum;
import meanfield.core.linear.Subspace;

/**
 * The first few {@link Split}s of an H that is only applied to vectors, from its Ritz pairs (θ, v). The strong part
 * Σ Hv (Hv)ᵀ/θ is at most H however rough the vectors are, and what it leaves is at most H on their complement. So the
 * vectors Hv/θ take the place of eigenvectors, and the next Ritz value with its residual is the weak part.
 */
final class KrylovSplits {
    /** The splits are those with 0 to COUNT − 1 strong vectors. */
    static final int COUNT = 4;

    private static final int LEAST_STEPS = 4;
    private static final int MOST_STEPS = 16;

    /** A Ritz value is trusted to be the next eigenvalue once its residual is this part of it. */
    private static final double RESIDUAL = 0.03;

    private KrylovSplits() {}

    /** Returns the strong and the weak number of each split in turn. */
    static double[] of(LinearOperator h, int group) {
        Random random = new Random(1);
        Subspace subspace = new Subspace(OperatorFamily.of(h), true);
        List<double[]> directions = new ArrayList<>();
        while (directions.size() < COUNT) {
            directions.add(random.doubles(h.rows(), -1, 1).toArray());
        }
        for (int step = 1; ; step++) {
            subspace.extend(directions);
            Spectrum spectrum = Spectrum.of(subspace.projection(0));
            double rounding = Math.max(1e-10 * spectrum.value(0), Double.MIN_NORMAL);
            double[] splits = new double[2 * COUNT];
            double[] shares = new double[h.rows() / group];
            directions.clear();
            for (int rank = 0; rank < Math.min(COUNT, spectrum.size()); rank++) {
                double value = Math.max(0, spectrum.value(rank));
                double[] image = subspace.image(0, spectrum.vector(rank));
                double[] residual = Vectors.combination(
                        new double[] {1, -value}, new double[][] {image, subspace.vector(spectrum.vector(rank))});
                double error = Vectors.norm(residual);
                boolean trusted = error <= RESIDUAL * value + rounding;
                if (!trusted || (step < LEAST_STEPS && error > rounding)) {
                    directions.add(residual);
                }
                splits[2 * rank] = splits[1] * Vectors.largest(shares);
                splits[2 * rank + 1] = trusted || rank == 0 ? value + error + rounding : splits[2 * rank - 1];
                for (int i = 0; i < shares.length && value > rounding; i++) {
                    shares[i] += Vectors.dot(image, i * group, image, i * group, group) / value / value;
                }
            }
            // Only a system with fewer unknowns than splits has none to give for the last.
            for (int k = 2 * spectrum.size(); k < splits.length; k++) {
                splits[k] = splits[k - 2];
            }
            if (directions.isEmpty() || step == MOST_STEPS) {
                return splits;
            }
        }
    }
}
