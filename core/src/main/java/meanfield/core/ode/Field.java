package meanfield.core.ode;

import java.util.function.DoubleFunction;
import meanfield.core.kernel.Vectors;

/** The right side of y′ = f(t, y). */
@FunctionalInterface
public interface Field {
    /** Overwrites {@code slope} with f(time, state). It must neither change nor keep {@code state}. */
    void slope(double time, double[] state, double[] slope);

    /**
     * Adds to a slope as much of its change under a small move of the state as is cheap to find. The nearer that is to
     * the whole change, the fewer slopes {@link Method#ADAMS} asks for.
     */
    default void addCheapChange(double time, double[] move, double[] slope) {}

    /**
     * Hears that a step from this time to that end is to be tried, and returns where it should end. A field that is worked
     * out as the solution advances may cut the step short.
     */
    default double allowStep(double time, double end) {
        return end;
    }

    /** Returns this field with a force added that depends on the time alone. */
    default Field plus(DoubleFunction<double[]> force) {
        Field free = this;
        return new Field() {
            @Override
            public void slope(double time, double[] state, double[] slope) {
                free.slope(time, state, slope);
                Vectors.addScaled(1, force.apply(time), slope);
            }

            @Override
            public void addCheapChange(double time, double[] move, double[] slope) {
                free.addCheapChange(time, move, slope);
            }

            @Override
            public double allowStep(double time, double end) {
                return free.allowStep(time, end);
            }
        };
    }
}
