package meanfield.core.ode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;

/**
 * A solution kept whole, as a polynomial over each step. That takes seven states a step with Dormand–Prince, and a
 * little over one with Adams.
 */
public final class Trajectory implements DenseOutput {
    private final double[] times;
    private final Steps steps;

    Trajectory(double[] times, Steps steps) {
        this.times = times;
        this.steps = steps;
    }

    /** Steps forward to the end and keeps every step. The listener hears the time after each. */
    public static Trajectory record(Stepper stepper, double end, DoubleConsumer listener) {
        return record(stepper, end, listener, Checkpoint.NONE);
    }

    public static Trajectory record(Stepper stepper, double end, DoubleConsumer listener, Checkpoint checkpoint) {
        return record(stepper, end, UnaryOperator.identity(), listener, State.NONE, checkpoint);
    }

    /**
     * Keeps a smooth function of the state in its place. The function may return the array that it is given.
     *
     * @param beside what the field and the listener change. It is restored with a finished trajectory; the stepper is not
     */
    public static Trajectory record(
            Stepper stepper,
            double end,
            UnaryOperator<double[]> kept,
            DoubleConsumer listener,
            State beside,
            Checkpoint checkpoint) {
        return record(
                stepper, end, stepper.scheme().keep(kept), Double.POSITIVE_INFINITY, listener, beside, checkpoint);
    }

    /** Stops before the end if the steps take more than so many bytes. */
    static Trajectory record(
            Stepper stepper,
            double end,
            Steps steps,
            double mostBytes,
            DoubleConsumer listener,
            State beside,
            Checkpoint checkpoint) {
        Checks.require(end > stepper.time(), "a trajectory must end after it starts");
        List<Double> times = new ArrayList<>(List.of(stepper.time()));
        State recorded = beside.and(steps)
                .and(archive -> archive.list(times, time -> new double[][] {{time}}, rows -> rows[0][0]));
        BooleanSupplier more = () -> stepper.time() < end && Double.BYTES * steps.numbers() <= mostBytes;
        checkpoint.once(
                "trajectory",
                recorded,
                inside -> inside.repeatWhile("steps", recorded.and(stepper), more, round -> {
                    stepper.step(end);
                    steps.addLatest();
                    double numbers = steps.numbers() + (Stepper.STATES_HELD + 7.0) * stepper.state().length;
                    Memory.require(1.25 * numbers * Double.BYTES, "keeping the trajectory");
                    times.add(stepper.time());
                    listener.accept(stepper.time());
                }));
        return new Trajectory(times.stream().mapToDouble(Double::doubleValue).toArray(), steps);
    }

    /** Returns the times that bound the steps, from the start to the end. */
    public double[] stepTimes() {
        return times.clone();
    }

    public double bytes() {
        return Double.BYTES * steps.numbers();
    }

    @Override
    public double allowStep(double time, double end) {
        return Math.min(end, times[Math.min(stepAt(time) + MOST_STEPS_SPANNED, times.length - 1)]);
    }

    @Override
    public double[] stateAt(double time) {
        return steps.value(times, stepAt(time), time).whole();
    }

    /** Returns the coordinates from {@code from} up to but not including {@code to}. */
    public double[] stateAt(double time, int from, int to) {
        return steps.value(times, stepAt(time), time).part(from, to);
    }

    /** Returns the derivative of {@link #stateAt(double, int, int)}. */
    public double[] slopeAt(double time, int from, int to) {
        return steps.slope(times, stepAt(time), time).part(from, to);
    }

    double end() {
        return times[times.length - 1];
    }

    int stepAt(double time) {
        if (!(time >= times[0] && time <= end())) {
            throw new IllegalArgumentException("time " + time + " is outside the run, " + times[0] + " to " + end());
        }
        int found = Arrays.binarySearch(times, time + 0.0);
        return Math.min(found >= 0 ? found : -found - 2, times.length - 2);
    }
}
