package meanfield.propagator;

import java.util.Arrays;
import meanfield.core.Checks;

/**
 * The interval of a run, the {@code steps + 1} equally spaced times at which it gives results, and its accuracy. The
 * number of steps does not change the accuracy.
 *
 * @param tolerance the error allowed in one step of an integrator, relative to the solution
 */
public record TimeGrid(double start, double end, int steps, double tolerance) {
    public static final double DEFAULT_TOLERANCE = 1e-8;
    public static final int DEFAULT_STEPS = 100;
    public static final int MOST_STEPS = 1_000_000;

    public TimeGrid {
        Checks.requireFinite("start", start);
        Checks.requireFinite("end", end, end - start);
        Checks.require(end > start, "end must be after the start, " + start + ", not " + end);
        Checks.require(
                steps >= 1 && steps <= MOST_STEPS, "steps must be between 1 and " + MOST_STEPS + ", not " + steps);
        Checks.require(
                (end - start) / steps > 4 * Math.ulp(Math.max(Math.abs(start), Math.abs(end))),
                "steps = " + steps + " puts the times closer than a double can tell apart");
        requireTolerance(tolerance);
    }

    /** Returns the grid from 0 with the default tolerance. */
    public static TimeGrid until(double end, int steps) {
        return new TimeGrid(0, end, steps, DEFAULT_TOLERANCE);
    }

    public TimeGrid withTolerance(double tolerance) {
        return new TimeGrid(start, end, steps, tolerance);
    }

    public double[] times() {
        double[] times = new double[steps + 1];
        Arrays.setAll(times, k -> k == steps ? end : start + (end - start) * k / steps);
        return times;
    }

    /** Returns how far through the interval a time is, from 0 to 1. */
    public double fraction(double time) {
        return (time - start) / (end - start);
    }

    static void requireTolerance(double tolerance) {
        Checks.require(
                tolerance >= 1e-14 && tolerance <= 1e-2, "tolerance must be between 1e-14 and 1e-2, not " + tolerance);
    }
}
