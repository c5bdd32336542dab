package meanfield.propagator.bound;

import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.OperatorFamily;
import meanfield.core.linear.SubspaceSearch;
import meanfield.core.linear.SymmetricOperator;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.SemidefiniteForm;

/** The bounds that integrate the fastest rate at which any vector can grow at each instant. */
enum GrowthBound implements Bound {
    GRONWALL {
        @Override
        double rate(LinearSystem system, double time, TimeGrid grid) {
            return system.d(time).topEigenvalue();
        }
    },
    LOG_NORM {
        @Override
        double rate(LinearSystem system, double time, TimeGrid grid) {
            BlockDiagonal d = system.d(time);
            LinearOperator h = system.h(time);
            double top = system.isStored() ? denseTop(d.toMatrix(), h.toMatrix()) : searchedTop(d, h, grid);
            return Math.min(top, d.topEigenvalue());
        }
    };

    /** Below this, a rate is found as fast as it is read from a checkpoint. */
    private static final int LEAST_SIZE_TO_REMEMBER = 32;

    abstract double rate(LinearSystem system, double time, TimeGrid grid);

    @Override
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public BoundResult evaluate(LinearSystem given, TimeGrid grid, Progress progress) {
        given.requireDefinedOn(grid.start(), grid.end());
        LinearSystem system = SemidefiniteForm.SHIFTED.of(given, grid.start(), grid.end());
        double tolerance = system.isStored() ? 10 * grid.tolerance() : 3 * Math.sqrt(grid.tolerance());
        double[][] logBounds = progress.checkpoint().remember(key(), inside -> {
            Checkpoint rates = system.size() < LEAST_SIZE_TO_REMEMBER ? Checkpoint.NONE : inside;
            DoubleUnaryOperator rate =
                    time -> rates.rememberNumber("rate at " + time, unused -> rate(system, time, grid));
            return new double[][] {RateIntegral.fromAbove(system, rate, grid.times(), tolerance)};
        });
        return BoundResult.holding(logBounds[0].clone());
    }

    /**
     * An eigenvalue is computed only to rounding in the largest entry, which swamps a slow rate beside a fast one. So
     * that rounding is added, unless Gershgorin's discs, which are exact for a diagonal, give less.
     */
    private static double denseTop(Matrix d, Matrix h) {
        Matrix rates = d.minus(h).symmetricPart();
        double discs = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < rates.rows(); i++) {
            int row = i;
            double radius = IntStream.range(0, rates.rows())
                    .mapToDouble(j -> j == row ? 0 : Math.abs(rates.get(row, j)))
                    .sum();
            discs = Math.max(discs, rates.get(i, i) + radius * (1 + 4 * Math.ulp(1.0)));
        }
        return Math.min(discs, rates.topEigenvalue() + 2 * Math.ulp(rates.rowSumNorm()));
    }

    private static double searchedTop(BlockDiagonal d, LinearOperator h, TimeGrid grid) {
        LinearOperator rates = SymmetricOperator.of(d.rows(), (vectors, images, count) -> {
            h.apply(vectors, images, count);
            Vectors.scale(-2, images);
            d.addProducts(vectors, images, count, 0, d.rows(), false);
            d.addProducts(vectors, images, count, 0, d.rows(), true);
            Vectors.scale(0.5, images);
        });
        return SubspaceSearch.topEigenvalueFromAbove(
                OperatorFamily.of(rates, d.emphasisOnTop()),
                d.topEigenvectors(Math.min(3, d.count()), 1),
                Math.sqrt(grid.tolerance()) / 3,
                1 / (grid.end() - grid.start()));
    }
}
