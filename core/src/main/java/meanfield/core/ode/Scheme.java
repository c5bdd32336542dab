package meanfield.core.ode;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import meanfield.core.checkpoint.State;

/** The arithmetic of one solution's steps. The {@link Stepper} chooses where they end. */
interface Scheme extends State {
    double[] state();

    /** Forgets the slopes. Returns whether the length of the latest step still suits. */
    boolean restart();

    /** Prepares a step from this time, and returns the slope there. Until it is accepted, {@link #start} has the state. */
    double[] begin(double time);

    double[] start();

    /** Returns the power of the step as which the error of a first step scales. */
    int firstOrder();

    /** Tries the step to this time. */
    Outcome attempt(double end, boolean retried);

    /** Writes the state at a time within the latest step. */
    void stateAt(double time, double[] out);

    /** Returns how many steps are too many for one solution. */
    double mostSteps();

    /** Starts to keep a function of the state over each step. */
    Steps keep(UnaryOperator<double[]> kept);

    /** Starts to keep a quantity that is given now and after each step. */
    default Steps interpolate(Supplier<double[]> latest) {
        throw new UnsupportedOperationException("these steps are too long to interpolate between");
    }

    /** Whether a step was taken, and the factor for the length of the next. */
    record Outcome(boolean accepted, double factor) {}
}
