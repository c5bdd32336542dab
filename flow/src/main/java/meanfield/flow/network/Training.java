package meanfield.flow.network;

import java.util.List;
import meanfield.core.Checks;

/**
 * How to train a network.
 *
 * @param hidden the widths of the hidden layers
 * @param batch rows in one step
 * @param steps steps of Adam
 * @param learningRate the rate at the first step
 * @param decay how the rate goes on from there
 * @param average the share of the last steps whose weights are averaged to give the network; 0 for the last step alone
 * @param clip the largest absolute value of an output, such as {@link Network#clipLevel}; infinity for none
 * @param seed decides the first weights and every batch
 */
public record Training(
        List<Integer> hidden,
        int batch,
        int steps,
        double learningRate,
        Decay decay,
        double average,
        double clip,
        long seed) {
    /** The default of {@link #average}. Averaging removes the jitter that a constant rate leaves in the weights. */
    public static final double DEFAULT_AVERAGE = 0.05;

    /** The most units in a layer. */
    public static final int MAX_WIDTH = 16_384;

    /** The course of the learning rate. */
    public enum Decay {
        CONSTANT,
        /** Half a cosine wave, down to 0 at the last step. */
        COSINE
    }

    public Training {
        hidden = List.copyOf(hidden);
        Checks.require(
                hidden.stream().allMatch(width -> width >= 1 && width <= MAX_WIDTH),
                "hidden must hold widths from 1 to " + MAX_WIDTH + ", not " + hidden);
        Checks.requireAtLeast("batch", batch, 1);
        Checks.requireAtLeast("steps", steps, 1);
        Checks.requirePositive("the learning rate", learningRate);
        Checks.require(average >= 0 && average <= 1, "average must be from 0 to 1, not " + average);
        Checks.require(clip > 0, "clip must be positive, not " + clip);
    }

    /** Returns training at a constant rate, with the default averaging and no clipping. */
    public static Training of(List<Integer> hidden, int batch, int steps, double learningRate, long seed) {
        return new Training(
                hidden, batch, steps, learningRate, Decay.CONSTANT, DEFAULT_AVERAGE, Double.POSITIVE_INFINITY, seed);
    }

    /** Returns the same training with another course of the learning rate. */
    public Training with(Decay newDecay) {
        return new Training(hidden, batch, steps, learningRate, newDecay, average, clip, seed);
    }

    double rateAt(int step) {
        return decay == Decay.CONSTANT ? learningRate : learningRate * (1 + Math.cos(Math.PI * step / steps)) / 2;
    }

    int averagedSteps() {
        return (int) Math.max(1, Math.round(average * steps));
    }
}
