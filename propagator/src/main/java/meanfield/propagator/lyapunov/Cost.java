package meanfield.propagator.lyapunov;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import meanfield.core.Checks;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Phase;
import meanfield.propagator.system.Piece;

/** The unsmoothed cost max_i r_i(t) + ∫rate of a gauge, from above. This, and not a search, makes the bound. */
final class Cost {
    private Cost() {}

    /**
     * Returns the gauge with its costs from its first time to each of these rising times.
     *
     * @param integral gives, for an interval of the gauge, the integral of the rate from above up to any time in it
     */
    static Gauged of(LinearSystem system, Gauge gauge, double[] ends, Function<Piece, DoubleUnaryOperator> integral) {
        double[] times = gauge.times();
        double start = times[0];
        double last = times[times.length - 1];
        double end = ends[ends.length - 1];
        Checks.requireSize(
                "each row of the gauge",
                gauge.width(),
                system.size() / system.hints().gaugeBlockSize());
        Checks.require(end > start, "end must be after the gauge's first time, " + start + ", not " + end);
        double period = system.period().orElse(Double.NaN);
        double window = period * Math.rint((last - start) / period);
        Checks.require(
                end <= last || Math.abs(window - (last - start)) <= 4 * Math.ulp(Math.abs(start) + Math.abs(last)),
                "the gauge ends at " + last + ", before " + end + ", and does not span whole periods of the system");
        DoubleUnaryOperator rates = integral.apply(new Piece(start, Math.min(end, last)));
        DoubleUnaryOperator within =
                time -> time > start ? Range.of(gauge.at(time)).greatest() + rates.applyAsDouble(time) : 0;
        DoubleUnaryOperator repeated = time -> {
            Phase phase = Phase.of(time - start, window);
            return phase.turns() * within.applyAsDouble(last)
                    + within.applyAsDouble(Math.min(last, start + phase.within()));
        };
        return new Gauged(
                gauge,
                Arrays.stream(ends)
                        .map(time -> (time <= last ? within : repeated).applyAsDouble(time))
                        .map(cost -> Double.isNaN(cost) ? Double.POSITIVE_INFINITY : cost)
                        .toArray());
    }
}
