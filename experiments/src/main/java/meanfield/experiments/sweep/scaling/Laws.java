package meanfield.experiments.sweep.scaling;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.util.MathArrays;

/**
 * Tells a power from an exponential. A law is accepted if its line passes through every mean's 95% interval. If neither does,
 * the intervals are widened by a share of the range of log y, since a law is seldom exact at finite sizes.
 */
final class Laws {
    /** An exponential over three doublings misses a power by 11% of that range, and e^√x over four misses both by 8%. */
    private static final double BEND = 0.03;

    /** In logarithms, for the numerical error that is below the fourth digit. */
    private static final double ROUNDING = 5e-4;

    /** In logarithms. Means that are all but constant have no range to measure a bend by. */
    private static final double LEAST_BEND = 0.01;

    private final double[] x;
    private final double[] logX;
    private final double[] logY;
    private final double[] halfWidths;
    private final double bend;

    /** Takes the half widths of the intervals of log y, which are 0 where there is none. */
    Laws(double[] x, double[] logY, double[] halfWidths) {
        this.x = x;
        this.logY = logY;
        this.halfWidths = halfWidths;
        logX = Arrays.stream(x).map(Math::log).toArray();
        var range = Arrays.stream(logY).summaryStatistics();
        bend = Math.max(LEAST_BEND, BEND * (range.getMax() - range.getMin()));
    }

    Law law() {
        for (double allowance : new double[] {ROUNDING, bend}) {
            boolean power = misfit(logX, allowance) <= 1;
            boolean exponential = misfit(x, allowance) <= 1;
            if (power || exponential) {
                return power ? (exponential ? Law.EITHER : Law.POWER) : Law.EXPONENTIAL;
            }
        }
        return Law.NEITHER;
    }

    /** Returns whether the exponential misses the means by less than half of what the power does. */
    boolean isNearerAnExponential() {
        return 2 * misfit(x, bend) < misfit(logX, bend);
    }

    /** Returns the largest residual of weighted least squares against u, in units of the widened intervals. */
    private double misfit(double[] u, double allowance) {
        double[] widths =
                Arrays.stream(halfWidths).map(width -> width + allowance).toArray();
        double[] weights =
                Arrays.stream(widths).map(width -> 1 / (width * width)).toArray();
        double[] across = centred(u, weights);
        double[] up = centred(logY, weights);
        double slope = sum(weights, across, up) / sum(weights, across, across);
        return IntStream.range(0, u.length)
                .mapToDouble(k -> Math.abs(up[k] - slope * across[k]) / widths[k])
                .max()
                .orElseThrow();
    }

    private static double[] centred(double[] values, double[] weights) {
        double centre = MathArrays.linearCombination(weights, values)
                / Arrays.stream(weights).sum();
        return Arrays.stream(values).map(value -> value - centre).toArray();
    }

    private static double sum(double[] weights, double[] first, double[] second) {
        return IntStream.range(0, weights.length)
                .mapToDouble(k -> weights[k] * first[k] * second[k])
                .sum();
    }
}
