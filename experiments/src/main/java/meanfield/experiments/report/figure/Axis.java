package meanfield.experiments.report.figure;

import java.util.Arrays;
import meanfield.experiments.result.Reading;

/**
 * What an axis measures. Its range follows from the numbers.
 *
 * @param column the name of its column in the CSV
 * @param label the words beside it, in {@link Markup}
 */
public record Axis(String column, String label, Scale scale) {
    /** A linear axis still shows the least of its numbers if the largest is at most so many times that. */
    private static final double WIDE = 30;

    private static final double LONGEST_LABEL = 250;

    /** How numbers are placed. */
    public enum Scale {
        LINEAR,
        /** By their logarithms. Those that are not positive are left out, and the caption says so. */
        LOG,
        /** Logarithmic where that helps, which is if the positive numbers spread widely, and otherwise linear. */
        AUTO,
        /** The numbers are natural logarithms already, and the axis shows their exponentials, however large. */
        EXP
    }

    public static Axis linear(String column, String label) {
        return new Axis(column, label, Scale.LINEAR);
    }

    /** Returns a linear axis for a column of the user's. Its name is no markup, and is cut to the length of an axis. */
    public static Axis ofColumn(String name) {
        String label = name;
        for (int end = name.length(); Markup.width(Markup.literal(label)) > LONGEST_LABEL; ) {
            end = name.offsetByCodePoints(Math.min(end, (int) LONGEST_LABEL), -1);
            label = name.substring(0, end) + "…";
        }
        return linear(name, Markup.literal(label));
    }

    public static Axis log(String column, String label) {
        return new Axis(column, label, Scale.LOG);
    }

    public static Axis auto(String column, String label) {
        return new Axis(column, label, Scale.AUTO);
    }

    public static Axis exp(String column, String label) {
        return new Axis(column, label, Scale.EXP);
    }

    /** Returns the axis with its scale decided. A logarithmic one that could show none of the values turns linear. */
    Axis fittedTo(double[] values) {
        if (scale == Scale.LINEAR || scale == Scale.EXP) {
            return this;
        }
        Axis log = log(column, label);
        var shown = Arrays.stream(values).filter(log::shows).summaryStatistics();
        boolean helps = scale == Scale.LOG ? shown.getCount() > 0 : shown.getMax() > WIDE * shown.getMin();
        return helps ? log : linear(column, label);
    }

    boolean shows(double value) {
        return Double.isFinite(value) && (scale != Scale.LOG || value > 0);
    }

    /** Returns the coordinate in which the axis is even: the value, or a decimal logarithm. */
    double coordinate(double value) {
        return switch (scale) {
            case LINEAR, AUTO -> value;
            case LOG -> StrictMath.log10(value);
            case EXP -> value / StrictMath.log(10);
        };
    }

    String show(double value) {
        return scale == Scale.EXP ? Markup.exp(value) : Markup.number(value);
    }

    String show(Reading reading) {
        return scale == Scale.EXP ? Markup.exp(reading) : Markup.number(reading);
    }
}
