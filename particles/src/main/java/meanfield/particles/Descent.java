package meanfield.particles;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalInt;
import meanfield.core.Checks;
import meanfield.propagator.TimeGrid;

/**
 * Training by discrete steps, w ← w + η ν(w), after which a neuron on the sphere is scaled back to length 1. A step takes
 * the time η, so the flow is the limit of small steps. An optimiser that descends the mean squared error of a network of
 * width m takes the same steps, in R^d, at the learning rate η·m/2.
 *
 * @param stepSize η
 * @param batchSize how many samples give the velocity of one step; without it, all the data do
 * @param besideFlow whether the gradient flow is run from the same start, for a {@link FlowComparison}
 */
public record Descent(double stepSize, OptionalInt batchSize, boolean besideFlow) {
    public static final long MOST_STEPS = 1_000_000_000;

    public Descent {
        Checks.requirePositive("the step size", stepSize);
        batchSize.ifPresent(size -> Checks.requireAtLeast("the batch size", size, 1));
    }

    /** Returns plain gradient descent, beside the flow. */
    public static Descent plain(double stepSize) {
        return new Descent(stepSize, OptionalInt.empty(), true);
    }

    /**
     * Returns minibatch SGD, beside the flow. A table is gone through again and again, each time in a new random order,
     * and a teacher labels fresh inputs at each step. The batches depend on the seed and not on the width.
     */
    public static Descent stochastic(double stepSize, int batchSize) {
        return new Descent(stepSize, OptionalInt.of(batchSize), true);
    }

    /** Returns the same descent without the flow, which on a large table costs far more than SGD. */
    public Descent withoutFlow() {
        return new Descent(stepSize, batchSize, false);
    }

    /** Returns the number of steps in this length of time, or throws unless it is a whole number. */
    public long stepsIn(double time) {
        return wholeSteps(time, "the length of the run");
    }

    /** Returns the number of steps between two output times, or throws unless it is a whole number. */
    public long stepsPerOutput(TimeGrid grid) {
        double length = grid.end() - grid.start();
        stepsIn(length);
        return wholeSteps(length / grid.steps(), "the time between results");
    }

    void requireSuits(Data data) {
        int size = batchSize.orElse(1);
        if (data instanceof Samples samples) {
            int rows = samples.inputs().rows();
            Checks.require(size <= rows, "a batch of " + size + " is more than the " + rows + " samples there are");
        }
        Samples.requireRoom(size, data.dimension());
    }

    private long wholeSteps(double time, String name) {
        double steps = time / stepSize;
        Checks.require(
                steps <= MOST_STEPS, "the step size " + show(stepSize) + " would take more than 1e9 steps to the end");
        Checks.require(
                Math.abs(steps - Math.rint(steps)) <= 1e-9 * steps,
                "the step size " + show(stepSize) + " does not divide " + name + ", " + show(time) + "; try "
                        + show(time / Math.ceil(steps)));
        return Math.round(steps);
    }

    private static String show(double value) {
        return new BigDecimal(value, new MathContext(12)).stripTrailingZeros().toPlainString();
    }
}
