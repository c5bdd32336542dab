package meanfield.propagator.volterra;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import meanfield.core.Parallel;
import meanfield.core.kernel.Vectors;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;
import meanfield.propagator.system.Drift;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;
import meanfield.propagator.volterra.Cells.Cell;
import org.jspecify.annotations.Nullable;

/** Carries vectors along cells: forward in time by J, and backward by its transpose. */
final class Carrier {
    final List<Cell> way;
    final Stepper stepper;
    private final Drift drift;
    private final int size;
    private final boolean transposed;
    private @Nullable Piece piece;

    Carrier(LinearSystem system, List<Cell> way, double[] vectors, Accuracy accuracy) {
        this.way = way;
        drift = system.drift();
        size = system.size();
        transposed = way.get(0).to() < way.get(0).from();
        stepper = new Stepper(Method.DORMAND_PRINCE, this::slope, way.get(0).from(), vectors, accuracy);
    }

    /** Returns whether the cell begins another piece, and if so moves to its start. */
    boolean enter(Cell cell) {
        if (cell.piece().equals(piece)) {
            return false;
        }
        stepper.advanceTo(cell.from());
        stepper.restart();
        piece = cell.piece();
        return true;
    }

    double[] reach(double time) {
        double end = way.get(way.size() - 1).to();
        Piece within = Objects.requireNonNull(piece);
        while (transposed ? stepper.time() > time : stepper.time() < time) {
            stepper.step(Math.max(within.start(), Math.min(within.end(), end)));
        }
        double[] state = new double[stepper.state().length];
        stepper.stateAt(time, state);
        return state;
    }

    private void slope(double time, double[] state, double[] slope) {
        double inside = Objects.requireNonNull(piece).inside(time);
        Arrays.fill(slope, 0);
        Parallel.forEach(
                drift.chunks(),
                20.0 * size * drift.coreSize(),
                chunk -> drift.at(inside, chunk)
                        .addProducts(
                                state,
                                slope,
                                state.length / size,
                                chunk * drift.blocksPerChunk() * drift.blockSize(),
                                size,
                                transposed));
        Vectors.scale(transposed ? -1 : 1, slope);
    }
}
