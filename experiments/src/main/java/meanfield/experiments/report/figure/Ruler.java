package meanfield.experiments.report.figure;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.experiments.report.figure.Axis.Scale;

/** An axis with a range, from {@code low} to {@code high} in its {@link Axis#coordinate}, and round numbers to mark. */
record Ruler(Axis axis, double low, double high) {
    /** Values that agree to this relative error differ by rounding, which is not worth a magnified view. */
    private static final double FLAT = 1e-10;

    /** Nor are norms that agree to a few times 1e-7, which is about their accuracy. */
    private static final double FLAT_DECADES = 1e-7;

    /** Up to this many decades from 1, a value is a normal double. */
    private static final int DECADES = 300;

    /** A mark at a fraction of the way along the axis. */
    record Tick(double fraction, String label) {}

    /** Returns the ruler that holds the values, with a share of their range to spare at each end. */
    static Ruler around(Axis wanted, double[] values, double spare) {
        Axis axis = wanted.fittedTo(values);
        DoubleSummaryStatistics range =
                Arrays.stream(values).filter(axis::shows).map(axis::coordinate).summaryStatistics();
        double low = range.getCount() == 0 ? 0 : range.getMin();
        double high = range.getCount() == 0 ? 1 : range.getMax();
        double size = Math.max(Math.abs(low), Math.abs(high));
        boolean linear = axis.scale() == Scale.LINEAR;
        double margin = spare * high - spare * low;
        if (high - low <= Math.max(FLAT * size, linear ? 1e-300 : FLAT_DECADES)) {
            margin = linear ? (size > 1e-290 ? size / 2 : 1) : Math.max(0.5, 1e-3 * size);
        }
        return new Ruler(axis, Math.max(low - margin, -Double.MAX_VALUE), Math.min(high + margin, Double.MAX_VALUE));
    }

    /** Returns where a value lies, from 0 to 1. One that is too small for a logarithmic axis lies at 0. */
    double fraction(double value) {
        return axis.shows(value) ? fractionAt(axis.coordinate(value)) : 0;
    }

    /** Returns the ticks for a horizontal axis of this length, as many as have room for their labels. */
    List<Tick> ticksAlong(double length) {
        for (int most = 7; ; most--) {
            List<Tick> ticks = ticks(most);
            boolean crowded = IntStream.range(1, ticks.size())
                    .anyMatch(k -> (ticks.get(k).fraction() - ticks.get(k - 1).fraction()) * length
                            < Markup.width(ticks.get(k).label()) + 10);
            if (!crowded || most == 2) {
                return ticks;
            }
        }
    }

    /** Returns at most about so many ticks. */
    List<Tick> ticks(int most) {
        if (axis.scale() == Scale.LINEAR) {
            return labelled(multiples(low, high, most));
        }
        double decades = high - low;
        boolean ordinary = low > -DECADES && high < DECADES;
        if (ordinary && decades < 1) {
            return labelled(multiples(StrictMath.pow(10, low), StrictMath.pow(10, high), most - 1));
        } else if (ordinary && decades < 2.5) {
            return labelled(inEachDecade(3 * decades <= most ? List.of(1, 2, 5) : List.of(1, 3)));
        } else if (ordinary && decades < most) {
            return labelled(inEachDecade(List.of(1)));
        }
        return multiples(low, high, most).stream()
                .map(power -> new Tick(
                        fractionAt(power.doubleValue()),
                        power.signum() == 0
                                ? "1"
                                : "10^{" + spell(power, isPlain(power)).replace('-', '−') + "}"))
                .toList();
    }

    private double fractionAt(double coordinate) {
        // Halves, because the whole range may overflow.
        return (coordinate / 2 - low / 2) / (high / 2 - low / 2);
    }

    private List<BigDecimal> inEachDecade(List<Integer> digits) {
        List<BigDecimal> values = new ArrayList<>();
        for (int power = (int) Math.floor(low); power <= high; power++) {
            for (int digit : digits) {
                double coordinate = power + StrictMath.log10(digit);
                if (coordinate >= low && coordinate <= high) {
                    values.add(BigDecimal.valueOf(digit).scaleByPowerOfTen(power));
                }
            }
        }
        return values;
    }

    private List<Tick> labelled(List<BigDecimal> values) {
        boolean plain = values.stream().allMatch(this::isPlain);
        return values.stream()
                .map(value -> new Tick(
                        fractionAt(
                                axis.scale() == Scale.LINEAR
                                        ? value.doubleValue()
                                        : StrictMath.log10(value.doubleValue())),
                        Markup.typeset(spell(value, plain))))
                .toList();
    }

    /** Returns the multiples, within a range, of the least 1, 2 or 5 times a power of ten that has at most so many steps. */
    private static List<BigDecimal> multiples(double from, double to, int most) {
        double least = to / most - from / most;
        int power = (int) Math.floor(StrictMath.log10(least));
        double digits = least / StrictMath.pow(10, power);
        BigDecimal step = BigDecimal.valueOf(digits <= 1 ? 1 : digits <= 2 ? 2 : digits <= 5 ? 5 : 10)
                .scaleByPowerOfTen(power);
        BigDecimal last = BigDecimal.valueOf(to);
        BigDecimal first =
                BigDecimal.valueOf(from).divide(step, 0, RoundingMode.CEILING).multiply(step);
        return Stream.iterate(first, value -> value.compareTo(last) <= 0, step::add)
                .toList();
    }

    private boolean isPlain(BigDecimal value) {
        double size = Math.abs(value.doubleValue());
        return size == 0 || (size >= 1e-3 && size < (axis.scale() == Scale.LINEAR ? 1e6 : 1e5));
    }

    /** Every digit is kept, so neighbouring ticks never read the same. */
    private static String spell(BigDecimal value, boolean plain) {
        BigDecimal bare = value.stripTrailingZeros();
        int exponent = bare.precision() - bare.scale() - 1;
        return plain || exponent == 0
                ? bare.toPlainString()
                : bare.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
}
