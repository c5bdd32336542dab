package meanfield.particles;

import java.util.Optional;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;

/** Where neurons live. */
public enum Space {
    /** The unit sphere of R^d. The flow is projected onto it, and neurons are drawn uniformly. */
    SPHERE,
    /** All of R^d. Neurons are drawn from N(0, I/d). */
    EUCLIDEAN;

    private static final double LENGTH_SLACK = 1e-4;

    /** Says why these numbers are no neuron of this space, if they are not. */
    public Optional<String> misfit(double[] neuron) {
        double length = Vectors.norm(neuron);
        if (!Double.isFinite(length)) {
            return Optional.of("its length is " + length);
        }
        if (this == SPHERE && Math.abs(length - 1) > LENGTH_SLACK) {
            return Optional.of("its length is " + (float) length + ", and on the sphere it must be 1 to within 1e-4");
        }
        return Optional.empty();
    }

    /** Returns the dimension of a tangent space. */
    int tangentDimension(int dimension) {
        return this == SPHERE ? dimension - 1 : dimension;
    }

    /** Lays out neurons that stand one after another. On the sphere they are scaled to length 1, which steps only nearly keep. */
    Points points(double[] neurons, int dimension) {
        Points points = Points.copyOf(neurons, 0, neurons.length / dimension, dimension);
        if (this == SPHERE) {
            points.forEach(i -> Vectors.scale(1 / points.length(i), points.data(), points.offset(i), dimension));
        }
        return points;
    }

    /** Keeps of each vector the part that is tangent at its neuron. */
    void project(Points neurons, Points vectors) {
        if (this == SPHERE) {
            neurons.forEach(i -> vectors.addScaled(i, -neurons.dot(i, vectors), neurons));
        }
    }
}
