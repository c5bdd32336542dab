package meanfield.particles;

import java.util.List;
import java.util.Objects;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.SymmetricOperator;
import meanfield.core.ode.Stepper;
import meanfield.particles.pair.Potential;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.matrixfree.Accuracies;
import meanfield.propagator.matrixfree.NormSweep;
import meanfield.propagator.system.Drift;
import meanfield.propagator.system.Interaction;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.SolverHints;
import org.jspecify.annotations.Nullable;

/**
 * The system Δ′ = (D_t − H_t) Δ + ε_t that the gaps between a network and its coupled neurons obey to first order. D_t
 * has one block a neuron, a_i times the Hessian of the limit's potential there, and
 * H_t(i, j) = a_i a_j ∇_w∇_v K(ξ_i, ξ_j)/m, where the a_i are the output weights.
 *
 * <p>A vector of the system has the coordinates of each neuron's tangent vector in an orthonormal frame: d − 1 on the
 * sphere, d in R^d. {@link #toTangents} and {@link #toCoordinates} convert to and from vectors of R^d.
 */
public final class Linearisation implements LinearSystem {
    private final Dynamics dynamics;
    private final MeanField meanField;
    private final TimeGrid grid;
    private final int width;
    private final int dimension;
    private final Track track;
    private final Frames frames;
    private final TimeTable hessians;
    private @Nullable Linearisation compressed;

    Linearisation(Dynamics dynamics, Matrix start, MeanField meanField, TimeGrid grid, Progress progress) {
        dynamics.requireHessians();
        this.dynamics = dynamics;
        this.meanField = meanField;
        this.grid = grid;
        width = start.rows();
        dimension = start.columns();
        track = meanField.follow(dynamics, start, grid, progress.checkpoint());
        frames = track.frames();
        Memory.require(
                leastBytes(dynamics.model(), width, coreSize(), Parallel.threads()) + meanField.bytes(),
                "the propagator of " + width + " neurons in dimension " + dimension);
        // How far the table reaches shows in the last bits, so it must not depend on how many threads were asked for,
        // and a resumed run keeps the room that the first one had.
        int cores = Runtime.getRuntime().availableProcessors();
        double reserved = leastBytes(dynamics.model(), width, coreSize(), cores)
                + meanField.bytes()
                + track.path().bytes();
        double room = progress.checkpoint().rememberNumber("room", inside -> 0.85 * Memory.limit() - reserved);
        hessians = new TimeTable(
                this::hessians,
                drift().chunks(),
                track.path().stepTimes(),
                Accuracies.ofSolves(grid.tolerance()),
                room,
                time -> progress.report("hessians", grid.fraction(time)),
                progress.checkpoint());
    }

    private Linearisation(Linearisation whole, Frames frames) {
        dynamics = whole.dynamics;
        meanField = whole.meanField;
        grid = whole.grid;
        width = whole.width;
        dimension = whole.dimension;
        track = whole.track;
        hessians = whole.hessians;
        this.frames = frames;
    }

    /** Returns the memory that the norm of Ψ takes at least, where the blocks of D have cores of this size. */
    static double leastBytes(Model model, int width, int coreSize, int threads) {
        int whole = model.space().tangentDimension(model.dimension());
        double size = (double) width * Math.min(whole, width + (double) coreSize);
        double blockStates = (Stepper.STATES_HELD + 3.0) * Math.min(width, threads * Tile.SIZE);
        return NormSweep.leastBytes(size, coreSize) + blockStates * coreSize * coreSize * Double.BYTES;
    }

    /** Returns the coupled neurons, one a row. */
    public Matrix neurons(double time) {
        return Dynamics.toMatrix(frames.toNeurons(points(time)));
    }

    /** Returns the vectors of R^d, one neuron a row, that have these coordinates at this time. */
    public Matrix toTangents(double time, double[] coordinates) {
        Checks.requireSize("the vector", coordinates.length, size());
        return Dynamics.toMatrix(frames.toTangents(points(time), coordinates, 0));
    }

    /** Returns the coordinates of the tangent parts of these vectors, one neuron a row. */
    public double[] toCoordinates(double time, Matrix vectors) {
        Checks.requireSize("each column", vectors.rows(), width);
        Checks.requireSize("each row", vectors.columns(), dimension);
        return coordinates(points(time), Space.EUCLIDEAN.points(vectors.data(), dimension));
    }

    /** Returns ε_t: the velocity of the coupled neurons in their own field, less that in the limit's. */
    public double[] forcing(double time) {
        Points states = points(time);
        Points neurons = frames.toNeurons(states);
        Points velocities = dynamics.velocity(neurons, dynamics.landscape().potential(neurons));
        Vectors.addScaled(
                -1, dynamics.velocity(neurons, meanField.potential(time)).data(), velocities.data());
        return coordinates(states, velocities);
    }

    @Override
    public int size() {
        return width * blockSize();
    }

    @Override
    public int blockSize() {
        return frames.blockSize(track.dimension());
    }

    @Override
    public Drift drift() {
        return new Drift(width, blockSize(), coreSize(), Tile.SIZE, this::drift);
    }

    @Override
    public SolverHints hints() {
        return SolverHints.of(this).withCompressed(this::compressed);
    }

    private int coreSize() {
        return frames.coreSize(track.dimension());
    }

