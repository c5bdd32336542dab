package meanfield.experiments.sweep.scaling;

import org.hipparchus.distribution.continuous.TDistribution;

/**
 * A number computed from runs, with the uncertainty that comes from their seeds.
 *
 * @param degreesOfFreedom 0 if the runs tell nothing of the uncertainty, as with one seed; the standard error is then 0 too
 */
public record Estimate(double value, double standardError, int degreesOfFreedom) {
    public boolean hasInterval() {
        return degreesOfFreedom > 0;
    }

    /** Returns the lower end of Student's 95% confidence interval, which it must {@linkplain #hasInterval have}. */
    public double low() {
        return value - halfWidth();
    }

    /** Returns the upper end of the same interval. */
    public double high() {
        return value + halfWidth();
    }

    public Estimate times(double factor) {
        return new Estimate(factor * value, Math.abs(factor) * standardError, degreesOfFreedom);
    }

    private double halfWidth() {
        return new TDistribution(degreesOfFreedom).inverseCumulativeProbability(0.975) * standardError;
    }
}
