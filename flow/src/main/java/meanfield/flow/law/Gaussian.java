package meanfield.flow.law;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import meanfield.core.Checks;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;

/** One component of a {@link Mixture}. A singular covariance is allowed, down to a point mass. */
public final class Gaussian {
    /** An asymmetry or a negative eigenvalue this small, relative to the largest entry, is put down to rounding. */
    private static final double ROUNDING = 1e-9;

    final double[] mean;
    final double[][] axes;
    final double[] variances;

    /** Copies the mean and the covariance, which must be symmetric and positive semidefinite. */
    public Gaussian(double[] mean, double[][] covariance) {
        int dimension = mean.length;
        this.mean = Moments.checkedCopy("mean", mean, dimension);
        Checks.require(
                covariance.length == dimension && Arrays.stream(covariance).allMatch(row -> row.length == dimension),
                "covariance must be %d by %1$d, as the mean has length %1$d".formatted(dimension));
        Arrays.stream(covariance).forEach(row -> Checks.requireFinite("covariance", row));
        Matrix matrix = Matrix.of(covariance);
        double slack = ROUNDING * Vectors.largest(matrix.data());
        if (Vectors.largest(matrix.minus(matrix.transpose()).data()) > slack) {
            throw new IllegalArgumentException("covariance must be symmetric, not " + Arrays.deepToString(covariance));
        }
        Spectrum spectrum = Spectrum.of(matrix);
        Checks.require(
                spectrum.value(dimension - 1) >= -slack,
                "covariance must be positive semidefinite, but has the eigenvalue " + spectrum.value(dimension - 1));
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

    double[] draw(RandomGenerator random) {
        double[] point = mean.clone();
        for (int axis = 0; axis < point.length; axis++) {
            Vectors.addScaled(Math.sqrt(variances[axis]) * random.nextGaussian(), axes[axis], point);
        }
        return point;
    }
}
