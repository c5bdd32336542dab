package meanfield.propagator.system;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;

/**
 * A system x′ = (D_t − H_t) x, with the structure that solvers and bounds can use. D_t is block diagonal and need not
 * be symmetric; H_t is symmetric and positive semidefinite. Methods may be called from several threads at once.
 */
public interface LinearSystem {
    /** Returns the number of unknowns. */
    int size();

    /** Returns the size of the blocks of D. */
    int blockSize();

    /** Returns how much of each block of D is its core. The rest is a {@link BlockDiagonal#withTail tail}. */
    default int coreSize() {
        return blockSize();
    }

    BlockDiagonal d(double time);

    LinearOperator h(double time);

    /**
     * Returns a matrix F with few columns and H_t = F Fᵀ, if one is known at all times. The columns need be neither
     * orthogonal nor independent. Bounds then work in the rank of H, and never form H itself.
     */
    default Optional<Matrix> hFactor(double time) {
        return Optional.empty();
    }

    /** Returns how many consecutive unknowns share one number of a diagonal gauge: one, or all those of a neuron. */
    default int gaugeBlockSize() {
        return isStored() ? 1 : blockSize();
    }

    /**
     * Returns whether D_t and H_t are small or stiff enough to be handled as dense matrices. If not, they are only ever
     * applied to vectors, by explicit steps.
     */
    boolean isStored();

    /**
     * Returns a system that may be smaller and whose J and Ψ have the same norms, as when this one holds many copies of one
     * part. Norms and bounds are taken of it.
     */
    default LinearSystem compressed() {
        return this;
    }

    /** Returns the first time after this one at which D or H jumps or has a kink, or infinity. */
    default double nextBreak(double time) {
        return Double.POSITIVE_INFINITY;
    }

    /** Returns whether D and H are constant between breaks. */
    default boolean isPiecewiseConstant() {
        return false;
    }

    /** Returns whether D and H are constant on one piece. */
    default boolean isConstantOn(Piece piece) {
        return isPiecewiseConstant();
    }

    /**
     * Returns into how many parts a solver must at least cut the interval that it is given. Adaptive steps find what
     * they sample, so a system that may be quiet and then change without a break asks for many.
     */
    default int leastParts() {
        return 1;
    }

    /** Returns the period, if D and H repeat at all times. */
    default OptionalDouble period() {
        return OptionalDouble.empty();
    }

    /** Throws {@link IllegalArgumentException} unless the system is defined on the whole interval. */
    default void requireDefinedOn(double start, double end) {}

    /** Returns how many blocks of D make a chunk, which is what one thread works on at a time. */
    default int blocksPerChunk() {
        return size() / blockSize();
    }

    default int chunks() {
        return (size() / blockSize() + blocksPerChunk() - 1) / blocksPerChunk();
    }

    /** Returns all the chunks of {@link #drift(double, int)} together. */
    default BlockDiagonal drift(double time) {
        double[] blocks = IntStream.range(0, chunks())
                .mapToObj(chunk -> drift(time, chunk).data())
                .flatMapToDouble(Arrays::stream)
                .toArray();
        return BlockDiagonal.wrap(size() / blockSize(), blockSize(), blocks);
    }

    /**
     * Returns one chunk of the matrix A in J′ = A J. That is D, unless the coordinates refer to orthonormal frames that
     * spin, as those of tangent spaces can; then it is D plus an antisymmetric term that undoes the spin.
     */
    default BlockDiagonal drift(double time, int chunk) {
        BlockDiagonal d = d(time);
        return d.slice(chunk * blocksPerChunk(), Math.min(d.count(), (chunk + 1) * blocksPerChunk()));
    }
}
