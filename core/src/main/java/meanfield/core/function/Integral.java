package meanfield.core.function;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.DoubleUnaryOperator;
import meanfield.core.NumericalException;
import meanfield.core.kernel.Vectors;

/**
 * The running integral of a function over an interval, by adaptive Clenshaw–Curtis quadrature. The rule samples the
 * ends of each cell, so it sees a kink wherever it lies, as a largest eigenvalue has them. The error is estimated by
 * the interpolant's last two coefficients, which for smooth functions is far more than the true error.
 */
public final class Integral {
    private static final Chebyshev RULE = new Chebyshev(8);
    private static final double[] WHOLE = RULE.integralWeights(1);
    private static final int MOST_CELLS = 100_000;
    private static final int FIRST_REVIEW = 64;

    /** A relative error below this that four times the cells do not halve is the function's own rounding. */
    private static final double NOISE = 1e-3;

    private final List<Cell> cells;
    private final double[] starts;
    private final double[] valueBefore;
    private final double[] errorThrough;

    private Integral(List<Cell> cells) {
        this.cells = cells;
        starts = cells.stream().mapToDouble(cell -> cell.from).toArray();
        valueBefore = new double[starts.length];
        errorThrough = new double[starts.length];
        double value = 0;
        double error = 0;
        for (int i = 0; i < starts.length; i++) {
            valueBefore[i] = value;
            value += cells.get(i).value;
            error += cells.get(i).error;
            errorThrough[i] = error;
        }
    }

    /**
     * Halves the worst cell until the estimated error is at most {@code tolerance · (floor + Σ|cells' integrals|)}, or
     * only rounding is left, or there are 100,000 cells; {@link #errorTo} tells what was reached.
     */
    public static Integral of(DoubleUnaryOperator function, double from, double to, double tolerance, double floor) {
        PriorityQueue<Cell> worstFirst = new PriorityQueue<>(Comparator.comparingDouble(cell -> -cell.error));
        Cell whole = new Cell(function, from, to, function.applyAsDouble(from), function.applyAsDouble(to));
        worstFirst.add(whole);
        double error = whole.error;
        double size = Math.abs(whole.value);
        int nextReview = FIRST_REVIEW;
        double reviewedError = Double.POSITIVE_INFINITY;
        while (error > tolerance * (floor + size) && worstFirst.size() < MOST_CELLS) {
            if (worstFirst.size() == nextReview) {
                if (error > reviewedError / 2 && error < NOISE * (floor + size)) {
                    break;
                }
                nextReview *= 4;
                reviewedError = error;
            }
            Cell worst = worstFirst.remove();
            double middle = RULE.point(RULE.degree() / 2, worst.from, worst.to);
            double atMiddle = worst.samples[RULE.degree() / 2];
            Cell left = new Cell(function, worst.from, middle, worst.samples[0], atMiddle);
            Cell right = new Cell(function, middle, worst.to, atMiddle, worst.samples[RULE.degree()]);
            worstFirst.add(left);
            worstFirst.add(right);
            error += left.error + right.error - worst.error;
            size += Math.abs(left.value) + Math.abs(right.value) - Math.abs(worst.value);
        }
        return new Integral(worstFirst.stream()
                .filter(cell -> cell.to > cell.from || from == to)
                .sorted(Comparator.comparingDouble(cell -> cell.from))
                .toList());
    }

    /** Returns the integral from the start of the interval to a point in it. */
    public double valueTo(double x) {
        int index = cellAt(x);
        Cell cell = cells.get(index);
        if (x <= cell.from) {
            return valueBefore[index];
        }
        double length = cell.to - cell.from;
        return valueBefore[index] + length * Vectors.dot(RULE.integralWeights((x - cell.from) / length), cell.samples);
    }

    /** Returns an estimate of the error of {@link #valueTo}. */
    public double errorTo(double x) {
        return x <= starts[0] ? 0 : errorThrough[cellAt(x)];
    }

    private int cellAt(double x) {
        int found = Arrays.binarySearch(starts, x);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    private static final class Cell {
        final double from;
        final double to;
        final double[] samples = new double[RULE.degree() + 1];
        final double value;
        final double error;

        Cell(DoubleUnaryOperator function, double from, double to, double atFrom, double atTo) {
            this.from = from;
            this.to = to;
            int degree = RULE.degree();
            samples[0] = atFrom;
            samples[degree] = atTo;
            for (int i = 1; i < degree; i++) {
                samples[i] = function.applyAsDouble(RULE.point(i, from, to));
            }
            double[] coefficients = RULE.coefficients(samples);
            value = (to - from) * Vectors.dot(WHOLE, samples);
            error = (to - from) * (Math.abs(coefficients[degree]) + Math.abs(coefficients[degree - 1]));
            if (!Double.isFinite(value + error)) {
                throw NumericalException.at(from, "an integral leaves the range of a double");
            }
        }
    }
}
