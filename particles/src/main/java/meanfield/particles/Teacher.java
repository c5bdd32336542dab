package meanfield.particles;

import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import meanfield.particles.pair.PairKernel;
import meanfield.particles.pair.PairSum;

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

    /** Returns the same teacher without its neurons of weight 0, unless that is all of them. */
    Teacher withoutSilentNeurons() {
        int[] kept =
                IntStream.range(0, weights.length).filter(k -> weights[k] != 0).toArray();
        return kept.length == 0
                ? this
                : new Teacher(
                        Matrix.from(kept.length, dimension(), (k, j) -> neurons.get(kept[k], j)),
                        IntStream.of(kept).mapToDouble(k -> weights[k]).toArray(),
                        activation);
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

    /** Throws unless expectations over the inputs can be computed for a network with this activation. */
    void requireKernels(Activation student) {
        Optional<String> obstacle = student.whyNoKernel().or(() -> activation.flatMap(Activation::whyNoKernel));
        Checks.require(
                obstacle.isEmpty(),
                obstacle.orElse("") + ", so its means over Gaussian inputs cannot be computed; train on samples drawn"
                        + " from the teacher");
    }

    /**
     * Returns a table of so many inputs with their labels. A longer draw begins with the shorter one.
     *
     * @param student the activation that labels them if the teacher has none of its own
     */
    public Samples draw(int count, long seed, Activation student) {
        Samples.requireRoom(count, dimension());
        Random random = Draws.SAMPLES.generator(seed);
        Matrix inputs = Matrix.from(count, dimension(), (i, k) -> random.nextGaussian());
        PairKernel kernel = PairKernel.ofInnerProduct(activation.orElse(student));
        double[] labels = new PairSum(kernel, false, Space.EUCLIDEAN.points(neurons.data(), dimension()), weights)
                .values(Space.EUCLIDEAN.points(inputs.data(), dimension()));
        return Samples.of(inputs, labels).dependingOn(neurons);
    }

    @Override
    public Optional<Matrix> directions() {
        return Optional.of(neurons);
    }
}
