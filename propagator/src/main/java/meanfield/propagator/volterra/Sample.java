package meanfield.propagator.volterra;

import java.util.Arrays;
import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;
import org.jspecify.annotations.Nullable;

/** D and H at one time within a piece. All the times of a constant piece share one sample. */
final class Sample {
    /** The step of a difference quotient, as a part of the piece. */
    private static final double STEP = 2e-5;

    final double time;
    final BlockDiagonal d;
    final double dNorm;
    final Eigenbasis h;

    private final LinearSystem system;
    private final Piece piece;
    private volatile @Nullable Matrix slopeOnRange;

    Sample(LinearSystem system, Piece piece, double time, Eigenbasis h) {
        this.system = system;
        this.piece = piece;
        this.time = time;
        this.h = h;
        d = system.d(time);
        dNorm = norm(d);
    }

    static double norm(BlockDiagonal blocks) {
        return new Strip(Strip.stacked(blocks), blocks.blockSize()).blockNorm();
    }

    /** Returns the sample with at most so many eigenvalues of H kept. */
    Sample truncated(int rank) {
        return h.rank() <= rank ? this : new Sample(system, piece, time, h.above(h.value(rank)));
    }

    /** Returns D with the spin of the frames added. */
    BlockDiagonal drift() {
        return system.drift().at(time);
    }

    /** Returns H times these columns. */
    Matrix hTimes(Matrix columns) {
        return hTimes(time, columns);
    }

    /** Returns H′U as seen from frames that do not spin: (H′ − ΩH + HΩ) U, where Ω is the drift less D. */
    Matrix hSlopeOnRange() {
        Matrix known = slopeOnRange;
        if (known == null) {
            known = slopeWithoutSpin();
            slopeOnRange = known;
        }
        return known;
    }

    private Matrix slopeWithoutSpin() {
        Matrix range = h.basis();
        Matrix slope = plainSlope(range);
        double[] spin = drift().data().clone();
        if (Arrays.equals(spin, d.data())) {
            return slope;
        }
        Vectors.addScaled(-1, d.data(), spin);
        BlockDiagonal omega = BlockDiagonal.wrap(d.count(), d.blockSize(), spin);
        return slope.minus(Strip.product(omega, h.basisTimes(value -> value)))
                .plus(hTimes(Strip.product(omega, range)));
    }

    /** Returns whether H differs from that of another sample by more than rounding, in any of its own directions. */
    boolean hDiffersFrom(Sample other) {
        if (h.rank() != other.h.rank()) {
            return true;
        }
        Matrix change = hTimes(h.basis()).minus(other.hTimes(h.basis())).transpose();
        return IntStream.range(0, h.rank())
                .anyMatch(k -> Vectors.largest(change.row(k)) > 1e-9 * h.value(k) + 1e-14 * h.value(0));
    }

    /** Differentiates the parabola through three times on the side that has room. That is exact for a straight line. */
    private Matrix plainSlope(Matrix range) {
        double step = Math.copySign(Math.max(STEP * piece.length(), 4 * Math.ulp(time)), piece.middle() - time);
        double near = piece.inside(time + step) - time;
        double far = piece.inside(time + 2 * step) - time;
        if (system.isPiecewiseConstant() || near == 0 || near == far) {
            return range.times(0);
        }
        Matrix here = hTimes(range);
        return hTimes(time + near, range)
                .minus(here)
                .times(far / (far - near) / near)
                .plusTimes(-near / (far - near) / far, hTimes(time + far, range).minus(here));
    }

    /** Returns H at another time of the piece, times these columns. */
    Matrix hTimes(double at, Matrix columns) {
        if (columns.columns() == 0) {
            return columns;
        }
        LinearOperator operator = system.h(at);
        double[] images = new double[columns.data().length];
        operator.apply(columns.transpose().data(), images, columns.columns());
        return Matrix.wrap(columns.columns(), columns.rows(), images).transpose();
    }
}
