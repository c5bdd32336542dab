package meanfield.particles.activation;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Checks;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Polynomial;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import org.jspecify.annotations.Nullable;

/** Σ c_k h_k, in orthonormal probabilists' Hermite polynomials: x h_k = √(k+1) h_(k+1) + √k h_(k−1). */
final class HermiteSeries implements Activation {
    private static final int HIGHEST_DEGREE = 500;

    /** Above this degree, the powers of x cancel too much, and values come from the recurrence. */
    private static final int HIGHEST_DEGREE_IN_POWERS = 16;

    /** The coefficients of σ, σ′ and σ″. */
    private final double[][] coefficients = new double[3][];

    private final List<Polynomial> inPowers;

    HermiteSeries(double[] given) {
        Checks.requireFinite("a Hermite coefficient", given);
        Checks.require(Vectors.largest(given) > 0, "a Hermite activation needs a coefficient that is not 0");
        int degree = Polynomial.of(given).degree();
        Checks.require(
                degree <= HIGHEST_DEGREE,
                "a Hermite activation may have degree " + HIGHEST_DEGREE + " at most, not " + degree);
        coefficients[0] = Arrays.copyOf(given, degree + 1);
        for (int order = 1; order < 3; order++) {
            double[] before = coefficients[order - 1];
            coefficients[order] = IntStream.range(1, before.length)
                    .mapToDouble(k -> Math.sqrt(k) * before[k])
                    .toArray();
        }
        inPowers = Stream.of(coefficients).map(HermiteSeries::inPowers).toList();
    }

    @Override
    public void evaluate(int order, double[] x, double[] out, int length) {
        double[] series = coefficients[order];
        if (series.length <= HIGHEST_DEGREE_IN_POWERS + 1) {
            Kernels.get().polynomial(inPowers.get(order), x, out, length);
            return;
        }
        double[] previous = new double[length];
        double[] current = new double[length];
        Arrays.fill(current, 1);
        Arrays.fill(out, 0, length, 0);
        for (int k = 0; k < series.length; k++) {
            Vectors.addScaled(series[k], current, out, 0, length);
            double[] next = nextDegree(k, x, previous, current);
            previous = current;
            current = next;
        }
    }

    /** Overwrites the values of h_(k−1) with those of h_(k+1), and returns them. */
    static double[] nextDegree(int k, double[] x, double[] previous, double[] current) {
        double lower = Math.sqrt(k);
        double upper = 1 / Math.sqrt(k + 1.0);
        for (int i = 0; i < previous.length; i++) {
            previous[i] = (x[i] * current[i] - lower * previous[i]) * upper;
        }
        return previous;
    }

    @Override
    public OptionalInt degree() {
        return OptionalInt.of(coefficients[0].length - 1);
    }

    /** The fourth derivative of its partner in a kernel reaches two beyond the degree. */
    @Override
    public double terms(double length, double level) {
        return coefficients[0].length + 2.0;
    }

    @Override
    public Matrix expansion(double[] lengths, int terms) {
        return Matrix.from(
                terms + 2,
                lengths.length,
                (row, j) -> rescaled(coefficients[Math.min(row, 2)], lengths[j], Math.max(row - 2, 0)));
    }

    /** The coefficient of h_k(x) in h_n(rx), for n = k + 2j, is r^k ((r² − 1)/2)^j √(n!/k!) / j!. */
    private static double rescaled(double[] series, double length, int k) {
        double sum = 0;
        double factor = StrictMath.pow(length, k);
        for (int n = k, j = 1; n < series.length; n += 2, j++) {
            sum += series[n] * factor;
            factor *= (length * length - 1) / 2 * Math.sqrt((n + 1.0) * (n + 2)) / j;
        }
        return sum;
    }

    /** The coefficient of x^k in h_n, for n = k + 2j, is (−½)^j √n! / (j! k!). */
    private static Polynomial inPowers(double[] series) {
        double[] powers = new double[Math.min(series.length, HIGHEST_DEGREE_IN_POWERS + 1)];
        double leading = 1;
        for (int k = 0; k < powers.length; k++) {
            double factor = leading;
            for (int n = k, j = 1; n < powers.length; n += 2, j++) {
                powers[k] += series[n] * factor;
                factor *= -0.5 * Math.sqrt((n + 1.0) * (n + 2)) / j;
            }
            leading /= Math.sqrt(k + 1.0);
        }
        return Polynomial.of(powers);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HermiteSeries series && Arrays.equals(coefficients[0], series.coefficients[0]);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(coefficients[0]);
    }

    @Override
    public String toString() {
        return "hermite " + Arrays.toString(coefficients[0]);
    }
}
