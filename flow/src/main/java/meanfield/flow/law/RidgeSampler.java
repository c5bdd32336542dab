package meanfield.flow.law;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.Variates;
import meanfield.core.kernel.Vectors;

/**
 * Exact draws of a group's coordinates, by rejection from a mixture of unit Gaussians.
 *
 * <p>The envelope puts the tangent at the mode in place of the convex ridges, the lowest value in place of each
 * cosine, and a multiple of cosh(b u) in place of each concave factor cosh(u)^b, which doubles the mixture.
 */
final class RidgeSampler {
    static final int MAX_CONCAVE = 16;

    private static final int MAX_TRIALS = 20_000_000;

    private final RidgeGroup group;
    private final double[] shifts;
    private final double[] mode;
    private final double[][] modeJets;
    private final double[][] centres;
    private final double[] weights;

    RidgeSampler(RidgeGroup group) {
        this.group = group;
        shifts = group.phasesAt(new double[group.basis[0].length]);
        mode = group.convexMode(shifts, 1);
        modeJets = new double[shifts.length][3];
        for (int k = 0; k < shifts.length; k++) {
            group.ridges[k].evaluate(phase(k, mode), modeJets[k]);
        }
        int[] concave = IntStream.range(0, shifts.length)
                .filter(k -> group.ridges[k].isConcave())
                .toArray();
        if (concave.length > MAX_CONCAVE) {
            throw new IllegalArgumentException("%d coupled logcosh ridges have a negative amplitude; the limit is %d"
                    .formatted(concave.length, MAX_CONCAVE));
        }
        double[] gradient = group.convexGradient(shifts, 1, mode);
        centres = new double[1 << concave.length][group.rank()];
        weights = new double[centres.length];
        for (int signs = 0; signs < centres.length; signs++) {
            Vectors.addScaled(-1, gradient, centres[signs]);
            for (int bit = 0; bit < concave.length; bit++) {
                double power = ((signs >> bit & 1) == 0 ? 1 : -1) * group.ridges[concave[bit]].amplitude;
                Vectors.addScaled(power, group.coordinates[concave[bit]], centres[signs]);
                weights[signs] += power * shifts[concave[bit]];
            }
            weights[signs] += Vectors.dot(centres[signs], centres[signs]) / 2;
        }
        Moments.normalise(weights);
    }

    private double phase(int ridge, double[] z) {
        return shifts[ridge] + Vectors.dot(group.coordinates[ridge], z);
    }

    /** Replaces the part of y that lies in the group's span by a draw. */
    void drawInto(double[] y, RandomGenerator random) {
        double[] z = new double[group.rank()];
        for (int trial = 0; trial < MAX_TRIALS; trial++) {
            double[] centre = centres[Moments.pick(weights, random.nextDouble())];
            Arrays.setAll(z, axis -> centre[axis] + Variates.gaussian(random));
            if (Variates.exponential(random) >= depthBelowEnvelope(z)) {
                for (int axis = 0; axis < z.length; axis++) {
                    Vectors.addScaled(z[axis] - Vectors.dot(group.basis[axis], y), group.basis[axis], y);
                }
                return;
            }
        }
        throw new NumericalException(
                "no exact draw from the ridges was accepted in " + MAX_TRIALS + " trials; use smaller amplitudes");
    }

    private double depthBelowEnvelope(double[] z) {
        double depth = 0;
        double[] jet = new double[3];
        for (int k = 0; k < shifts.length; k++) {
            Ridge ridge = group.ridges[k];
            double phase = phase(k, z);
            double size = Math.abs(ridge.amplitude);
            ridge.evaluate(phase, jet);
            if (ridge.isConvex()) {
                depth += jet[0] - modeJets[k][0] - modeJets[k][1] * (phase - phase(k, mode));
            } else if (ridge.isConcave()) {
                double reach = size * Math.abs(phase);
                depth += jet[0] + reach + Math.log1p(Math.exp(-2 * reach)) - Math.min(size, 1) * Math.log(2);
            } else {
                depth += jet[0] + size;
            }
        }
        return depth;
    }
}
