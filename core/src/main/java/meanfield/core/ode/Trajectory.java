package meanfield.core.ode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.function.Chebyshev;
import meanfield.core.kernel.Vectors;

/** A solution kept whole, as a polynomial over each step. With Dormand–Prince that is seven states a step. */
public final class Trajectory {
    private final Chebyshev points;
    private final double[] times;
    private final List<double[][]> steps;

    private Trajectory(Chebyshev points, double[] times, List<double[][]> steps) {
        this.points = points;
        this.times = times;
        this.steps = steps;
    }

    /** Steps forward to the end and keeps every step. The listener hears the time after each. */
    public static Trajectory record(Stepper stepper, double end, DoubleConsumer listener) {
        return record(stepper, end, listener, Checkpoint.NONE);
    }

    public static Trajectory record(Stepper stepper, double end, DoubleConsumer listener, Checkpoint checkpoint) {
        return record(stepper, end, state -> state, listener, State.NONE, checkpoint);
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
        Checks.require(end > stepper.time(), "a trajectory must end after it starts");
        Chebyshev points = stepper.method().points;
        List<Double> times = new ArrayList<>(List.of(stepper.time()));
        List<double[][]> steps = new ArrayList<>();
        State recorded = beside.and(archive -> transfer(archive, times, steps));
        double[] first = kept.apply(stepper.state().clone());
        checkpoint.once(
                "trajectory",
                recorded,
                inside -> inside.repeatWhile("steps", recorded.and(stepper), () -> stepper.time() < end, round -> {
                    double from = stepper.time();
                    stepper.step(end);
                    double states = (steps.size() + 1.0) * points.degree() + Stepper.STATES_HELD;
                    Memory.require(1.25 * states * first.length * Double.BYTES, "keeping the trajectory");
                    double[][] samples = new double[points.degree() + 1][];
                    samples[0] = steps.isEmpty() ? first : steps.get(steps.size() - 1)[points.degree()];
                    for (int k = 1; k < samples.length; k++) {
                        samples[k] = kept.apply(stepper.reach(points.point(k, from, stepper.time()), end));
                    }
                    steps.add(samples);
                    times.add(stepper.time());
                    listener.accept(stepper.time());
                }));
        return new Trajectory(
                points, times.stream().mapToDouble(Double::doubleValue).toArray(), steps);
    }

    private static void transfer(Archive archive, List<Double> times, List<double[][]> steps) {
        archive.list(times, time -> new double[][] {{time}}, rows -> rows[0][0]);
        archive.list(steps, samples -> samples, samples -> samples);
        for (int k = 1; k < steps.size() && archive.isRestoring(); k++) {
            // Neighbouring steps share a state, which the estimates of memory count on.
            steps.get(k)[0] = steps.get(k - 1)[steps.get(k).length - 1];
        }
    }

    /** Returns the times that bound the steps, from the start to the end. */
    public double[] stepTimes() {
        return times.clone();
    }

    public double bytes() {
        return (double) Double.BYTES * steps.size() * points.degree() * steps.get(0)[0].length;
    }

    public double[] stateAt(double time) {
        return stateAt(time, 0, steps.get(0)[0].length);
    }

    /** Returns the coordinates from {@code from} up to but not including {@code to}. */
    public double[] stateAt(double time, int from, int to) {
        int step = stepAt(time);
        double[][] samples = steps.get(step);
        if (time == times[step] || time == times[step + 1]) {
            return Arrays.copyOfRange(samples[time == times[step] ? 0 : points.degree()], from, to);
        }
        return combination(points.valueWeights(fraction(step, time)), samples, from, to);
    }

    /** Returns the derivative of {@link #stateAt(double, int, int)}. */
    public double[] slopeAt(double time, int from, int to) {
        int step = stepAt(time);
        double[] weights = points.slopeWeights(fraction(step, time));
        Vectors.scale(1 / (times[step + 1] - times[step]), weights);
        return combination(weights, steps.get(step), from, to);
    }

    private static double[] combination(double[] weights, double[][] samples, int from, int to) {
        if (to - from == samples[0].length) {
            return Vectors.combination(weights, samples);
        }
        double[] part = new double[to - from];
        for (int k = 0; k < weights.length; k++) {
            Vectors.addScaled(weights[k], samples[k], from, part, 0, part.length);
        }
        return part;
    }

    private double fraction(int step, double time) {
        return (time - times[step]) / (times[step + 1] - times[step]);
    }

    private int stepAt(double time) {
        double end = times[times.length - 1];
        if (!(time >= times[0] && time <= end)) {
            throw new IllegalArgumentException("time " + time + " is outside the run, " + times[0] + " to " + end);
        }
        int found = Arrays.binarySearch(times, time + 0.0);
        return Math.min(found >= 0 ? found : -found - 2, steps.size() - 1);
    }
}
