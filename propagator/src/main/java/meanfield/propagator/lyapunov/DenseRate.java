package meanfield.propagator.lyapunov;

import java.util.Arrays;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.SmallNorms;

/** λ(e^(−R) A e^R − R′) for any matrix A. */
final class DenseRate implements Rate {
    private final double[] matrix;
    private final int size;
    private final int group;
    private final double rounding;

    DenseRate(Matrix matrix, int group) {
        this.matrix = matrix.data();
        this.group = group;
        size = matrix.rows();
        rounding = 2 * size * Math.ulp(matrix.rowSumNorm());
    }

    static double workFor(double size) {
        return 1500 + size * size * (150 + 4 * size);
    }

    @Override
    public double work() {
        return workFor(size);
    }

    @Override
    public double rounding() {
        return rounding;
    }

    @Override
    public double fromAbove(double[] r, double[] slope, double barrier) {
        Cholesky resolvent = new Cholesky(gauged(r, slope));
        double top = resolvent.solve(barrier, new Resolvent.Hint());
        return top
                + 2 * size * Math.ulp(Matrix.wrap(size, size, resolvent.gauged).rowSumNorm());
    }

    @Override
    public double smoothed(double[] r, double[] slope, double barrier, Resolvent.Hint hint, Derivatives sums) {
        Cholesky resolvent = new Cholesky(gauged(r, slope));
        double top = resolvent.solve(barrier, hint);
        if (!Double.isFinite(top)) {
            return top;
        }
        double[] inverse = resolvent.inverse;
        double weight = 1 / resolvent.trace;
        double[] squares = new double[r.length];
        double[] within = new double[r.length];
        for (int i = 0; i < size; i++) {
            int own = i / group;
            sums.bySlope[own] -= weight * inverse[i * size + i];
            for (int j = 0; j < size; j++) {
                int other = j / group;
                double entry = inverse[i * size + j];
                squares[own] += entry * entry;
                if (own == other) {
                    within[own] += entry * entry;
                } else {
                    double flow = weight * entry * resolvent.gauged[i * size + j];
                    sums.byValue[own] -= flow;
                    sums.byValue[other] += flow;
                    sums.valueCurvature[own] += Math.abs(flow);
                    sums.valueCurvature[other] += Math.abs(flow);
                }
            }
        }
        for (int own = 0; own < r.length; own++) {
            sums.slopeCurvature[own] += weight * (within[own] - squares[own] * squares[own] / resolvent.squareTrace);
        }
        return top - barrier * resolvent.logDeterminant(barrier);
    }

    private double[] gauged(double[] r, double[] slope) {
        double centre = 0.5
                * (Arrays.stream(r).max().orElseThrow() + Arrays.stream(r).min().orElseThrow());
        double[] scales = new double[r.length];
        Arrays.setAll(scales, i -> StrictMath.exp(r[i] - centre));
        double[] gauged = new double[matrix.length];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                double entry = matrix[i * size + j];
                gauged[i * size + j] =
                        entry == 0 || i / group == j / group ? entry : entry * (scales[j / group] / scales[i / group]);
            }
            gauged[i * size + i] -= slope[i / group];
        }
        return gauged;
    }

    /** The resolvent of the symmetric part, from L⁻¹ for the Cholesky factor L. */
    private final class Cholesky extends Resolvent {
        final double[] gauged;
        final double[] inverse = new double[size * size];
        private final double[] lower = new double[size * size];
        private final double[] lowerInverse = new double[size * size];
        private final double[] pivots = new double[size];

        Cholesky(double[] gauged) {
            this.gauged = gauged;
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

        @Override
        boolean factor(double shift) {
            for (int i = 0, row = 0; i < size; i++, row += size) {
                for (int j = 0; j < i; j++) {
                    double rest = -symmetric(i, j) - Vectors.dot(lower, row, lower, j * size, j);
                    lower[row + j] = rest * lower[j * size + j];
                }
                pivots[i] = shift - symmetric(i, i) - Vectors.dot(lower, row, lower, row, i);
                if (!(pivots[i] > 0)) {
                    return false;
                }
                lower[row + i] = 1 / Math.sqrt(pivots[i]);
            }
            Arrays.fill(lowerInverse, 0);
            for (int i = 0, row = 0; i < size; i++, row += size) {
                lowerInverse[row + i] = lower[row + i];
                for (int k = 0; k < i; k++) {
                    Vectors.addScaled(
                            -lower[row + k] * lower[row + i], lowerInverse, k * size, lowerInverse, row, k + 1);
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
