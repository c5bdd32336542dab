package meanfield.particles;

import java.util.function.BiConsumer;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Stepper;

/**
 * Duhamel's formula checked on a run: Δ_t = ∫Ψ_{t,s} ε_s ds + remainder. While the linear theory holds, Δ and its
 * prediction fall like 1/√m and the remainder like 1/m. Each series is a root mean square over the neurons.
 */
public final class Duhamel {
    private final double[] actual;
    private final double[] predicted;
    private final double[] remainder;
    private Matrix lastGaps;
    private Matrix lastPrediction;

    /** The prediction shows an observer its coordinates at each output time. */
    Duhamel(
            Network network,
            Network.Path coupled,
            Linearisation system,
            BiConsumer<Stepper.Observer, State> prediction) {
        double[] times = network.grid().times();
        actual = new double[times.length];
        predicted = new double[times.length];
        remainder = new double[times.length];
        lastGaps = network.start().times(0);
        lastPrediction = lastGaps;
        Network.Path path = network.path();
        Stepper.Observer compare = (k, coordinates) -> {
            lastGaps = Dynamics.toMatrix(path.at(k, Checkpoint.NONE))
                    .minus(Dynamics.toMatrix(coupled.at(k, Checkpoint.NONE)));
            lastPrediction = system.toTangents(times[k], coordinates);
            actual[k] = rootMeanSquare(lastGaps);
            predicted[k] = rootMeanSquare(lastPrediction);
            remainder[k] = rootMeanSquare(lastGaps.minus(lastPrediction));
        };
        prediction.accept(compare, path.and(coupled).and(this::transfer));
    }

    /** Returns the size of the true Δ, which is the coupling error. */
    public double[] actual() {
        return actual.clone();
    }

    /** Returns the size of ∫Ψ_{t,s} ε_s ds. */
    public double[] predicted() {
        return predicted.clone();
    }

    /** Returns the size of the difference between the two, taken neuron by neuron in R^d. */
    public double[] remainder() {
        return remainder.clone();
    }

    /** Returns the true Δ at the end, one neuron a row. */
    public Matrix lastGaps() {
        return lastGaps;
    }

    /** Returns the prediction of {@link #lastGaps}. */
    public Matrix lastPrediction() {
        return lastPrediction;
    }

    private void transfer(Archive archive) {
        archive.fill(actual, predicted, remainder);
        lastGaps = lastGaps.transfer(archive);
        lastPrediction = lastPrediction.transfer(archive);
    }

    private static double rootMeanSquare(Matrix vectors) {
        return Vectors.norm(vectors.data()) / Math.sqrt(vectors.rows());
    }
}
