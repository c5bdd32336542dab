package meanfield.particles;

import java.util.stream.IntStream;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.particles.pair.Potential;

/** An orthonormal frame of the tangent space at each coupled neuron, at each time. */
interface Frames {
    /** The axes of R^d. */
    Frames AXES = new Frames() {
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
