package meanfield.core;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/** A column of numbers, moved to mean 0 and scaled to population variance 1. A constant column becomes all 0. */
public final class Standardization {
    /** The relative spread that some arithmetic, or printing with 15 digits, gives a constant. */
    private static final double ROUNDING = 0x1p-45;

    /** The same in single precision, or with seven digits. */
    private static final double SINGLE_ROUNDING = 0x1p-20;

    /** Numbers this far apart, such as 1000000.1 and 1000000.2, are data even if they are neighbouring floats. */
    private static final double LEAST_MEASURED = 0.01;

    /** What rounding in single precision can leave of a difference of numbers of size 10. */
    private static final double LARGEST_REMAINDER = 0x1p-18;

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
        double size = Math.max(all.getMax(), -all.getMin());
        if (size < 0x1p53 && Arrays.stream(column).allMatch(value -> value == Math.rint(value))) {
            return range == 0;
        }
        return range <= ROUNDING * size
                || (range <= SINGLE_ROUNDING * size
                        && range < LEAST_MEASURED
                        && Arrays.stream(column).allMatch(Standardization::isSingle))
                || (size <= range && size <= LARGEST_REMAINDER && areRemainders(column));
    }

    /** Tells whether the number is a float, to as many digits as it has, up to 15. */
    private static boolean isSingle(double value) {
        int digits = BigDecimal.valueOf(value).stripTrailingZeros().precision();
        var written = new MathContext(Math.min(digits, 15), RoundingMode.HALF_EVEN);
        return Math.abs(new BigDecimal((float) value, written).doubleValue() - value) <= ROUNDING * Math.abs(value);
    }

    /**
     * Tells whether most of the numbers have six binary digits at most, as the difference of two nearly equal numbers
     * has. Small measurements do not, except by a chance of about 1e-4 each.
     */
    private static boolean areRemainders(double[] column) {
        return Arrays.stream(column)
                        .filter(value -> value != 0)
                        .map(value -> Math.scalb(value, 5 - Math.getExponent(value)))
                        .map(bits -> Math.abs(bits - Math.rint(bits)) <= SINGLE_ROUNDING * Math.abs(bits) ? 1 : 0)
                        .average()
                        .orElseThrow()
                > 0.5;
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
