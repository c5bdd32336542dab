package meanfield.flow;

import java.util.Arrays;
import java.util.OptionalDouble;
import meanfield.core.Checks;
import meanfield.core.kernel.Vectors;

/** Fits y = c x^p. */
public final class PowerLaw {
    private PowerLaw() {}

    /** Returns p by least squares on the logarithms; empty unless all values are positive and x varies. */
    public static OptionalDouble exponent(double[] x, double[] y) {
        Checks.requireSize("y", y.length, x.length);
        double[] logX = centredLogs(x);
        double slope = Vectors.dot(logX, centredLogs(y)) / Vectors.dot(logX, logX);
        return Double.isFinite(slope) ? OptionalDouble.of(slope) : OptionalDouble.empty();
    }

    private static double[] centredLogs(double[] values) {
        double mean = Arrays.stream(values).map(Math::log).average().orElse(0);
        return Arrays.stream(values).map(value -> Math.log(value) - mean).toArray();
    }
}
