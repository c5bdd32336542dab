package meanfield.propagator.matrixfree;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.Memory;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Scaled;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;

/** J from one start, moved forward on request. Each chunk of blocks takes its own steps, on any free thread. */
public final class BlockFlow implements State {
    /** So many run between two chances of a checkpoint. Fewer would leave threads waiting for the last. */
    private static final int CHUNKS_PER_THREAD = 16;

    private final LinearSystem system;
    private final double tolerance;
    private final int coreSize;
    private final int count;

    /** Rows are padded to a multiple of this, so that products run on whole vectors. */
    private final int width;

    private final double[] current;
    private final double[] logScales;
    private double time;

    public BlockFlow(LinearSystem system, double start, double tolerance) {
        this.system = system;
        this.tolerance = tolerance;
        time = start;
        coreSize = system.drift().coreSize();
        count = system.size() / system.blockSize();
        width = coreSize < 3 ? coreSize : (coreSize + 3) / 4 * 4;
        current = Memory.doubles((double) count * coreSize * width, "J");
        logScales = new double[count];
        for (int row = 0; row < count * coreSize; row++) {
            current[row * width + row % coreSize] = 1;
        }
    }

    /** Moves to the last of these rising times, and returns J at each. */
    public List<Snapshot> sample(double... times) {
        return sample(times, Checkpoint.NONE);
    }

    public List<Snapshot> sample(double[] times, Checkpoint checkpoint) {
        double[][] blocks = new double[times.length][count * coreSize * coreSize];
        double[][] scales = new double[times.length][count];
        double[] largest = new double[times.length];
        State state = and(State.of(blocks)).and(State.of(scales)).and(State.of(largest));
        checkpoint.inRanges("J", system.drift().chunks(), CHUNKS_PER_THREAD * Parallel.threads(), state, (from, to) -> {
            Parallel.forEach(to - from, Double.MAX_VALUE, k -> advance(from + k, times, blocks, scales));
            if (to == system.drift().chunks()) {
                time = times[times.length - 1];
                Arrays.setAll(largest, k -> toCommonScale(blocks[k], scales[k]));
            }
        });
        return IntStream.range(0, times.length)
                .mapToObj(k -> new Snapshot(
                        BlockDiagonal.wrap(count, coreSize, blocks[k]).withTail(system.blockSize() - coreSize),
                        largest[k]))
                .toList();
    }

    @Override
    public void transfer(Archive archive) {
        archive.fill(current, logScales);
        time = archive.number(time);
    }

    private void advance(int chunk, double[] times, double[][] blocks, double[][] scales) {
        int first = chunk * system.drift().blocksPerChunk();
        int last = Math.min(count, first + system.drift().blocksPerChunk());
        int area = coreSize * width;
        double[] state = Arrays.copyOfRange(current, first * area, last * area);
        March march = new March(
                Method.DORMAND_PRINCE,
                system,
                piece -> field(piece, chunk),
                time,
                state,
                Accuracy.relative(tolerance, area));
        march.sample(times, (index, sample) -> {
            for (int row = first * coreSize; row < last * coreSize; row++) {
                System.arraycopy(sample, row * width - first * area, blocks[index], row * coreSize, coreSize);
            }
            for (int block = first; block < last; block++) {
                scales[index][block] = logScales[block] + march.logScale(block - first);
            }
            System.arraycopy(sample, 0, current, first * area, sample.length);
        });
        System.arraycopy(scales[times.length - 1], first, logScales, first, last - first);
    }

    private Field field(Piece piece, int chunk) {
        if (system.isPiecewiseConstant()) {
            BlockDiagonal drift = system.drift().at(piece.middle(), chunk).cores();
            return (at, state, slope) -> drift.multiply(state, width, slope);
        }
        return (at, state, slope) ->
                system.drift().at(piece.inside(at), chunk).cores().multiply(state, width, slope);
    }

    /** Returns the logarithm of that scale. */
    private double toCommonScale(double[] blocks, double[] scales) {
        double largest = Arrays.stream(scales).max().orElseThrow();
        int area = coreSize * coreSize;
        for (int block = 0; block < count; block++) {
            Vectors.scale(StrictMath.exp(scales[block] - largest), blocks, block * area, area);
        }
        return largest;
    }

    /** J at one time, as e^logScale times the blocks. */
    public record Snapshot(BlockDiagonal blocks, double logScale) {
        public LinearOperator operator() {
            return new Scaled(blocks, logScale);
        }
    }
}
