package meanfield.propagator.lyapunov;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.Piece;

/**
 * The rate λ(Dᵢ) of each number of a gauge, from above, as a diagonal system without H. That is all that λ(D − R′) needs
 * of a D that commutes with R.
 */
record LocalRates(LinearSystem whole, Samples samples) implements LinearSystem {
    static final int LEAST_CELLS_IN_PIECE = 8;

    private static final int LEAST_CELLS = 32;

    /** By how much a straight line may miss ∫λ(Dᵢ) in one cell. */
    private static final double TOLERANCE = 0.012;

    /** Samples λ(Dᵢ), leaving out any entries of D between two numbers of the gauge. */
    static Samples sample(LinearSystem system, Piece interval, DoubleConsumer progress, Checkpoint checkpoint) {
        return sample(system, interval, false, progress, checkpoint);
    }

    /** Returns the rates, or refuses a D that does not commute with the gauge. */
    static LocalRates ofCommuting(LinearSystem system, Piece interval, DoubleConsumer progress, Checkpoint checkpoint) {
        return new LocalRates(system, sample(system, interval, true, progress, checkpoint));
    }

    static NotApplicableException notCommuting(double time) {
        return NotApplicableException.at(time, "D is not diagonal, and this bound needs it to commute with the gauge");
    }

    /** Returns the nodes at which the sampling of anything that depends on the system starts. */
    static List<Samples.Node> firstNodes(LinearSystem system, List<Piece> pieces, int leastInEach) {
        return Samples.evenNodes(pieces, Math.max(LEAST_CELLS, system.hints().leastParts()), leastInEach);
    }

    private static Samples sample(
            LinearSystem system, Piece interval, boolean commuting, DoubleConsumer progress, Checkpoint checkpoint) {
        Samples.Function rates = nodes -> nodes.stream()
                .map(node -> {
                    Splitting d = Splitting.of(system, node.inside());
                    if (commuting && d.links().isPresent()) {
                        throw notCommuting(node.time());
                    }
                    return d.local().topEigenvalueOfEach();
                })
                .toList();
        return Samples.of(
                rates,
                system.size() / system.hints().gaugeBlockSize(),
                firstNodes(system, Piece.between(system, interval.start(), interval.end()), LEAST_CELLS_IN_PIECE),
                TOLERANCE,
                progress,
                checkpoint);
    }

    @Override
    public int size() {
        return samples.value(0).length;
    }

    @Override
    public int blockSize() {
        return 1;
    }

    @Override
    public BlockDiagonal d(double time) {
        return BlockDiagonal.wrap(size(), 1, samples.fromAbove(time));
    }

    @Override
    public LinearOperator h(double time) {
        return BlockDiagonal.wrap(size(), 1, new double[size()]);
    }

    @Override
    public double nextBreak(double time) {
        return whole.nextBreak(time);
    }

    @Override
    public boolean isPiecewiseConstant() {
        return whole.isPiecewiseConstant();
    }

    @Override
    public OptionalDouble period() {
        return whole.period();
    }
}
