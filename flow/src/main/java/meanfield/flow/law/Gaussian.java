package meanfield.flow.law;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import meanfield.core.Checks;
import meanfield.core.Variates;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Semidefinite;
import meanfield.core.linear.Spectrum;

/** One component of a {@link Mixture}. A singular covariance is allowed, down to a point mass. */
public final class Gaussian {
    final double[] mean;
    final double[][] axes;
    final double[] variances;

    /**
     * Copies the mean and the covariance, which must be {@link Semidefinite} up to rounding. A variance that rounding
     * has made negative counts as 0.
     */
    public Gaussian(double[] mean, double[][] covariance) {
        int dimension = mean.length;
        this.mean = Moments.checkedCopy("mean", mean, dimension);
        Checks.require(
                covariance.length == dimension && Arrays.stream(covariance).allMatch(row -> row.length == dimension),
                "covariance must be %d by %1$d, as the mean has length %1$d".formatted(dimension));
        Arrays.stream(covariance).forEach(row -> Checks.requireFinite("covariance", row));
        Spectrum spectrum = Spectrum.of(Semidefinite.checked("covariance", Matrix.of(covariance)));
        axes = new double[dimension][];
        variances = new double[dimension];
        Arrays.setAll(axes, spectrum::vector);
        Arrays.setAll(variances, axis -> Math.max(0, spectrum.value(axis)));
    }

    /** Returns the Gaussian with this standard deviation in every direction. */
    public static Gaussian round(double deviation, double... mean) {
        double[] variances = new double[mean.length];
        Arrays.fill(variances, deviation * deviation);
        return new Gaussian(mean, Moments.diagonal(variances));
    }

    /** Returns the standard deviation of one coordinate. */
    double deviation(int coordinate) {
        double variance = 0;
        for (int axis = 0; axis < axes.length; axis++) {
            variance += variances[axis] * axes[axis][coordinate] * axes[axis][coordinate];
        }
        return Math.sqrt(variance);
    }

    double[] draw(RandomGenerator random) {
        double[] point = mean.clone();
        for (int axis = 0; axis < point.length; axis++) {
            Vectors.addScaled(Math.sqrt(variances[axis]) * Variates.gaussian(random), axes[axis], point);
        }
        return point;
    }
}
