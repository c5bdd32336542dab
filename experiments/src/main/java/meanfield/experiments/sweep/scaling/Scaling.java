package meanfield.experiments.sweep.scaling;

import java.util.List;
import java.util.Objects;
import meanfield.experiments.sweep.grid.Combination;

/**
 * The power law y ≈ c x^p that fits the means of a quantity over the values x of one key, by least squares on the
 * logarithms. For a quantity that {@linkplain #isLogarithm is a logarithm}, y is e to its mean: the exponent of
 * {@code log_psi} is that of ‖Ψ‖.
 *
 * @param fixed the values of the other keys that are no seeds
 * @param means at least two, by rising x
 * @param exponent p; its interval covers the luck of the seeds, and not a bend in the curve
 * @param logFactor log c
 * @param lastSlope the exponent between the two largest x alone, which differs from p where the curve bends
 */
public record Scaling(
        String key,
        String quantity,
        Combination fixed,
        List<Mean> means,
        Estimate exponent,
        double logFactor,
        Estimate lastSlope) {
    /** Returns whether the column of this name holds natural logarithms. */
    public static boolean isLogarithm(String quantity) {
        return quantity.startsWith("log_") || quantity.contains(".log_");
    }

    /** Returns the value of the key at one of the means. */
    public double x(Mean mean) {
        return x(key, mean);
    }

    /** Returns the least x of the fit, as it was written. */
    public Number least() {
        return value(key, means.get(0));
    }

    public Number greatest() {
        return value(key, means.get(means.size() - 1));
    }

    static double x(String key, Mean mean) {
        return value(key, mean).doubleValue();
    }

    private static Number value(String key, Mean mean) {
        return (Number) Objects.requireNonNull(mean.combination().values().get(key));
    }
}
