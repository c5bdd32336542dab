package meanfield.propagator.bound;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.TooLargeException;
import meanfield.propagator.lyapunov.Gauge;
import meanfield.propagator.lyapunov.Gauged;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.volterra.Condition;
import meanfield.propagator.volterra.ConditionAtLeast;
import meanfield.propagator.volterra.Verdict;

/**
 * What a bound gives for one system.
 *
 * @param logBound an upper bound on log ‖Ψ‖ over the whole interval
 * @param logBoundOverTime the same from the start to each time of the grid
 * @param condition the number that the bound's hypothesis limits, if it has one
 * @param reason why there is no bound
 * @param conditionOverTime the condition as a function of time, and the longest interval on which it holds
 * @param gauge the gauge whose cost is the bound, so that anyone can check it
 * @param conditionAtLeast a lower bound on the condition, where the condition itself is not given
 */
public record BoundResult(
        Status status,
        OptionalDouble logBound,
        Optional<double[]> logBoundOverTime,
        OptionalDouble condition,
        Optional<String> reason,
        Optional<Condition> conditionOverTime,
        Optional<Gauge> gauge,
        Optional<ConditionAtLeast> conditionAtLeast) {

    /** Makes a result with no lower bound on a condition. */
    public BoundResult(
            Status status,
            OptionalDouble logBound,
            Optional<double[]> logBoundOverTime,
            OptionalDouble condition,
            Optional<String> reason,
            Optional<Condition> conditionOverTime,
            Optional<Gauge> gauge) {
        this(status, logBound, logBoundOverTime, condition, reason, conditionOverTime, gauge, Optional.empty());
    }

    /** Returns the result of a bound that has no hypothesis. */
    public static BoundResult holding(double[] logBoundOverTime) {
        return new BoundResult(
                Status.HOLDS,
                OptionalDouble.of(logBoundOverTime[logBoundOverTime.length - 1]),
                Optional.of(logBoundOverTime),
                OptionalDouble.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    public static BoundResult notApplicable(String reason) {
        return new BoundResult(
                Status.NOT_APPLICABLE,
                OptionalDouble.empty(),
                Optional.empty(),
                OptionalDouble.empty(),
                Optional.of(reason),
                Optional.empty(),
                Optional.empty());
    }

    /** Turns a refusal into a result, so that the other bounds of an analysis still come. */
    static BoundResult unlessRefused(Supplier<BoundResult> computation) {
        try {
            return computation.get();
        } catch (NotApplicableException | TooLargeException | NumericalException refusal) {
            return notApplicable(String.valueOf(refusal.getMessage()));
        }
    }

    static BoundResult of(Verdict verdict) {
        Condition condition = verdict.condition();
        return new BoundResult(
                condition.holds() ? Status.HOLDS : Status.FAILS,
                verdict.logBound(),
                Optional.empty(),
                OptionalDouble.of(condition.largest()),
                verdict.logBound().isPresent()
                        ? Optional.empty()
                        : Optional.of(
                                condition.holds()
                                        ? "the bound is beyond the range of a double"
                                        : "it gives no bound with a condition this large"),
                Optional.of(condition),
                Optional.empty());
    }

    /** Returns the verdict of a lower bound, where the whole condition was refused for this reason. */
    static BoundResult of(Status status, ConditionAtLeast atLeast, String reason) {
        return new BoundResult(
                status,
                OptionalDouble.empty(),
                Optional.empty(),
                OptionalDouble.empty(),
                Optional.of(reason),
                Optional.empty(),
                Optional.empty(),
                Optional.of(atLeast));
    }

    static BoundResult of(Gauged gauged) {
        return new BoundResult(
                Status.HOLDS,
                OptionalDouble.of(gauged.logBound()),
                Optional.of(gauged.logBounds()),
                OptionalDouble.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(gauged.gauge()));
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
                reason,
                conditionOverTime,
                gauge,
                conditionAtLeast);
    }

    /** A new value for the bound at one time of the grid. */
    @FunctionalInterface
    public interface Replacement {
        double of(int index, double logBound);
    }
}
