package meanfield.propagator.matrixfree;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import meanfield.core.Parallel;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.ode.Field;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;

/** The equation x′ = (D − H) x on one piece, or its adjoint y′ = −(D − H)ᵀ y, for vectors that stand in a row. */
final class PsiField implements Field {
    private final LinearSystem system;
    private final boolean adjoint;
    private final DoubleFunction<LinearOperator> h;
    private final Drift drift;

    PsiField(LinearSystem system, Piece piece, boolean adjoint) {
        this.system = system;
        this.adjoint = adjoint;
        if (system.isPiecewiseConstant()) {
            LinearOperator constant = system.h(piece.middle());
            List<BlockDiagonal> chunks = IntStream.range(0, system.drift().chunks())
                    .mapToObj(chunk -> system.drift().at(piece.middle(), chunk))
                    .toList();
            h = time -> constant;
            drift = (time, chunk) -> chunks.get(chunk);
        } else {
            h = time -> system.h(piece.inside(time));
            drift = (time, chunk) -> system.drift().at(piece.inside(time), chunk);
        }
    }

    @Override
    public void slope(double time, double[] state, double[] slope) {
        h.apply(time).apply(state, slope, state.length / system.size());
        if (!adjoint) {
            Vectors.scale(-1, slope);
        }
        addCheapChange(time, state, slope);
    }

    /** Adds the part of D, which costs little beside H, and in a wide network is most of the change. */
    @Override
    public void addCheapChange(double time, double[] move, double[] slope) {
        int size = system.size();
        int chunkSize = system.drift().blocksPerChunk() * system.blockSize();
        // Products can only be added, so the adjoint subtracts them between two changes of sign.
        if (adjoint) {
            Vectors.scale(-1, slope);
        }
        Parallel.forEach(
                system.drift().chunks(),
                50.0 * size * system.drift().coreSize(),
                chunk -> drift.at(time, chunk)
                        .addProducts(move, slope, move.length / size, chunk * chunkSize, size, adjoint));
        if (adjoint) {
            Vectors.scale(-1, slope);
        }
    }

    private interface Drift {
        BlockDiagonal at(double time, int chunk);
    }
}
