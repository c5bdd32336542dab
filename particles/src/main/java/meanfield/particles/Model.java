package meanfield.particles;

import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import meanfield.core.Checks;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;

/** A learning problem, at any width: where the neurons live, their activation, and the data. */
public record Model(Space space, Activation activation, Data data) {
    public Model {
        Checks.require(
                space != Space.SPHERE || data.dimension() >= 2,
                "on the sphere the dimension must be at least 2; in dimension 1 use the euclidean space");
    }

    public int dimension() {
        return data.dimension();
    }

    /** Returns whether D and H exist. They do not for ReLU on samples, whose velocity jumps. */
    public boolean hasHessians() {
        return activation.isSmooth() || data instanceof Teacher;
    }

    /** Returns so many neurons from the space's starting distribution. A wider draw begins with the narrower one. */
    public Matrix draw(int width, long seed) {
        Checks.requireAtLeast("width", width, 1);
        // Mixing the seed keeps neighbouring seeds from giving alike first numbers.
        Random random = new Random(new SplittableRandom(seed).nextLong());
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
