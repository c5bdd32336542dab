package meanfield.particles;

import java.util.Arrays;
import java.util.Optional;
import meanfield.core.Checks;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;

/** Standard Gaussian inputs x with the label Σ_k weight_k σ*(w*_k·x). */
public final class Teacher implements Data {
    private final Matrix neurons;
    private final double[] weights;
    private final Optional<Activation> activation;

    private Teacher(Matrix neurons, double[] weights, Optional<Activation> activation) {
        this.neurons = neurons;
        this.weights = weights;
        this.activation = activation;
    }

    /** Returns the teacher of one neuron, on the first axis. */
    public static Teacher singleIndex(int dimension) {
        Checks.requireAtLeast("dimension", dimension, 1);
        return of(Matrix.from(1, dimension, (k, j) -> j == 0 ? 1 : 0));
    }

    /** Returns the teacher with one neuron a row, of any length, and equal weights that add up to 1. */
    public static Teacher of(Matrix neurons) {
        Checks.requireFinite("a teacher's neuron", neurons.data());
        double[] weights = new double[neurons.rows()];
        Arrays.fill(weights, 1.0 / weights.length);
        return new Teacher(neurons, weights, Optional.empty());
    }

    public Teacher withWeights(double... weights) {
        Checks.require(
                weights.length == neurons.rows(),
                "the teacher has " + neurons.rows() + " neurons, so it needs as many weights, not " + weights.length);
        Checks.requireFinite("a teacher's weight", weights);
        return new Teacher(neurons, weights.clone(), activation);
    }

    /** Returns the teacher with an activation of its own, in place of the network's. */
    public Teacher withActivation(Activation activation) {
        return new Teacher(neurons, weights, Optional.of(activation));
    }

    @Override
    public int dimension() {
        return neurons.columns();
    }

    public Matrix neurons() {
        return neurons;
    }

    public double[] weights() {
        return weights.clone();
    }

    /** Returns the teacher's own activation, if it has one. */
    public Optional<Activation> activation() {
        return activation;
    }
}
