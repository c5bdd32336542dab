package meanfield.experiments.sweep.scaling;

import org.hipparchus.distribution.continuous.TDistribution;

/**
 * A number computed from runs, with the error that comes from their seeds and from the runs themselves.
 *
 * @param seedError the standard error that the scatter over seeds shows
 * @param degreesOfFreedom those of that error; 0 if the runs tell nothing of it, as with one seed, and it is then 0 too
 * @param ownError what the errors that the runs state add to it
 */
public record Estimate(double value, double seedError, int degreesOfFreedom, double ownError) {
    private static final double NORMAL_QUANTILE = 1.959963984540054;

    public double standardError() {
        return Math.hypot(seedError, ownError);
    }

    public boolean hasInterval() {
        return coversSeeds() || ownError > 0;
    }

    /** Returns whether its error covers the luck of the seeds, which takes several of them. */
    public boolean coversSeeds() {
        return degreesOfFreedom > 0;
    }

    /** Returns the lower end of the 95% confidence interval, which it must {@linkplain #hasInterval have}. */
    public double low() {
        return value - halfWidth();
    }

    /** Returns the upper end of the same interval. */
    public double high() {
        return value + halfWidth();
    }

    /** Each part has its own quantile: Student's for the seeds, and the normal one for the stated errors. */
    double halfWidth() {
        double student = coversSeeds() ? new TDistribution(degreesOfFreedom).inverseCumulativeProbability(0.975) : 0;
        return Math.hypot(student * seedError, NORMAL_QUANTILE * ownError);
    }
}
