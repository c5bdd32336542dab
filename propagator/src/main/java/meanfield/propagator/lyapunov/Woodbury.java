package meanfield.propagator.lyapunov;

import java.util.Arrays;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.SmallNorms;

/**
 * The resolvent of M = diag(δ) − P Pᵀ + Q Qᵀ for P and Q of k columns. With Z = λ − diag(δ), W = (P Q), Y = Z⁻¹W and
 * C = diag(I, −I) + WᵀY it is Z⁻¹ − Y C⁻¹ Yᵀ, and λ − M is positive definite when the positive eigenvalues of C and the
 * negative entries of Z number k together.
 */
final class Woodbury extends Resolvent {
    private final double[] diagonal;
    private final double[][] columns;
    private final int width;
    private final double[] reciprocals;
    private final double[][] solved;
    private final double[] scratch;
    private final double[] inverse;
    private final double[] gram;
    private final double[] product;
    private final double[] pivots;

    /** The columns are those of P and then those of Q. There may be none. */
    Woodbury(double[] diagonal, double[]... columns) {
        this.diagonal = diagonal;
        this.columns = columns;
        width = columns.length;
        reciprocals = new double[diagonal.length];
        solved = rows();
        scratch = new double[width == 0 ? 0 : diagonal.length];
        inverse = new double[width * width];
        gram = new double[width * width];
        product = new double[width * width];
        pivots = new double[width];
    }

    @Override
    int size() {
        return diagonal.length;
    }

    @Override
    double ceiling() {
        double ceiling = Double.NEGATIVE_INFINITY;
        for (double entry : diagonal) {
            ceiling = entry > ceiling ? entry : ceiling;
        }
        for (int a = width / 2; a < width; a++) {
            ceiling += Vectors.dot(columns[a], columns[a]);
        }
        return ceiling;
    }

    @Override
    boolean factor(double shift) {
        for (int i = 0; i < diagonal.length; i++) {
            reciprocals[i] = 1 / (shift - diagonal[i]);
        }
        int count = 0;
        trace = 0;
        for (double reciprocal : reciprocals) {
            count += reciprocal < 0 ? 1 : 0;
            trace += reciprocal;
        }
        if (count > width / 2 || count + invertCapacitance() != width / 2) {
            return false;
        }
        squareTrace = Vectors.dot(reciprocals, reciprocals);
        for (int a = 0; a < width; a++) {
            Vectors.multiply(solved[a], reciprocals, scratch, diagonal.length);
            for (int b = 0; b <= a; b++) {
                gram[a * width + b] = Vectors.dot(solved[a], solved[b]);
                gram[b * width + a] = gram[a * width + b];
                squareTrace -= (a == b ? 2 : 4) * inverse[a * width + b] * Vectors.dot(scratch, solved[b]);
            }
        }
        SmallNorms.transposeTimes(inverse, gram, width, width, width, product);
        for (int a = 0; a < width; a++) {
            trace -= product[a * width + a];
            for (int b = 0; b < width; b++) {
                squareTrace += product[a * width + b] * product[b * width + a];
            }
        }
        return trace > 0 && squareTrace > 0 && squareTrace < Double.POSITIVE_INFINITY;
    }

    @Override
    double logDeterminant(double barrier) {
        return logProduct(pivots, 1) - logProduct(reciprocals, barrier);
    }

    /**
     * Returns the smoothed eigenvalue with its derivatives by each unknown, where R′ lowers δ, and R turns P and Q into
     * each other as it would cosh R · F and sinh R · F.
     */
    Smoothed smoothed(double barrier, Hint hint) {
        int size = diagonal.length;
        double top = solve(barrier, hint);
        if (!Double.isFinite(top)) {
            return Smoothed.flat(top, size);
        }
        double weight = 1 / trace;
        double[][] mixed = rows();
        double[] correction = new double[size];
        double[] squared = new double[size];
        double[] turn = new double[size];
        double[] own = new double[size];
        for (int a = 0; a < width; a++) {
            Vectors.combine(Arrays.copyOfRange(inverse, a * width, (a + 1) * width), solved, mixed[a], 0, size);
            for (int b = 0; b <= a; b++) {
                addProduct((a == b ? 1 : 2) * gram[a * width + b], mixed[a], mixed[b], squared);
            }
            addProduct(1, mixed[a], solved[a], correction);
            addProduct(-2 * weight, mixed[a], columns[(a + width / 2) % width], turn);
            addProduct(a < width / 2 ? 1 : -1, columns[a], columns[a], own);
        }
        // Each array turns into a derivative in place, in loops short enough for the compiler to vectorise.
        for (int i = 0; i < size; i++) {
            own[i] = 2 * weight * Math.abs((reciprocals[i] - correction[i]) * own[i] - correction[i] / reciprocals[i]);
        }
        for (int i = 0; i < size; i++) {
            squared[i] += reciprocals[i] * (reciprocals[i] - 2 * correction[i]);
            correction[i] = weight * (correction[i] - reciprocals[i]);
        }
        double squareWeight = weight / squareTrace;
        for (int i = 0; i < size; i++) {
            squared[i] = trace * correction[i] * correction[i] - squareWeight * squared[i] * squared[i];
        }
        return new Smoothed(top - barrier * logDeterminant(barrier), turn, correction, own, squared);
    }

    /** Allocating the rows one by one spares a call into the virtual machine. */
    private double[][] rows() {
        double[][] rows = new double[width][];
        for (int a = 0; a < width; a++) {
            rows[a] = new double[diagonal.length];
        }
        return rows;
    }

    /** Inverts C by sweeping its pivots in turn, and returns how many are positive. */
    private int invertCapacitance() {
        for (int a = 0; a < width; a++) {
            Vectors.multiply(columns[a], reciprocals, solved[a], diagonal.length);
            for (int b = 0; b <= a; b++) {
                inverse[a * width + b] = Vectors.dot(solved[a], columns[b]);
                inverse[b * width + a] = inverse[a * width + b];
            }
            inverse[a * width + a] += a < width / 2 ? 1 : -1;
        }
        int positive = 0;
        for (int a = 0; a < width; a++) {
            pivots[a] = inverse[a * width + a];
            positive += pivots[a] > 0 ? 1 : 0;
            inverse[a * width + a] = 1;
            Vectors.scale(1 / pivots[a], inverse, a * width, width);
            for (int b = 0; b < width; b++) {
                if (b != a) {
                    double factor = inverse[b * width + a];
                    inverse[b * width + a] = 0;
                    Vectors.addScaled(-factor, inverse, a * width, inverse, b * width, width);
                }
            }
        }
        return positive;
    }

    private static void addProduct(double factor, double[] x, double[] y, double[] sum) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += factor * x[i] * y[i];
        }
    }
}
