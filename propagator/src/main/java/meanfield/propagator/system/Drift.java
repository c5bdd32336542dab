package meanfield.propagator.system;

import java.util.Arrays;
import java.util.stream.IntStream;
import meanfield.core.linear.BlockDiagonal;

/**
 * The matrix A in J′ = A J, cut into chunks of blocks on which threads work apart. A is D, unless the coordinates refer
 * to orthonormal frames that spin, as those of tangent spaces can; then it is D plus an antisymmetric term that undoes
 * the spin.
 *
 * @param coreSize how much of each block is its core; the rest is a {@link BlockDiagonal#withTail tail}
 */
public record Drift(int blocks, int blockSize, int coreSize, int blocksPerChunk, Chunks source) {
    /** Returns the system's D, as one chunk. */
    static Drift of(LinearSystem system) {
        int blocks = system.size() / system.blockSize();
        return new Drift(blocks, system.blockSize(), system.blockSize(), blocks, (time, chunk) -> system.d(time));
    }

    public int chunks() {
        return (blocks + blocksPerChunk - 1) / blocksPerChunk;
    }

    public BlockDiagonal at(double time, int chunk) {
        return source.at(time, chunk);
    }

    /** Returns all the chunks together. */
    public BlockDiagonal at(double time) {
        if (chunks() == 1) {
            return at(time, 0);
        }
        double[] cores = IntStream.range(0, chunks())
                .mapToObj(chunk -> at(time, chunk).cores().data())
                .flatMapToDouble(Arrays::stream)
                .toArray();
        return BlockDiagonal.wrap(blocks, coreSize, cores).withTail(blockSize - coreSize);
    }

    /** Gives one chunk at one time. */
    @FunctionalInterface
    public interface Chunks {
        BlockDiagonal at(double time, int chunk);
    }
}
