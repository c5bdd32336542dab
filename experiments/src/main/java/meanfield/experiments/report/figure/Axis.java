package meanfield.experiments.report.figure;

import java.util.Arrays;

/**
 * What an axis measures. Its range follows from the numbers.
 *
 * @param column the name of its column in the CSV
 * @param label the words beside it, in {@link Markup}
 */
public record Axis(String column, String label, Scale scale) {
    /** How numbers are placed. */
    public enum Scale {
        LINEAR,
        /** By their logarithms. Those that are not positive are left out, and the caption says so. */
        LOG,
        /** The numbers are natural logarithms already, and the axis shows their exponentials, however large. */
        EXP
    }

    public static Axis linear(String column, String label) {
        return new Axis(column, label, Scale.LINEAR);
    }

    public static Axis log(String column, String label) {
        return new Axis(column, label, Scale.LOG);
    }

    public static Axis exp(String column, String label) {
        return new Axis(column, label, Scale.EXP);
    }

    /** Returns this axis, or a linear one if it is logarithmic and could show none of the values. */
    Axis ableToShow(double[] values) {
        return scale == Scale.LOG && Arrays.stream(values).noneMatch(this::shows) ? linear(column, label) : this;
    }

    boolean shows(double value) {
        return Double.isFinite(value) && (scale != Scale.LOG || value > 0);
    }

    /** Returns the coordinate in which the axis is even: the value, or a decimal logarithm. */
    double coordinate(double value) {
        return switch (scale) {
            case LINEAR -> value;
            case LOG -> StrictMath.log10(value);
            case EXP -> value / StrictMath.log(10);
        };
    }

    String show(double value) {
        return scale == Scale.EXP ? Markup.exp(value) : Markup.number(value);
    }
}
