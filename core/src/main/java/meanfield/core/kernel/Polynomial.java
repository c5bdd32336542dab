package meanfield.core.kernel;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import meanfield.core.function.Chebyshev;

/** A polynomial in powers of x. An even or odd one is evaluated in x², at half the cost. */
public final class Polynomial {
    private final double[] coefficients;

    /** The polynomial is x^odd · Σ packed[k] y^k, where y is x² if {@code inSquare} and x if not. */
    final double[] packed;

    final boolean inSquare;
    final boolean odd;

    private Polynomial(double[] coefficients) {
        this.coefficients = coefficients;
        int degree = coefficients.length - 1;
        boolean hasParity = true;
        for (int k = degree - 1; k >= 0; k -= 2) {
            hasParity &= coefficients[k] == 0;
        }
        inSquare = hasParity;
        odd = hasParity && degree % 2 == 1;
        packed = new double[hasParity ? degree / 2 + 1 : degree + 1];
        Arrays.setAll(packed, k -> coefficients[inSquare ? 2 * k + degree % 2 : k]);
    }

    /** Returns Σ coefficients[k] x^k. */
    public static Polynomial of(double... coefficients) {
        int length = coefficients.length;
        while (length > 1 && coefficients[length - 1] == 0) {
            length--;
        }
        return new Polynomial(Arrays.copyOf(coefficients, Math.max(length, 1)));
    }

    /** Returns Σ coefficients[k] T_k(x), with T_k the Chebyshev polynomials. */
    public static Polynomial ofChebyshev(double... coefficients) {
        double[] sum = new double[coefficients.length];
        for (int degree = 0; degree < coefficients.length; degree++) {
            addMonicChebyshev(sum, degree, Math.scalb(coefficients[degree], Math.max(degree - 1, 0)));
        }
        return of(sum);
    }

    /** Interpolates a function on [−radius, radius] at Chebyshev points. */
    static Polynomial fit(int degree, double radius, DoubleUnaryOperator function) {
        Chebyshev rule = new Chebyshev(degree);
        double[] powers = ofChebyshev(rule.coefficients(rule.sample(function, -radius, radius))).coefficients;
        Arrays.setAll(powers, k -> powers[k] / StrictMath.pow(radius, k));
        return of(powers);
    }

    public int degree() {
        return coefficients.length - 1;
    }

    /** Returns the coefficient of x^power. */
    public double coefficient(int power) {
        return power < coefficients.length ? coefficients[power] : 0;
    }

    public double at(double x) {
        double y = inSquare ? x * x : x;
        double sum = packed[packed.length - 1];
        for (int k = packed.length - 2; k >= 0; k--) {
            sum = MultiplyAdd.of(sum, y, packed[k]);
        }
        return odd ? sum * x : sum;
    }

    public Polynomial derivative() {
        double[] slope = new double[degree()];
        Arrays.setAll(slope, k -> (k + 1) * coefficients[k + 1]);
        return of(slope);
    }

    /**
     * Returns a polynomial of lower degree that is within {@code error} of this one on [−1, 1], by dropping the tail of
     * its Chebyshev series. If the powers of that one would cancel by more than the error allows, returns this.
     */
    public Polynomial economised(double error) {
        double[] series = new double[coefficients.length + 1];
        for (int power = degree(); power >= 0; power--) {
            double[] timesX = new double[series.length];
            for (int k = 0; k < degree() - power; k++) {
                timesX[k + 1] += series[k] / 2;
                timesX[Math.abs(k - 1)] += series[k] / 2;
            }
            timesX[0] += coefficients[power];
            series = timesX;
        }
        int degree = degree();
        for (double dropped = Math.abs(series[degree]); degree > 0 && dropped <= error / 2; ) {
            dropped += Math.abs(series[--degree]);
        }
        Polynomial shorter = ofChebyshev(Arrays.copyOf(series, degree + 1));
        double rounding =
                1e-16 * Arrays.stream(shorter.coefficients).map(Math::abs).sum();
        return degree < degree() && rounding <= error / 2 ? shorter : this;
    }

    private static void addMonicChebyshev(double[] sum, int degree, double factor) {
        double term = factor;
        for (int power = degree, j = 1; power >= 0; power -= 2, j++) {
            sum[power] += term;
            term *= -power * (power - 1.0) / (4.0 * j * (degree - j));
        }
    }
}
