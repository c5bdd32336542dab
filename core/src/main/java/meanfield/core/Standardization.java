package meanfield.core;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/** A column of numbers, moved to mean 0 and scaled to population variance 1. A constant column becomes all 0. */
public final class Standardization {
    /** The relative spread that some arithmetic, or printing with 15 digits, gives a constant. */
    private static final double ROUNDING = 0x1p-45;

    private final double mean;
    private final double deviation;
    private final double[] values;

    private Standardization(double mean, double deviation, double[] values) {
        this.mean = mean;
        this.deviation = deviation;
        this.values = values;
    }

    /** Standardizes at least one finite number. */
    public static Standardization of(double[] column) {
        if (isConstant(column)) {
            return new Standardization(column[0], 0, new double[column.length]);
        }
        // A power of two scales exactly and keeps the squares in range. Differences from the first number lose no
        // digits to a large common offset.
        int exponent =
                Math.getExponent(Arrays.stream(column).map(Math::abs).max().orElseThrow());
        double first = Math.scalb(column[0], -exponent);
        double[] gaps = Arrays.stream(column)
                .map(value -> Math.scalb(value, -exponent) - first)
                .toArray();
        double shift = Arrays.stream(gaps).average().orElseThrow();
        Arrays.setAll(gaps, i -> gaps[i] - shift);
        double spread =
                Math.sqrt(Arrays.stream(gaps).map(gap -> gap * gap).average().orElseThrow());
        Arrays.setAll(gaps, i -> gaps[i] / spread);
        return new Standardization(Math.scalb(first + shift, exponent), Math.scalb(spread, exponent), gaps);
    }

    /** Tells whether the numbers differ by rounding at most. Whole numbers below 2^53 are taken to be exact. */
    public static boolean isConstant(double[] column) {
        DoubleSummaryStatistics all = Arrays.stream(column).summaryStatistics();
        double range = all.getMax() - all.getMin();
        double size = Math.abs(all.getMax());
        return range == 0
                || (range <= ROUNDING * size
                        && !(size < 0x1p53 && Arrays.stream(column).allMatch(value -> value == Math.rint(value))));
    }

    public double mean() {
        return mean;
    }

    /** Returns the population deviation, which is 0 for a constant column. */
    public double deviation() {
        return deviation;
    }

    /** Returns the standardized numbers, not as a copy. */
    public double[] values() {
        return values;
    }
}
