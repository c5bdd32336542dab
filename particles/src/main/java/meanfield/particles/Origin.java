package meanfield.particles;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.landscape.OutputWeights;
import meanfield.particles.pair.Potential;

/**
 * The origin of R^d as a resting place for ReLU neurons. Their speed does not fall with their length, so one that only
 * harms the fit gets there in finite time, and the velocity jumps. It then rests, just beside the origin, for as long as
 * both its own direction and the opposite one lead inward.
 */
final class Origin implements State {
    /** In tolerances of a typical length: enough that a step cannot pass over the ball unnoticed. */
    private static final double RADIUS = 30;

    private final OutputWeights outputWeights;

    /** The typical length of a neuron, or 0 if the origin attracts none. */
    private final double scale;

    private OptionalDouble firstVisit = OptionalDouble.empty();

    Origin(Dynamics dynamics, Matrix start) {
        outputWeights = dynamics.outputWeights();
        scale = attracts(dynamics.model()) ? Dynamics.typicalLength(start) : 0;
    }

    static boolean attracts(Model model) {
        return model.space() == Space.EUCLIDEAN && !model.activation().isSmooth() && model.hasHessians();
    }

    /** Returns about when a neuron first came to rest, if one has. */
    OptionalDouble firstVisit() {
        return firstVisit;
    }

    @Override
    public void transfer(Archive archive) {
        firstVisit = Arrays.stream(archive.array(firstVisit.stream().toArray())).findAny();
    }

    /** Sets to 0 the velocity of each neuron that rests, for steps of this tolerance. */
    void hold(double time, Points neurons, Potential potential, Points velocities, double tolerance) {
        double radius = Math.min(RADIUS * tolerance, 0.01) * scale;
        if (radius == 0) {
            return;
        }
        int[] arriving = IntStream.range(0, neurons.count())
                .filter(i -> neurons.length(i) < radius && neurons.dot(i, velocities) <= 0)
                .toArray();
        if (arriving.length == 0) {
            return;
        }
        int dimension = neurons.dimension();
        Matrix mirrored =
                Matrix.from(arriving.length, dimension, (k, j) -> -neurons.data()[neurons.offset(arriving[k]) + j]);
        Points opposite = Points.copyOf(mirrored.data(), 0, arriving.length, dimension);
        Points gradients = new Points(arriving.length, dimension);
        potential.addGradients(opposite, gradients);
        double[] shares = outputWeights.shares(1, neurons.count());
        for (int k = 0; k < arriving.length; k++) {
            if (shares[arriving[k]] * opposite.dot(k, gradients) <= 0) {
                Vectors.scale(0, velocities.data(), velocities.offset(arriving[k]), dimension);
                firstVisit = OptionalDouble.of(firstVisit.orElse(time));
            }
        }
    }
}
