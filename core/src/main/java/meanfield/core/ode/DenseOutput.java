package meanfield.core.ode;

/** A solution that can be read between its steps, and so can drive another equation. */
public sealed interface DenseOutput permits Trajectory, SlidingWindow {
    /** One step of a driven equation spans at most so many of the solution's, which bounds a {@link SlidingWindow}. */
    int MOST_STEPS_SPANNED = 16;

    double[] stateAt(double time);

    /** Answers {@link Field#allowStep} for a driven equation, which will ask for no earlier time than this again. */
    double allowStep(double time, double end);
}