    /** Along the exact limit, m neurons need no more than m + 1 dimensions beside the teacher's span. */
    private synchronized LinearSystem compressed() {
        if (compressed == null) {
            Frames smaller = frames.compressed();
            compressed = smaller.equals(frames) ? this : new Linearisation(this, smaller);
        }
        return compressed;
    }

    @Override
    public BlockDiagonal d(double time) {
        requireDefinedOn(time, time);
        int area = coreSize() * coreSize();
        double[] blocks = Memory.doubles((double) width * area, "D");
        Parallel.forEach(
                drift().chunks(),
                20.0 * blocks.length,
                chunk -> unpack(hessians.at(time, chunk), blocks, chunk * Tile.SIZE * area));
        return BlockDiagonal.wrap(width, coreSize(), blocks).withTail(blockSize() - coreSize());
    }

    private BlockDiagonal drift(double time, int chunk) {
        int first = chunk * Tile.SIZE;
        int count = Math.min(Tile.SIZE, width - first);
        double[] blocks = new double[count * coreSize() * coreSize()];
        unpack(hessians.at(time, chunk), blocks, 0);
        frames.undoSpin(time, first, count, blocks);
        return BlockDiagonal.wrap(count, coreSize(), blocks).withTail(blockSize() - coreSize());
    }

    /** Returns the core of one neuron's block of {@link #drift}, so that the core of its J solves J′ = A J. */
    public Matrix driftOf(int neuron, double time) {
        requireDefinedOn(time, time);
        int chunk = Objects.checkIndex(neuron, width) / Tile.SIZE;
        int count = Math.min(Tile.SIZE, width - chunk * Tile.SIZE);
        double[] triangle = hessians.part(time, chunk, neuron % Tile.SIZE, count);
        int size = (int) Math.sqrt(2.0 * triangle.length);
        double[] block = new double[size * size];
        unpack(triangle, block, 0);
        frames.undoSpin(time, neuron, 1, block);
        return Matrix.wrap(size, size, block);
    }

    @Override
    public LinearOperator h(double time) {
        Points states = points(time);
        Points neurons = frames.toNeurons(states);
        LinearOperator operator = SymmetricOperator.of(size(), (vectors, images, count) -> {
            Points[] fields = new Points[count];
            double work = 40.0 * count * size();
            Parallel.forEach(count, work, k -> fields[k] = frames.toTangents(states, vectors, k * size()));
            List<Points> sums = dynamics.landscape().crossHessian(neurons, List.of(fields));
            Parallel.forEach(count, work, k -> frames.toCoordinates(states, sums.get(k), images, k * size()));
            Vectors.scale(1.0 / width, images, 0, count * size());
        });
        return Interaction.of(
                operator,
                () -> Features.of(dynamics.model(), neurons.dimension())
                        .filter(features -> features.count() < size())
                        .map(features -> factor(states, features.gradients(neurons))));
    }

    /** Returns the matrix whose columns are the coordinates of these fields, times a_i/√m at neuron i. */
    private Matrix factor(Points states, List<Points> fields) {
        double[] columns = Memory.doubles((double) fields.size() * size(), "the factor of H");
        Parallel.forEach(
                fields.size(),
                40.0 * columns.length,
                k -> frames.toCoordinates(states, dynamics.outputWeights().times(fields.get(k)), columns, k * size()));
        Vectors.scale(1 / Math.sqrt(width), columns);
        return Matrix.wrap(fields.size(), size(), columns).transpose();
    }

    @Override
    public void requireDefinedOn(double start, double end) {
        if (!(start >= grid.start() && end <= grid.end())) {
            throw new IllegalArgumentException("the network was run from t = " + grid.start() + " to " + grid.end()
                    + ", so it has no linearisation at t = " + (start < grid.start() ? start : end));
        }
    }

    private Points points(double time) {
        return states(time, 0, width);
    }

    private Points states(double time, int first, int last) {
        int length = track.dimension();
        return dynamics.model().space().points(track.path().stateAt(time, first * length, last * length), length);
    }

    private double[] coordinates(Points neurons, Points vectors) {
        double[] coordinates = new double[size()];
        frames.toCoordinates(neurons, vectors, coordinates, 0);
        return coordinates;
    }

    /** Returns the blocks of D for a range of chunks, as lower triangles in the frames. */
    private double[][] hessians(double time, int fromChunk, int toChunk) {
        int first = fromChunk * Tile.SIZE;
        int last = Math.min(width, toChunk * Tile.SIZE);
        Points neurons = states(time, first, last);
        Potential potential = track.potential().apply(time);
        Points ambient = new Points(last - first, track.dimension() * (track.dimension() + 1) / 2);
        potential.addHessians(neurons, ambient);
        double[][] chunks = frames.toBlocks(first, neurons, ambient, potential);
        for (int k = 0; k < chunks.length; k++) {
            dynamics.outputWeights().scale(first + k * Tile.SIZE, chunks[k], coreSize() * (coreSize() + 1) / 2);
        }
        return chunks;
    }

    private void unpack(double[] triangles, double[] blocks, int offset) {
        int size = coreSize();
        for (int from = 0, start = offset; from < triangles.length; start += size * size) {
            for (int i = 0; i < size; from += ++i) {
                for (int j = 0; j <= i; j++) {
                    blocks[start + i * size + j] = triangles[from + j];
                    blocks[start + j * size + i] = triangles[from + j];
                }
            }
        }
    }
}
