package meanfield.particles;

import java.util.stream.IntStream;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.particles.pair.Potential;

/**
 * An orthonormal frame of the tangent space at each coupled neuron, at each time. Methods take the neurons as the states
 * of a {@link Track}.
 */
interface Frames {
    /** The axes of R^d. */
    Frames AXES = new Frames() {
        @Override
        public int blockSize(int dimension) {
            return dimension;
        }

        @Override
        public Points toTangents(Points neurons, double[] coordinates, int offset) {
            return Points.copyOf(coordinates, offset, neurons.count(), neurons.dimension());
        }

        @Override
        public void toCoordinates(Points neurons, Points vectors, double[] coordinates, int offset) {
            vectors.copyTo(coordinates, offset);
        }

        @Override
        public double[][] toBlocks(int first, Points neurons, Points hessians, Potential potential) {
            return IntStream.range(0, hessians.groups())
                    .mapToObj(group -> hessians.slice(group * Tile.SIZE, group * Tile.SIZE + hessians.groupSize(group)))
                    .map(chunk -> Dynamics.toMatrix(chunk).data())
                    .toArray(double[][]::new);
        }

        @Override
        public void undoSpin(double time, int first, int count, double[] blocks) {}
    };

    /** Returns the number of coordinates of one neuron, whose state has this length. */
    int blockSize(int dimension);

    /** Returns the size of the blocks that {@link #toBlocks} gives. Their last entry holds for any further coordinates. */
    default int coreSize(int dimension) {
        return blockSize(dimension);
    }

    /** Returns frames for a smaller copy of the neurons in which J and Ψ have the same norms, or these. */
    default Frames compressed() {
        return this;
    }

    default Points toNeurons(Points states) {
        return states;
    }

    Points toTangents(Points neurons, double[] coordinates, int offset);

    /** Writes the coordinates of each vector's tangent part. */
    void toCoordinates(Points neurons, Points vectors, double[] coordinates, int offset);

    /**
     * Turns the potential's Hessians in R^d, at the neurons from number {@code first} on, into those within the space.
     * Returns their lower triangles, one array for each group of neurons.
     */
    double[][] toBlocks(int first, Points neurons, Points hessians, Potential potential);

    /** Adds −EᵀE′ to the square block of each of these neurons, where the columns of E are its frame. */
    void undoSpin(double time, int first, int count, double[] blocks);
}
