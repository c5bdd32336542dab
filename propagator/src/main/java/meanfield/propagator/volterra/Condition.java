package meanfield.propagator.volterra;

import java.util.Arrays;
import meanfield.propagator.system.Piece;

/** A condition as a function of time. It holds where it is at most 2. Where it jumps, the time comes twice. */
public final class Condition {
    public static final double LIMIT = 2;

    private final double[] times;
    private final double[] values;
    private final Piece longestInterval;

    Condition(double[] times, double[] values, Piece longestInterval) {
        this.times = times;
        this.values = values;
        this.longestInterval = longestInterval;
    }

    public double[] times() {
        return times.clone();
    }

    /** Returns the value at each time, with the estimated error added. */
    public double[] values() {
        return values.clone();
    }

    public double largest() {
        return Arrays.stream(values).max().orElseThrow();
    }

    Condition plus(double error) {
        return new Condition(
                times, Arrays.stream(values).map(value -> value + error).toArray(), longestInterval);
    }

    public boolean holds() {
        return largest() <= LIMIT;
    }

    /**
     * Returns the longest interval between two of the times on which the condition holds, with its integrals taken over
     * that interval alone.
     */
    public Piece longestInterval() {
        return longestInterval;
    }
}
