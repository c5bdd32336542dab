package meanfield.particles;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import meanfield.core.Checks;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;

/**
 * A learning problem, at any width: where the neurons live, their activation, and the data.
 *
 * @param outputWeights the fixed a_i of f(x) = mean_i a_i σ(w_i·x). The list repeats along the neurons, so a width is a
 *     multiple of its length, and in the limit each entry has an equal share of the neurons.
 */
public record Model(Space space, Activation activation, Data data, List<Double> outputWeights) {
    public Model {
        Checks.require(
                space != Space.SPHERE || data.dimension() >= 2,
                "on the sphere the dimension must be at least 2; in dimension 1 use the euclidean space");
        if (data instanceof Teacher teacher) {
            teacher.requireKernels(activation);
        }
        outputWeights = List.copyOf(outputWeights);
        outputWeights.forEach(weight -> Checks.requireFinite("an output weight", weight));
        Checks.require(
                outputWeights.stream().anyMatch(weight -> weight != 0), "at least one output weight must not be 0");
    }

    /** Makes the model whose output weights are all 1. */
    public Model(Space space, Activation activation, Data data) {
        this(space, activation, data, List.of(1.0));
    }

    /** Returns the model with these output weights in turn: (8, −8) puts half the neurons at each. */
    public Model withOutputWeights(double... weights) {
        return new Model(space, activation, data, Arrays.stream(weights).boxed().toList());
    }

    /** Returns whether every output weight is 1, so that f(x) = mean_i σ(w_i·x). */
    public boolean hasUnitOutputWeights() {
        return outputWeights.stream().allMatch(weight -> weight == 1);
    }

    /** Throws unless a network can have this width: each output weight must get an equal share of the neurons. */
    public void requireWidth(int width) {
        Checks.requireAtLeast("width", width, 1);
        Checks.require(
                width % outputWeights.size() == 0,
                width + " neurons cannot be shared equally among " + outputWeights.size() + " output weights; try "
                        + widthFrom(width));
    }

    /** Returns the least width that a network can have, from this one up. */
    public int widthFrom(int width) {
        return (int) Math.min(Integer.MAX_VALUE, (long) width + Math.floorMod(-width, outputWeights.size()));
    }

    public int dimension() {
        return data.dimension();
    }

    /** Returns whether D and H exist. They do not on samples if σ has a kink, as ReLU has. */
    public boolean hasHessians() {
        return activation.isSmooth() || data instanceof Teacher;
    }

    /** Returns so many neurons from the space's starting distribution. A wider draw begins with the narrower one. */
    public Matrix draw(int width, long seed) {
        Checks.requireAtLeast("width", width, 1);
        Random random = Draws.NEURONS.generator(seed);
        double scale = 1 / Math.sqrt(dimension());
        Matrix gaussian = Matrix.from(width, dimension(), (i, k) -> scale * random.nextGaussian());
        return Dynamics.toMatrix(space.points(gaussian.data(), dimension()));
    }

    /** Returns the loss and velocity as functions of the neurons, at the default tolerance. */
    public Dynamics dynamics() {
        return new Dynamics(this, TimeGrid.DEFAULT_TOLERANCE);
    }

    /** Throws unless each row is a neuron of this model. */
    void requireNeurons(Matrix neurons) {
        Checks.requireAtLeast("the number of neurons", neurons.rows(), 1);
        requireWidth(neurons.rows());
        Checks.require(
                neurons.columns() == dimension(),
                "the neurons have dimension " + neurons.columns() + ", and the data has " + dimension());
        for (int i = 0; i < neurons.rows(); i++) {
            double[] neuron = neurons.row(i);
            Optional<String> misfit = activation.isSmooth() || Vectors.norm(neuron) != 0
                    ? space.misfit(neuron)
                    : Optional.of("its length is 0, where " + activation + " has no gradient");
            if (misfit.isPresent()) {
                throw new IllegalArgumentException("neuron " + (i + 1) + " does not fit: " + misfit.get());
            }
        }
    }
}
