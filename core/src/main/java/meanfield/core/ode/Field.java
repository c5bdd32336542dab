package meanfield.core.ode;

/** The right side of y′ = f(t, y). */
@FunctionalInterface
public interface Field {
    /** Overwrites {@code slope} with f(time, state). It must neither change nor keep {@code state}. */
    void slope(double time, double[] state, double[] slope);
}
