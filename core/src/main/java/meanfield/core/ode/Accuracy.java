package meanfield.core.ode;

import meanfield.core.Checks;

/**
 * Which steps to accept. The state is read as consecutive groups, such as neurons, and the error of <em>each</em> must
 * be at most {@code tolerance · (floor + its Euclidean length)}. A mean over the state would let one neuron among
 * thousands be far off.
 */
public record Accuracy(double tolerance, int groupSize, double floor) {
    public Accuracy {
        Checks.requirePositive("tolerance", tolerance);
        Checks.requireAtLeast("groupSize", groupSize, 1);
        Checks.require(floor >= 0, "floor must not be negative");
    }

    /** Returns the accuracy for a linear equation, where only the error relative to each group's length matters. */
    public static Accuracy relative(double tolerance, int groupSize) {
        return new Accuracy(tolerance, groupSize, 0);
    }
}
