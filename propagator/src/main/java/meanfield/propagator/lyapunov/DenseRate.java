package meanfield.propagator.lyapunov;

import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.SmallNorms;

/** λ(e^(−R) A e^R − R′) for any matrix A. */
final class DenseRate implements Rate {
    private final double[] matrix;
    private final int size;

    /** For each unknown, which number of the gauge is its own. */
    private final int[] groups;

    private final double rounding;

    DenseRate(Matrix matrix, int group) {
        this.matrix = matrix.data();
        size = matrix.rows();
        groups = IntStream.range(0, size).map(i -> i / group).toArray();
        rounding = 2 * size * Math.ulp(matrix.rowSumNorm());
    }

    @Override
    public double work() {
        return 1500 + size * size * (150 + 2.0 * size);
    }

    @Override
    public double rounding() {
        return rounding;
    }

    @Override
    public double fromAbove(double[] r, double[] slope, double barrier, Resolvent.Hint hint) {
        Cholesky resolvent = new Cholesky(gauged(r, slope));
        double top = resolvent.solve(barrier, hint);
        return top
                + 2 * size * Math.ulp(Matrix.wrap(size, size, resolvent.gauged).rowSumNorm());
    }

    @Override
    public Smoothed smoothed(double[] r, double[] slope, double barrier, Resolvent.Hint hint) {
        Cholesky resolvent = new Cholesky(gauged(r, slope));
        double top = resolvent.solve(barrier, hint);
        if (!Double.isFinite(top)) {
            return Smoothed.flat(top, r.length);
        }
        Smoothed sums = Smoothed.flat(top - barrier * resolvent.logDeterminant(barrier), r.length);
        double[] inverse = resolvent.inverse;
        double weight = 1 / resolvent.trace;
        double[] squares = new double[r.length];
        double[] within = new double[r.length];
        for (int i = 0; i < size; i++) {
            int own = groups[i];
            sums.bySlope()[own] -= weight * inverse[i * size + i];
            for (int j = 0; j < size; j++) {
                int other = groups[j];
                double entry = inverse[i * size + j];
                squares[own] += entry * entry;
                if (own == other) {
                    within[own] += entry * entry;
                } else {
                    double flow = weight * entry * resolvent.gauged[i * size + j];
                    sums.byValue()[own] -= flow;
                    sums.byValue()[other] += flow;
                    sums.valueCurvature()[own] += Math.abs(flow);
                    sums.valueCurvature()[other] += Math.abs(flow);
                }
            }
        }
        for (int own = 0; own < r.length; own++) {
            sums.slopeCurvature()[own] += weight * (within[own] - squares[own] * squares[own] / resolvent.squareTrace);
        }
        return sums;
    }

    private double[] gauged(double[] r, double[] slope) {
        Range range = Range.of(r);
        double[] scales = new double[r.length];
        for (int i = 0; i < r.length; i++) {
            scales[i] = StrictMath.exp(r[i] - range.centre());
        }
        double[] gauged = new double[matrix.length];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                double entry = matrix[i * size + j];
                gauged[i * size + j] =
                        entry == 0 || groups[i] == groups[j] ? entry : entry * (scales[groups[j]] / scales[groups[i]]);
            }
            gauged[i * size + i] -= slope[groups[i]];
        }
        return gauged;
    }

    /** The resolvent of the symmetric part, from L⁻¹ for the Cholesky factor L. */
    private final class Cholesky extends Resolvent {
        final double[] gauged;
        final double[] inverse = new double[size * size];
        private final double[][] upper = new double[size][];
        private final double[][] eliminators = new double[size][];
        private final double[] lowerInverse = new double[size * size];
        private final double[] pivots = new double[size];

        Cholesky(double[] gauged) {
            this.gauged = gauged;
            for (int i = 0; i < size; i++) {
                upper[i] = new double[size];
                eliminators[i] = new double[size];
            }
        }

        @Override
        int size() {
            return size;
        }

        @Override
        double ceiling() {
            double ceiling = Double.NEGATIVE_INFINITY;
            for (int i = 0; i < size; i++) {
                double disc = 0;
                for (int j = 0; j < size; j++) {
                    disc += i == j ? symmetric(i, j) : Math.abs(symmetric(i, j));
                }
                ceiling = Math.max(ceiling, disc);
            }
            return ceiling;
        }

        /** Eliminates by whole rows, which vectorises. The same steps on the identity give L⁻¹ but for its scale. */
        @Override
        boolean factor(double shift) {
            for (int i = 0; i < size; i++) {
                double[] weights = new double[i];
                for (int k = 0; k < i; k++) {
                    weights[k] = -upper[k][i] / pivots[k];
                }
                Vectors.combine(weights, upper, upper[i], i, size);
                for (int j = i; j < size; j++) {
                    upper[i][j] -= symmetric(i, j);
                }
                pivots[i] = shift + upper[i][i];
                if (!(pivots[i] > 0)) {
                    return false;
                }
                Vectors.combine(weights, eliminators, eliminators[i], 0, i);
                eliminators[i][i] = 1;
                double scale = 1 / Math.sqrt(pivots[i]);
                for (int j = 0; j <= i; j++) {
                    lowerInverse[i * size + j] = scale * eliminators[i][j];
                }
            }
            SmallNorms.transposeTimes(lowerInverse, lowerInverse, size, size, size, inverse);
            trace = Vectors.dot(lowerInverse, lowerInverse);
            squareTrace = Vectors.dot(inverse, inverse);
            return true;
        }

        @Override
        double logDeterminant(double barrier) {
            return logProduct(pivots, 1 / barrier);
        }

        private double symmetric(int i, int j) {
            return 0.5 * gauged[i * size + j] + 0.5 * gauged[j * size + i];
        }
    }
}
