package meanfield.propagator.dense;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Memory;
import meanfield.core.NumericalException;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.PreciseMatrix;
import meanfield.core.linear.WideMatrix;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;

/**
 * J or Ψ as a dense matrix.
 *
 * <p>Growth that is later undone, or a slow rate mixed with a very fast one, can leave a product with nothing but
 * rounding. So a stored system is solved twice, the second time with its matrices and steps disturbed as rounding
 * would. If the norms differ, a small system of constant pieces is solved in as many digits as it takes, and any other
 * is refused.
 */
public final class DenseSolver {
    private static final double ROUNDING = 4 * Math.ulp(1.0);

    /**
     * Up to this ‖A‖ · time, a small system takes explicit steps. They cost more than implicit ones, but follow every
     * direction to the tolerance, however far it falls behind.
     */
    private static final double EXPLICIT_EFFORT = 2e4;

    private static final int FEWEST_BITS = 128;
    private static final int MOST_BITS = 1 << 15;

    /** The limit on size³ · pieces · bits² for solving in more digits, about a minute's work. */
    private static final double MOST_PRECISE_WORK = 1e12;

    private final LinearSystem system;
    private final boolean interacting;
    private final double tolerance;

    private DenseSolver(LinearSystem system, boolean interacting, double tolerance) {
        Memory.require(40.0 * Double.BYTES * system.size() * system.size(), "a dense system of size " + system.size());
        this.system = system;
        this.interacting = interacting;
        this.tolerance = tolerance;
    }

    public static DenseSolver ofJ(LinearSystem system, double tolerance) {
        return new DenseSolver(system, false, tolerance);
    }

    public static DenseSolver ofPsi(LinearSystem system, double tolerance) {
        return new DenseSolver(system, true, tolerance);
    }

    public LinearOperator between(double from, double to) {
        return reliably(
                transitions -> transitions.between(from, to).toWide(), wide -> new double[] {wide.logNorm()}, from, to);
    }

    /** Returns, for each of the first so many times, the log norms from it to itself and every later time. */
    public double[][] logNorms(double[] times, int starts, DoubleConsumer progress, Checkpoint checkpoint) {
        double[] furthest = {0};
        DoubleConsumer forward = fraction -> {
            furthest[0] = Math.max(furthest[0], fraction);
            progress.accept(furthest[0]);
        };
        return reliably(
                transitions -> transitions.logNorms(times, starts, forward, checkpoint),
                rows -> Stream.of(rows).flatMapToDouble(Arrays::stream).toArray(),
                times[0],
                times[times.length - 1]);
    }

    private <R> R reliably(Function<Transitions<?>, R> job, Function<R, double[]> logNorms, double from, double to) {
        double span = Math.min(to - from, system.period().orElse(to - from));
        List<Piece> pieces = Piece.between(system, from, from + span);
        boolean constant = pieces.stream().allMatch(system.hints()::isConstantOn);
        // Exponentials are exact but for rounding. Steps add up errors of the size of the tolerance.
        double allowed = constant ? Math.max(tolerance, 1e-11) : Math.max(100 * tolerance, 1e-6);
        R result = job.apply(inDoubles(0, tolerance, EXPLICIT_EFFORT, span));
        if (!system.isStored()) {
            return result;
        }
        R twin = job.apply(inDoubles(ROUNDING, tolerance / 3, EXPLICIT_EFFORT, span));
        if (agree(logNorms.apply(result), logNorms.apply(twin), allowed)) {
            return result;
        }
        if (constant) {
            double work = Math.pow(system.size(), 3) * (pieces.size() + 10);
            for (int bits = FEWEST_BITS; bits <= MOST_BITS && work * bits * bits <= MOST_PRECISE_WORK; bits *= 2) {
                R finer = job.apply(inBits(bits));
                if (bits > FEWEST_BITS && agree(logNorms.apply(result), logNorms.apply(finer), allowed)) {
                    return finer;
                }
                result = finer;
            }
        } else {
            result = job.apply(inDoubles(0, 1e-13, 10 * EXPLICIT_EFFORT, span));
            twin = job.apply(inDoubles(ROUNDING, 1e-12, 10 * EXPLICIT_EFFORT, span));
            if (agree(logNorms.apply(result), logNorms.apply(twin), Math.max(Math.sqrt(tolerance), 1e-5))) {
                return result;
            }
        }
        throw new NumericalException("the system is too ill-conditioned between t = " + from + " and " + to + ": a"
                + " rounding error changes the norm of " + (interacting ? "Ψ" : "J") + ". Growth that is later undone"
                + " does this, and so do very fast rates mixed with slow ones; shorten the interval");
    }

    private static boolean agree(double[] first, double[] second, double allowed) {
        return IntStream.range(0, first.length)
                .allMatch(k -> Double.isFinite(first[k])
                        && Math.abs(first[k] - second[k]) <= allowed * (1 + Math.abs(first[k])));
    }

    private Transitions<WideMatrix> inDoubles(double disturbance, double stepTolerance, double effort, double span) {
        double stiffRate = effort / (1 + system.size() * (system.size() / 64.0)) / span;
        return new Transitions<>(system, WideMatrix.identity(system.size()), piece -> {
            DoubleFunction<Matrix> generator = time -> {
                Matrix exact = interacting ? drift(time).minus(system.h(time).toMatrix()) : drift(time);
                return disturbance == 0 ? exact : disturbed(exact, disturbance, piece);
            };
            if (system.hints().isConstantOn(piece)) {
                return WideMatrix.exp(generator.apply(piece.middle()).times(piece.length()));
            }
            return piece.cut(span / system.hints().leastParts()).stream()
                    .map(part -> SmoothPiece.transition(
                            time -> generator.apply(piece.inside(time)), part, stepTolerance, stiffRate))
                    .reduce((earlier, later) -> later.times(earlier))
                    .orElseThrow();
        });
    }

    private Transitions<PreciseMatrix> inBits(int bits) {
        return new Transitions<>(system, PreciseMatrix.identity(system.size(), bits), piece -> {
            Matrix d = drift(piece.middle());
            Matrix h = interacting ? system.h(piece.middle()).toMatrix() : d.times(0);
            return PreciseMatrix.exp(d, h, piece.start(), piece.end(), bits);
        });
    }

    private Matrix drift(double time) {
        double[] blocks = new double[system.size() * system.blockSize()];
        for (int chunk = 0, at = 0; at < blocks.length; chunk++) {
            double[] part = system.drift().at(time, chunk).data();
            System.arraycopy(part, 0, blocks, at, part.length);
            at += part.length;
        }
        return BlockDiagonal.wrap(system.size() / system.blockSize(), system.blockSize(), blocks)
                .toMatrix();
    }

    private static Matrix disturbed(Matrix matrix, double disturbance, Piece piece) {
        SplittableRandom random = new SplittableRandom(Double.doubleToLongBits(piece.start()));
        return Matrix.from(
                matrix.rows(),
                matrix.columns(),
                (i, j) -> matrix.get(i, j) * (1 + disturbance * random.nextDouble(-1, 1)));
    }
}
