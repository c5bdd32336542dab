package meanfield.propagator.bound;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * What a bound gives for one system.
 *
 * @param logBound an upper bound on log ‖Ψ‖ over the whole interval
 * @param logBoundOverTime the same from the start to each time of the grid
 * @param condition the number that the bound's hypothesis limits, if it has one
 * @param reason why there is no bound
 */
public record BoundResult(
        Status status,
        OptionalDouble logBound,
        Optional<double[]> logBoundOverTime,
        OptionalDouble condition,
        Optional<String> reason) {

    /** Returns the result of a bound that has no hypothesis. */
    public static BoundResult holding(double[] logBoundOverTime) {
        return new BoundResult(
                Status.HOLDS,
                OptionalDouble.of(logBoundOverTime[logBoundOverTime.length - 1]),
                Optional.of(logBoundOverTime),
                OptionalDouble.empty(),
                Optional.empty());
    }

    /** Returns the result with each value of the bound replaced, on a grid of so many steps. */
    public BoundResult map(int steps, Replacement replacement) {
        return new BoundResult(
                status,
                logBound.stream().map(value -> replacement.of(steps, value)).findAny(),
                logBoundOverTime.map(values -> IntStream.range(0, values.length)
                        .mapToDouble(index -> replacement.of(index, values[index]))
                        .toArray()),
                condition,
                reason);
    }

    /** A new value for the bound at one time of the grid. */
    @FunctionalInterface
    public interface Replacement {
        double of(int index, double logBound);
    }
}
