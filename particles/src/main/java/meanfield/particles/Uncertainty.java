package meanfield.particles;

import java.util.Optional;
import java.util.stream.IntStream;
import meanfield.core.Checks;

/** Estimates the error of a series that rests on quadrature, from the same series on a coarser rule. */
public final class Uncertainty {
    /** A smaller relative error cannot change the fourth digit but by rounding. */
    private static final double UNSEEN = 1e-5;

    private Uncertainty() {}

    /**
     * Returns an estimate of the absolute error at each time, or nothing if it is below 1e-5 of the value throughout.
     * Two rules can agree at one time by accident, so it is twice the largest difference at that time and the two beside
     * it. The difference at a larger neighbour is scaled down to the value.
     */
    public static Optional<double[]> between(double[] values, double[] coarser) {
        Checks.requireSize("the coarser series", coarser.length, values.length);
        double[] errors = new double[values.length];
        for (int k = 0; k < values.length; k++) {
            int last = k == 0 ? 0 : Math.min(k + 1, values.length - 1);
            for (int j = Math.max(0, k - 1); j <= last; j++) {
                double scale = Math.abs(values[j]) > Math.abs(values[k]) ? Math.abs(values[k] / values[j]) : 1;
                errors[k] = Math.max(errors[k], 2 * scale * Math.abs(values[j] - coarser[j]));
            }
        }
        return IntStream.range(0, values.length).anyMatch(k -> errors[k] > UNSEEN * Math.abs(values[k]) + 1e-14)
                ? Optional.of(errors)
                : Optional.empty();
    }
}
