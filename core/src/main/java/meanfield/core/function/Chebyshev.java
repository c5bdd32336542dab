package meanfield.core.function;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * Interpolation on [0, 1] at the degree + 1 Chebyshev points that include both ends. Values, slopes and integrals come
 * as weights on the samples, so the samples may be numbers or whole arrays.
 */
public final class Chebyshev {
    private final int degree;

    /** Row k gives the coefficient of T_k(2u − 1). */
    private final double[][] transform;

    public Chebyshev(int degree) {
        this.degree = degree;
        transform = new double[degree + 1][degree + 1];
        for (int k = 0; k <= degree; k++) {
            for (int j = 0; j <= degree; j++) {
                double ends = (j % degree == 0 ? 0.5 : 1) * (k % degree == 0 ? 0.5 : 1);
                int angle = k * (degree - j) % (2 * degree);
                transform[k][j] = 2 * ends / degree * StrictMath.cos(Math.PI * angle / degree);
            }
        }
    }

    public int degree() {
        return degree;
    }

    /** Returns a point of the interval. They rise with the index, from exactly {@code from} to exactly {@code to}. */
    public double point(int index, double from, double to) {
        double fraction = 0.5 + 0.5 * StrictMath.sin(Math.PI * (2 * index - degree) / (2 * degree));
        return index == degree ? to : from + fraction * (to - from);
    }

    public double[] sample(DoubleUnaryOperator function, double from, double to) {
        double[] samples = new double[degree + 1];
        Arrays.setAll(samples, index -> function.applyAsDouble(point(index, from, to)));
        return samples;
    }

    /** Returns the interpolant's coefficients of T_k(2u − 1). */
    public double[] coefficients(double[] samples) {
        double[] coefficients = new double[degree + 1];
        for (int k = 0; k <= degree; k++) {
            for (int j = 0; j <= degree; j++) {
                coefficients[k] += transform[k][j] * samples[j];
            }
        }
        return coefficients;
    }

    /** Returns the weights that give the coefficient of T_k. The last coefficients estimate the error. */
    public double[] coefficientWeights(int k) {
        return transform[k].clone();
    }

    /** Returns the weights that give the interpolant at u. */
    public double[] valueWeights(double u) {
        return weightsFor(recurrence(2 * u - 1, 2 * u - 1));
    }

    /** Returns the weights that give the interpolant's derivative in u. */
    public double[] slopeWeights(double u) {
        double[] secondKind = recurrence(2 * u - 1, 2 * (2 * u - 1));
        double[] slopes = new double[degree + 1];
        Arrays.setAll(slopes, k -> k == 0 ? 0 : 2 * k * secondKind[k - 1]);
        return weightsFor(slopes);
    }

    /** Returns the weights that give the interpolant's integral from 0 to u. */
    public double[] integralWeights(double u) {
        double[] upper = recurrence(2 * u - 1, 2 * u - 1);
        double[] lower = recurrence(-1, -1);
        double[] integrals = new double[degree + 1];
        integrals[0] = u;
        for (int k = 1; k <= degree; k++) {
            double below = k == 1 ? 0 : (upper[k - 1] - lower[k - 1]) / (k - 1);
            integrals[k] = 0.25 * ((upper[k + 1] - lower[k + 1]) / (k + 1) - below);
        }
        return weightsFor(integrals);
    }

    /** Runs p_(k+1) = 2x p_k − p_(k−1) from p_0 = 1, which gives either kind of Chebyshev polynomial. */
    private double[] recurrence(double x, double first) {
        double[] values = new double[degree + 2];
        values[0] = 1;
        values[1] = first;
        for (int k = 2; k < values.length; k++) {
            values[k] = 2 * x * values[k - 1] - values[k - 2];
        }
        return values;
    }

    private double[] weightsFor(double[] basis) {
        double[] weights = new double[degree + 1];
        for (int k = 0; k <= degree; k++) {
            for (int j = 0; j <= degree; j++) {
                weights[j] += basis[k] * transform[k][j];
            }
        }
        return weights;
    }
}
