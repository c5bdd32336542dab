package meanfield.propagator.volterra;

import java.util.Arrays;
import meanfield.core.NumericalException;
import meanfield.core.function.Chebyshev;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Piece;

/**
 * Adaptive Clenshaw–Curtis quadrature of C(t, s) p(s) over s, for one time t and a polynomial p. The cells follow the
 * kernel alone, so a panel of the solution may be far longer than the kernel's memory.
 */
final class KernelQuadrature {
    static final Chebyshev RULE = new Chebyshev(12);
    static final int POINTS = RULE.degree() + 1;

    private static final double[] WEIGHTS = RULE.integralWeights(1);
    private static final double[] FRACTIONS = RULE.sample(u -> u, 0, 1);
    private static final double[][] SLOPES =
            Arrays.stream(FRACTIONS).mapToObj(RULE::slopeWeights).toArray(double[][]::new);
    private static final double[] LAST = RULE.coefficientWeights(POINTS - 1);
    private static final double[] LAST_BUT_ONE = RULE.coefficientWeights(POINTS - 2);

    /**
     * Cells always shrink by this ratio towards s = t, down to {@link #SHORTEST_GRADED} of the piece. A short memory
     * that is 0 at s = t could otherwise vanish at every point of a cell.
     */
    private static final double GRADING = 16;

    private static final double SHORTEST_GRADED = 1e-9;

    /** No cell is longer than this part of the piece, so that a delay's narrow peak falls on some point. */
    private static final double LONGEST = 1.0 / 64;

    private static final int MOST_CELLS = 20_000;

    private final VolterraEquation equation;
    private final double time;
    private final Piece piece;
    private final double tolerance;
    private final Sum sum;
    private int cells;

    /** Receives the terms weight · C(t, s) of the rule. */
    @FunctionalInterface
    interface Sum {
        void add(double s, double weight, Matrix kernel);
    }

    /** The tolerance is on ∫C over one cell, and the cells lie within the piece. */
    KernelQuadrature(VolterraEquation equation, double time, Piece piece, double tolerance, Sum sum) {
        this.equation = equation;
        this.time = time;
        this.piece = piece;
        this.tolerance = tolerance;
        this.sum = sum;
    }

    /** Returns the size of the last two Chebyshev coefficients of these values, which estimates the error. */
    static double tail(double[][] values) {
        return Vectors.largest(Vectors.combination(LAST, values))
                + Vectors.largest(Vectors.combination(LAST_BUT_ONE, values));
    }

    static double largest(double[][] values) {
        double largest = 0;
        for (double[] entries : values) {
            largest = Math.max(largest, Vectors.largest(entries));
        }
        return largest;
    }

    void integrate(double from, double to) {
        double length = to - from;
        double rounding = Math.ulp(Math.max(Math.abs(time), Math.abs(from)));
        if (length > Math.max(LONGEST * piece.length(), 1024 * rounding)) {
            split(from, from + length / 2, to);
            return;
        }
        if (GRADING * (time - to) < length && length > Math.max(SHORTEST_GRADED * piece.length(), 1024 * rounding)) {
            split(from, to - length / GRADING, to);
            return;
        }
        double[] times = RULE.sample(s -> s, from, to);
        Matrix[] kernels = new Matrix[POINTS];
        double[][] entries = new double[POINTS][];
        Arrays.setAll(kernels, q -> equation.kernel(time, piece.inside(times[q])));
        Arrays.setAll(entries, q -> kernels[q].data());
        double error = length * tail(entries);
        // Halving cannot remove the error that comes from rounding s and C.
        if (error > tolerance + 4 * (rounding + Math.ulp(length)) * largest(entries)) {
            split(from, from + length / 2, to);
            return;
        }
        if (error > tolerance && length < 4096 * rounding) {
            equation.requireBounded(piece, length, gap -> time, gap -> from - gap);
        }
        double[] weights = weights(times);
        for (int q = 0; q < POINTS; q++) {
            sum.add(times[q], weights[q], kernels[q]);
        }
    }

    /**
     * Returns the weights for the points as they were rounded, to first order: f(s) ≈ f(s + δ) − δ f′. The shifts δ
     * matter where the kernel's memory is a tiny part of t.
     */
    private static double[] weights(double[] times) {
        double length = times[POINTS - 1] - times[0];
        double[] weights = new double[POINTS];
        for (int q = 0; q < POINTS; q++) {
            weights[q] += length * WEIGHTS[q];
            Vectors.addScaled(WEIGHTS[q] * (FRACTIONS[q] * length - (times[q] - times[0])), SLOPES[q], weights);
        }
        return weights;
    }

    private void split(double from, double at, double to) {
        if (++cells > MOST_CELLS) {
            throw NumericalException.at(
                    time, "the kernel changes too fast in s to be integrated to the tolerance; loosen the tolerance");
        }
        integrate(from, at);
        integrate(at, to);
    }
}
