package meanfield.core.ode;

import java.util.Arrays;
import meanfield.core.NumericalException;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;

/**
 * One solution of y′ = f(t, y), advanced step by step in either direction of time. It allocates its states once, and
 * never evaluates the field past the limit that it is given, so a caller that stops at each jump gets full accuracy.
 */
public final class Stepper implements State {
    /** How many arrays the size of the state a stepper holds, at most. */
    public static final int STATES_HELD = 21;

    private static final int STEPS_PER_REVIEW = 2000;
    private static final double MOST_STEPS = 3e6;

    private final Method method;
    private final Field field;
    private final Accuracy accuracy;

    /** The state at the start of the latest step, followed by the slope at each of its stages. */
    private final double[][] terms;

    private final double[] stage;
    private final double[] error;
    private double[] state;
    private double time;
    private double previousTime;
    private double stepSize;
    private int slopesKnown;
    private long attempts;
    private double reviewTime;
    private double reviewProgress;

    /** Starts from a copy of the state. */
    public Stepper(Method method, Field field, double time, double[] state, Accuracy accuracy) {
        this.method = method;
        this.field = field;
        this.accuracy = accuracy;
        this.state = state.clone();
        this.time = time;
        previousTime = time;
        reviewTime = time;
        terms = new double[method.fractions.length + 2][];
        Arrays.setAll(terms, k -> new double[k <= method.lastStage + 1 ? state.length : 0]);
        stage = new double[state.length];
        error = new double[state.length];
    }

    public double time() {
        return time;
    }

    /** Returns the current state itself. After changing it, call {@link #restart}. */
    public double[] state() {
        return state;
    }

    /** Forgets the latest slope, as is needed after a jump of the field or a change of the state. */
    public void restart() {
        slopesKnown = 0;
    }

    /** Steps until the time is exactly {@code end}. */
    public void advanceTo(double end) {
        while (time != end) {
            step(end);
        }
    }

    /** Steps to the last of these rising times, and shows the observer the state at each. They do not shorten steps. */
    public void sample(double[] times, Observer observer) {
        for (int index = 0; index < times.length; index++) {
            observer.see(index, reach(times[index], times[times.length - 1]));
        }
    }

    /** Steps forward, not beyond the limit, until the target is passed, and returns the state there in a new array. */
    public double[] reach(double target, double limit) {
        return reach(target, limit, Checkpoint.NONE);
    }

    /** Does the same within a round of a loop whose state has this stepper, and offers a checkpoint after each step. */
    public double[] reach(double target, double limit, Checkpoint round) {
        while (time < target) {
            step(limit);
            round.offer();
        }
        double[] sample = new double[state.length];
        stateAt(target, sample);
        return sample;
    }

    /**
     * Takes one accepted step towards the limit.
     *
     * @throws NumericalException if the solution diverges or the equation is too stiff to finish
     */
    public void step(double limit) {
        beginStep();
        boolean rejected = false;
        while (true) {
            double remaining = Math.abs(limit - time);
            // Equal steps to the limit cost no more than full ones and a stub, and are more accurate.
            double size = remaining / Math.max(1, Math.ceil(remaining / stepSize - 0.1));
            double end = size == remaining ? limit : time + Math.copySign(size, limit - time);
            review(end, limit);
            double ratio = attempt(end);
            double factor = Double.isNaN(ratio) ? 0 : 0.9 * StrictMath.pow(ratio, -1.0 / method.errorOrder);
            if (ratio <= 1) {
                double proposed = size * Math.min(factor, rejected ? 1 : 6);
                stepSize = end == limit && factor > 1 ? Math.max(stepSize, proposed) : proposed;
                time = end;
                evaluate(method.lastStage, state);
                return;
            }
            rejected = true;
            stepSize = size * Math.max(factor, 0.2);
        }
    }

    /** Writes the state at a time within the latest step. */
    public void stateAt(double at, double[] out) {
        if (at == time) {
            System.arraycopy(state, 0, out, 0, out.length);
            return;
        }
        while (slopesKnown <= method.fractions.length) {
            terms[slopesKnown + 1] =
                    terms[slopesKnown + 1].length == 0 ? new double[out.length] : terms[slopesKnown + 1];
            takeStage(slopesKnown, time);
        }
        double[] atPoints = method.points.valueWeights((at - previousTime) / (time - previousTime));
        combine(1, Vectors.combination(atPoints, method.weightsAtPoints), time - previousTime, out);
    }

