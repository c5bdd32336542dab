package meanfield.experiments.sweep.scaling;

import java.util.List;
import meanfield.experiments.sweep.grid.Combination;

/**
 * How the means y of a quantity change with the values x of one key. For a quantity that {@linkplain #isLogarithm is a
 * logarithm}, y is e to its mean: the exponent of {@code log_psi} is that of ‖Ψ‖.
 *
 * @param fixed the values of the other keys that are no seeds
 * @param means at least two, by rising x
 * @param fit the line to report: that of the law, and without one the power, unless the exponential is far nearer
 * @param power the line of least squares between the logarithms, whatever the law
 */
public record Scaling(String key, String quantity, Combination fixed, List<Mean> means, Law law, Fit fit, Fit power) {
    /** Returns whether the column of this name holds natural logarithms. */
    public static boolean isLogarithm(String quantity) {
        return quantity.startsWith("log_") || quantity.contains(".log_");
    }

    /** Returns the p of the nearest power c x^p. See {@link #law} for whether that describes the means. */
    public Estimate exponent() {
        return power.slope();
    }

    /** Returns the log c of that power. */
    public double logFactor() {
        return power.logFactor();
    }

    /** Returns the exponent between the two largest x alone. */
    public Estimate lastSlope() {
        return power.lastSlope();
    }

    /** Returns the value of the key at one of the means. */
    public double x(Mean mean) {
        return mean.at(key).doubleValue();
    }

    /** Returns the least x of the fit, as it was written. */
    public Number least() {
        return means.get(0).at(key);
    }

    public Number greatest() {
        return means.get(means.size() - 1).at(key);
    }
}
