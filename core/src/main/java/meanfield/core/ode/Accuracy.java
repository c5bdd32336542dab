package meanfield.core.ode;

import java.util.Arrays;
import meanfield.core.Checks;
import meanfield.core.Parallel;
import meanfield.core.kernel.Vectors;

/**
 * Which steps to accept. The state is read as consecutive groups, such as neurons, and the error of <em>each</em> must
 * be at most {@code tolerance · (floor + its Euclidean length)}. A mean over the state would let one neuron among
 * thousands be far off.
 */
public record Accuracy(double tolerance, int groupSize, double floor) {
    /** So many numbers of each of a dozen slopes stay in cache. */
    private static final int RANGE = 2048;

    /** A smaller gain of speed in one step may be rounding. */
    private static final double GAIN = 1.02;

    public Accuracy {
        Checks.requirePositive("tolerance", tolerance);
        Checks.requireAtLeast("groupSize", groupSize, 1);
        Checks.require(floor >= 0, "floor must not be negative");
    }

    /** Returns the accuracy for a linear equation, where only the error relative to each group's length matters. */
    public static Accuracy relative(double tolerance, int groupSize) {
        return new Accuracy(tolerance, groupSize, 0);
    }

    /** Returns the length of the group that starts here. */
    double length(double[] values, int at) {
        return Vectors.norm(values, at, Math.min(groupSize, values.length - at));
    }

    /** Returns the error allowed to the group that starts here, in a step between these states. */
    double allowed(double[] before, double[] after, int at) {
        double length = before == after ? length(before, at) : Math.max(length(before, at), length(after, at));
        return tolerance * (floor + length) + Double.MIN_NORMAL;
    }

    /** Returns the largest speed of a group, in allowed errors. */
    double speed(double[] state, double[] slope) {
        return worst(state.length, (from, to) -> {
            double speed = 0;
            for (int at = from; at < to; at += groupSize) {
                speed = Math.max(speed, length(slope, at) / allowed(state, state, at));
            }
            return new double[] {speed};
        })[0];
    }

    /** Returns by what factor the error allowed to a step of this size exceeds √tolerance of its move, or else 1. */
    double slack(double[] state, double[] slope, double size) {
        return floor == 0 ? 1 : Math.max(1, 1 / (Math.sqrt(tolerance) * size * speed(state, slope) + 1e-200));
    }

    /**
     * Returns the {@link #slack} of a step that gained speed, and else 1. Beside an unstable point any step meets the
     * tolerance, though the flow then amplifies all of its error. So steps grow only as far as an error
     * smaller by this factor allows. It never shortens them, or rounding at rest could stall a run.
     */
    double caution(double[] state, double[] slopeBefore, double[] slopeAfter, double size) {
        boolean gains =
                floor > 0 && Vectors.dot(slopeAfter, slopeBefore) > GAIN * Vectors.dot(slopeBefore, slopeBefore);
        return gains ? slack(state, slopeAfter, size) : 1;
    }

    /** Cuts a state into ranges of whole groups, and returns the largest of each measure over them. */
    double[] worst(int length, Measures measures) {
        int grain = Math.max(1, RANGE / groupSize) * groupSize;
        double[][] found = new double[(length - 1) / grain + 1][];
        Parallel.forRanges(length, grain, 40.0 * length, (from, to) -> found[from / grain] = measures.over(from, to));
        return Arrays.stream(found).reduce(Vectors::larger).orElseThrow();
    }

    interface Measures {
        double[] over(int from, int to);
    }
}