    @Override
    public void transfer(Archive archive) {
        archive.fill(state);
        Arrays.setAll(terms, k -> archive.array(terms[k]));
        time = archive.number(time);
        previousTime = archive.number(previousTime);
        stepSize = archive.number(stepSize);
        slopesKnown = archive.count(slopesKnown);
        attempts = archive.whole(attempts);
        reviewTime = archive.number(reviewTime);
        reviewProgress = archive.number(reviewProgress);
    }

    Method method() {
        return method;
    }

    private void beginStep() {
        double[] spare = terms[0];
        terms[0] = state;
        state = spare;
        previousTime = time;
        if (slopesKnown == 0) {
            field.slope(time, terms[0], terms[1]);
        } else {
            spare = terms[1];
            terms[1] = terms[method.lastStage + 1];
            terms[method.lastStage + 1] = spare;
        }
        if (stepSize == 0) {
            // The step over which a solution that changes at this rate throughout would just meet the tolerance.
            double rate = 0;
            for (int from = 0; from < state.length; from += accuracy.groupSize()) {
                rate = Math.max(rate, length(terms[1], from) / allowed(length(terms[0], from)));
            }
            if (Double.isNaN(rate)) {
                throw NumericalException.at(time, "the solution diverges: its velocity is not a number");
            }
            stepSize = StrictMath.pow(accuracy.tolerance(), 1.0 / method.errorOrder - 1) / Math.min(rate, 1e100);
        }
    }

    /** Writes the state at the end of the step, and returns its error as a multiple of what is allowed. */
    private double attempt(double end) {
        for (int k = 1; k < method.lastStage; k++) {
            takeStage(k, end);
        }
        double step = end - previousTime;
        combine(1, method.weights[method.lastStage - 1], step, state);
        combine(0, method.errorWeights, step, error);
        combine(0, method.coarseErrorWeights, step, stage);
        double worst = 0;
        for (int from = 0; from < state.length; from += accuracy.groupSize()) {
            double allowed = allowed(Math.max(length(terms[0], from), length(state, from)));
            double fine = length(error, from) / allowed;
            double coarse = length(stage, from) / allowed;
            double ratio = fine == 0 ? 0 : fine * fine / Math.sqrt(fine * fine + 0.01 * coarse * coarse);
            worst = Math.max(worst, Double.isFinite(allowed + coarse) ? ratio : Double.NaN);
        }
        return worst;
    }

    private void takeStage(int number, double end) {
        combine(1, method.weights[number - 1], end - previousTime, stage);
        double fraction = method.fractions[number - 1];
        field.slope(fraction == 1 ? end : previousTime + fraction * (end - previousTime), stage, terms[number + 1]);
        slopesKnown = number + 1;
    }

    private void evaluate(int number, double[] at) {
        field.slope(time, at, terms[number + 1]);
        slopesKnown = number + 1;
    }

    private void combine(double startWeight, double[] slopeWeights, double step, double[] out) {
        double[] weights = new double[slopeWeights.length + 1];
        Arrays.setAll(weights, k -> k == 0 ? startWeight : step * slopeWeights[k - 1]);
        Vectors.combine(weights, terms, out);
    }

    private double length(double[] values, int from) {
        return Vectors.norm(values, from, Math.min(accuracy.groupSize(), values.length - from));
    }

    private double allowed(double length) {
        return accuracy.tolerance() * (accuracy.floor() + length) + Double.MIN_NORMAL;
    }

    /** Ends a solution that cannot go on, or whose steps are neither long enough to finish nor growing. */
    private void review(double end, double limit) {
        if (end == time || Double.isNaN(end)) {
            throw NumericalException.at(time, "the solution diverges: no step is short enough to follow it");
        }
        if (++attempts % STEPS_PER_REVIEW == 0) {
            double progress = Math.abs(time - reviewTime);
            if (Math.abs(limit - time) > progress * MOST_STEPS / STEPS_PER_REVIEW && progress < 2 * reviewProgress) {
                throw NumericalException.at(
                        time,
                        "the equation is too stiff: reaching the end would take millions of steps. End earlier, or bring the data to a moderate scale, as standardize = true does for a table");
            }
            reviewTime = time;
            reviewProgress = progress;
        }
    }

    /** Sees the state at a sampled time. */
    @FunctionalInterface
    public interface Observer {
        void see(int index, double[] state);
    }
}
