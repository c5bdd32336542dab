package meanfield.core.ode;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;

/**
 * A solution that steps forward as it is read, and keeps only the steps around the time that its reader has reached. It
 * gives the same bits as the whole {@link Trajectory}, in memory that does not grow with the number of steps.
 */
public final class SlidingWindow implements DenseOutput, State {
    private final Stepper stepper;
    private final double end;
    private final Steps steps;
    private final DoubleConsumer listener;
    private double[] times;

    private SlidingWindow(Stepper stepper, double end, Steps steps, DoubleConsumer listener) {
        this.stepper = stepper;
        this.end = end;
        this.steps = steps;
        this.listener = listener;
        times = new double[] {stepper.time()};
    }

    /** Keeps the states. The listener hears the time after each step. */
    public static SlidingWindow of(Stepper stepper, double end, DoubleConsumer listener) {
        return new SlidingWindow(stepper, end, stepper.scheme().keep(UnaryOperator.identity()), listener);
    }

    /**
     * Keeps, in place of the state, a quantity that changes as smoothly and is known at the ends of the steps alone. Only
     * those of Adams's method are short enough for that.
     *
     * @param latest returns the quantity at the start and after each step, in an array that never changes
     */
    public static SlidingWindow interpolating(
            Stepper stepper, double end, Supplier<double[]> latest, DoubleConsumer listener) {
        return new SlidingWindow(stepper, end, stepper.scheme().interpolate(latest), listener);
    }

    /** Uses up a new window to record every step, unless that takes more than so many bytes. */
    public Optional<Trajectory> recordAll(double mostBytes, Checkpoint checkpoint) {
        return Optional.of(Trajectory.record(stepper, end, steps, mostBytes, listener, State.NONE, checkpoint))
                .filter(path -> path.end() == end);
    }

    @Override
    public double[] stateAt(double time) {
        pass(time);
        int step = held().stepAt(time);
        while (times.length - 2 < step + steps.lookAhead() && stepper.time() < end) {
            advance();
        }
        return held().stateAt(time);
    }

    @Override
    public double allowStep(double time, double stepEnd) {
        pass(time);
        times = Arrays.copyOfRange(times, steps.forgetBefore(held().stepAt(time)), times.length);
        int furthest = held().stepAt(time) + MOST_STEPS_SPANNED;
        while (times.length <= furthest && stepper.time() < Math.min(stepEnd, end)) {
            advance();
        }
        return held().allowStep(time, stepEnd);
    }

    @Override
    public void transfer(Archive archive) {
        stepper.transfer(archive);
        steps.transfer(archive);
        times = archive.array(times);
    }

    private Trajectory held() {
        return new Trajectory(times, steps);
    }

    private void pass(double time) {
        while (stepper.time() <= time && stepper.time() < end) {
            advance();
        }
    }

    private void advance() {
        stepper.step(end);
        steps.addLatest();
        times = Arrays.copyOf(times, times.length + 1);
        times[times.length - 1] = stepper.time();
        listener.accept(stepper.time());
    }
}
