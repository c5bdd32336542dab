package meanfield.core.ode;

import meanfield.core.NumericalException;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;

/**
 * One solution of y′ = f(t, y), advanced step by step in either direction of time. It allocates its states once, and
 * never evaluates the field past the limit that it is given, so a caller that stops at each jump gets full accuracy.
 */
public final class Stepper implements State {
    /** How many arrays the size of the state a stepper holds, at most. */
    public static final int STATES_HELD = 21;

    private static final int STEPS_PER_REVIEW = 2000;

    private final Scheme scheme;
    private final Field field;
    private final Accuracy accuracy;
    private double time;
    private double stepSize;
    private long attempts;
    private double reviewTime;
    private double reviewProgress;

    /** Starts from a copy of the state. */
    public Stepper(Method method, Field field, double time, double[] state, Accuracy accuracy) {
        scheme = method.start(field, state, accuracy);
        this.field = field;
        this.accuracy = accuracy;
        this.time = time;
        reviewTime = time;
    }

    public double time() {
        return time;
    }

    /** Returns the current state itself. After changing it, call {@link #restart}. */
    public double[] state() {
        return scheme.state();
    }

    /** Forgets the slopes, as is needed after a jump of the field, a change of the state, or to turn back. */
    public void restart() {
        stepSize = scheme.restart() ? stepSize : 0;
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
        double[] sample = new double[state().length];
        stateAt(target, sample);
        return sample;
    }

    /**
     * Takes one accepted step towards the limit.
     *
     * @throws NumericalException if the solution diverges or the equation is too stiff to finish
     */
    public void step(double limit) {
        double[] slope = scheme.begin(time);
        if (stepSize == 0) {
            stepSize = firstStep(scheme.start(), slope, Math.abs(limit - time));
        }
        for (boolean retried = false; ; retried = true) {
            double remaining = Math.abs(limit - time);
            // Equal steps to the limit cost no more than full ones and a stub, and are more accurate.
            double size = remaining / Math.max(1, Math.ceil(remaining / stepSize - 0.1));
            double wanted = size == remaining ? limit : time + Math.copySign(size, limit - time);
            double end = field.allowStep(time, wanted);
            size = end == wanted ? size : Math.abs(end - time);
            review(end, limit);
            Scheme.Outcome outcome = scheme.attempt(end, retried);
            double proposed = size * outcome.factor();
            stepSize = end == limit && outcome.factor() > 1 ? Math.max(stepSize, proposed) : proposed;
            if (outcome.accepted()) {
                time = end;
                return;
            }
        }
    }

    /** Writes the state at a time within the latest step. */
    public void stateAt(double at, double[] out) {
        if (at == time) {
            System.arraycopy(state(), 0, out, 0, out.length);
        } else {
            scheme.stateAt(at, out);
        }
    }

    @Override
    public void transfer(Archive archive) {
        scheme.transfer(archive);
        time = archive.number(time);
        stepSize = archive.number(stepSize);
        attempts = archive.whole(attempts);
        reviewTime = archive.number(reviewTime);
        reviewProgress = archive.number(reviewProgress);
    }

    Scheme scheme() {
        return scheme;
    }

    /**
     * Returns the step over which a solution that changes at this rate throughout would just meet the tolerance. It is
     * kept to a small part of the span where its error would say little: if the solution hardly moves, or
     * the step looks only at its ends.
     */
    private double firstStep(double[] state, double[] slope, double span) {
        double rate = accuracy.speed(state, slope);
        if (Double.isNaN(rate)) {
            throw NumericalException.at(time, "the solution diverges: its velocity is not a number");
        }
        double step = StrictMath.pow(accuracy.tolerance(), 1.0 / scheme.firstOrder() - 1) / Math.min(rate, 1e100);
        double share = accuracy.slack(state, slope, span) > 1
                ? 1e-6
                : scheme.firstOrder() == 2 ? 1e-3 : Double.POSITIVE_INFINITY;
        return Math.min(step, Math.max(share * span, 1e3 * Math.ulp(time)));
    }

    /** Ends a solution that cannot go on, or whose steps are neither long enough to finish nor growing. */
    private void review(double end, double limit) {
        if (end == time || Double.isNaN(end)) {
            throw NumericalException.at(time, "the solution diverges: no step is short enough to follow it");
        }
        if (++attempts % STEPS_PER_REVIEW == 0) {
            double progress = Math.abs(time - reviewTime);
            if (Math.abs(limit - time) > progress * scheme.mostSteps() / STEPS_PER_REVIEW
                    && progress < 2 * reviewProgress) {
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
