package meanfield.particles;

import java.util.Arrays;
import meanfield.core.Parallel;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Vectors;
import meanfield.core.ode.Trajectory;
import meanfield.particles.pair.Potential;

/**
 * Frames on the sphere in closed form. Each neuron ξ has a pole p, a signed axis whose opposite it stays far from. The
 * reflection Q = I − uuᵀ/q, with u = ξ + p and q = 1 + ξ·p, exchanges p and −ξ, so it takes the other axes to a frame.
 *
 * <p>These frames spin against parallel ones, by EᵀE′ = (ξνᵀ − νξᵀ)/q without the pole's row and column. Undoing that
 * costs little, where carrying parallel frames would take d² numbers a neuron at every time.
 */
final class SphereFrames implements Frames {
    private final Trajectory path;
    private final int dimension;
    private final int[] axes;
    private final double[] signs;

    SphereFrames(Trajectory path, int width, int dimension) {
        this.path = path;
        this.dimension = dimension;
        double[] lowest = path.stateAt(path.stepTimes()[0]);
        double[] highest = lowest.clone();
        for (double time : path.stepTimes()) {
            double[] state = path.stateAt(time);
            Arrays.setAll(lowest, k -> Math.min(lowest[k], state[k]));
            Arrays.setAll(highest, k -> Math.max(highest[k], state[k]));
        }
        axes = new int[width];
        signs = new double[width];
        for (int i = 0; i < width; i++) {
            double best = Double.NEGATIVE_INFINITY;
            for (int k = 0; k < dimension; k++) {
                double nearness = Math.max(lowest[i * dimension + k], -highest[i * dimension + k]);
                if (nearness > best) {
                    best = nearness;
                    axes[i] = k;
                    signs[i] = nearness == lowest[i * dimension + k] ? 1 : -1;
                }
            }
        }
    }

    @Override
    public int blockSize(int dimension) {
        return dimension - 1;
    }

    @Override
    public Points toTangents(Points neurons, double[] coordinates, int offset) {
        Points tangents = new Points(neurons.count(), dimension);
        for (int i = 0, from = offset; i < neurons.count(); i++, from += dimension - 1) {
            int at = tangents.offset(i);
            System.arraycopy(coordinates, from, tangents.data(), at, axes[i]);
            System.arraycopy(coordinates, from + axes[i], tangents.data(), at + axes[i] + 1, dimension - 1 - axes[i]);
            reflect(i, neurons.data(), at, tangents.data(), at);
        }
        return tangents;
    }

    @Override
    public void toCoordinates(Points neurons, Points vectors, double[] coordinates, int offset) {
        double[] reflected = new double[dimension];
        for (int i = 0; i < neurons.count(); i++) {
            System.arraycopy(vectors.data(), vectors.offset(i), reflected, 0, dimension);
            reflect(i, neurons.data(), neurons.offset(i), reflected, 0);
            dropPole(i, reflected, 0, coordinates, offset + i * (dimension - 1));
        }
    }

    /** The Hessian on the sphere is Q (∇²U − (ξ·∇U) I) Q without the pole's row and column. */
    @Override
    public double[][] toBlocks(int first, Points neurons, Points hessians, Potential potential) {
        Points gradients = new Points(neurons.count(), dimension);
        potential.addGradients(neurons, gradients);
        int triangle = dimension * (dimension - 1) / 2;
        double[][] chunks = new double[neurons.groups()][];
        Parallel.forEach(chunks.length, 40.0 * hessians.data().length, group -> {
            chunks[group] = new double[neurons.groupSize(group) * triangle];
            for (int k = 0; k < neurons.groupSize(group); k++) {
                int i = group * Tile.SIZE + k;
                toBlock(first + i, neurons, i, hessians, neurons.dot(i, gradients), chunks[group], k * triangle);
            }
        });
        return chunks;
    }

    /** With y = Au/q and z = y − u (u·y)/2q, the reflected matrix QAQ is A − uzᵀ − zuᵀ. */
    private void toBlock(int neuron, Points neurons, int index, Points hessians, double outward, double[] out, int at) {
        double[] lower = hessians.data();
        double[] u = Arrays.copyOfRange(neurons.data(), neurons.offset(index), neurons.offset(index) + dimension);
        u[axes[neuron]] += signs[neuron];
        double q = signs[neuron] * u[axes[neuron]];
        double[] z = new double[dimension];
        for (int i = 0, row = hessians.offset(index); i < dimension; row += i + 1, i++) {
            z[i] += Vectors.dot(lower, row, u, 0, i + 1) / q;
            Vectors.addScaled(u[i] / q, lower, row, z, 0, i);
        }
        Vectors.addScaled(-Vectors.dot(u, z) / (2 * q), u, z);
        int next = at;
        for (int i = 0, row = hessians.offset(index); i < dimension; row += i + 1, i++) {
            for (int j = 0; j <= i && i != axes[neuron]; j++) {
                if (j != axes[neuron]) {
                    out[next++] = lower[row + j] - u[i] * z[j] - z[i] * u[j] - (i == j ? outward : 0);
                }
            }
        }
    }

    @Override
    public void undoSpin(double time, int first, int count, double[] blocks) {
        double[] positions = path.stateAt(time, first * dimension, (first + count) * dimension);
        double[] velocities = path.slopeAt(time, first * dimension, (first + count) * dimension);
        int size = dimension - 1;
        double[] position = new double[size];
        double[] velocity = new double[size];
        for (int k = 0; k < count; k++) {
            int neuron = first + k;
            dropPole(neuron, positions, k * dimension, position, 0);
            dropPole(neuron, velocities, k * dimension, velocity, 0);
            Vectors.scale(1 / (1 + signs[neuron] * positions[k * dimension + axes[neuron]]), velocity);
            for (int i = 0, row = k * size * size; i < size; i++, row += size) {
                double speed = velocity[i];
                double place = position[i];
                for (int j = 0; j < size; j++) {
                    blocks[row + j] += speed * position[j] - place * velocity[j];
                }
            }
        }
    }

    private void reflect(int neuron, double[] neurons, int neuronAt, double[] vector, int at) {
        int axis = axes[neuron];
        double along = Vectors.dot(neurons, neuronAt, vector, at, dimension) + signs[neuron] * vector[at + axis];
        double factor = -along / (1 + signs[neuron] * neurons[neuronAt + axis]);
        Vectors.addScaled(factor, neurons, neuronAt, vector, at, dimension);
        vector[at + axis] += factor * signs[neuron];
    }

    private void dropPole(int neuron, double[] vector, int from, double[] out, int to) {
        System.arraycopy(vector, from, out, to, axes[neuron]);
        System.arraycopy(vector, from + axes[neuron] + 1, out, to + axes[neuron], dimension - 1 - axes[neuron]);
    }
}
