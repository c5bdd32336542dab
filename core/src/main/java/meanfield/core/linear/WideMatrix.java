package meanfield.core.linear;

import java.util.Arrays;
import java.util.List;
import meanfield.core.NumericalException;
import meanfield.core.checkpoint.Archive;

/**
 * A square matrix whose entries each have an exponent of their own, for products far outside the range of a double.
 * One scale for the whole would not do: a direction that falls e^2000 behind the others can later overtake them.
 */
public final class WideMatrix implements Factor<WideMatrix>, LinearOperator {
    private static final double LN_2 = 0.6931471805599453;

    /** Entries within this many binary digits of the largest multiply as doubles without underflow. */
    private static final int PLAIN_SPAN = 500;

    /** Twelve terms of the exponential series reach rounding level for a norm up to this. */
    private static final double SERIES_NORM = 0.25;

    private final int size;

    /** Entry k is mantissas[k] · 2^exponents[k], with the mantissa in [1, 2) or the exponent −∞. */
    private final double[] mantissas;

    private final double[] exponents;
    private double greatest = Double.NEGATIVE_INFINITY;
    private double least = Double.POSITIVE_INFINITY;

    private WideMatrix(int size) {
        this.size = size;
        mantissas = new double[size * size];
        exponents = new double[size * size];
    }

    public static WideMatrix of(Matrix matrix) {
        return of(matrix, 0);
    }

    /** Returns e^logScale times the matrix. */
    public static WideMatrix ofScaled(Matrix matrix, double logScale) {
        double exponent = Math.rint(logScale / LN_2);
        double rest = Math.max(-1, Math.min(1, logScale - exponent * LN_2));
        return of(matrix.times(StrictMath.exp(rest)), exponent);
    }

    public static WideMatrix identity(int size) {
        return of(Matrix.identity(size));
    }

    /**
     * Returns e^A by scaling and squaring. A diagonal entry near 1 is also carried as its difference from 1, so that a
     * slow rate keeps its digits through the many squarings that a fast one calls for.
     */
    public static WideMatrix exp(Matrix exponent) {
        int size = exponent.rows();
        double norm = exponent.rowSumNorm();
        if (!(norm < 1e300)) {
            throw new NumericalException("a rate times a time is " + norm + ": even its logarithm is out of range");
        }
        int squarings = norm <= SERIES_NORM ? 0 : Math.getExponent(norm / SERIES_NORM) + 1;
        Matrix change = expMinusIdentity(exponent.times(Math.scalb(1.0, -squarings)));
        double[] diagonalChange = new double[size];
        Arrays.setAll(diagonalChange, i -> change.get(i, i));
        WideMatrix power = of(change.plusIdentity(1));
        for (int k = 0; k < squarings; k++) {
            power = power.squaredNearIdentity(diagonalChange);
        }
        return power;
    }

    @Override
    public WideMatrix times(WideMatrix other) {
        if (!(greatest - least > PLAIN_SPAN || other.greatest - other.least > PLAIN_SPAN)) {
            return of(normalised().times(other.normalised()), greatest + other.greatest);
        }
        WideMatrix product = new WideMatrix(size);
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                double top = Double.NEGATIVE_INFINITY;
                for (int k = 0; k < size; k++) {
                    top = Math.max(top, exponents[i * size + k] + other.exponents[k * size + j]);
                }
                double sum = 0;
                for (int k = 0; k < size; k++) {
                    double exponent = exponents[i * size + k] + other.exponents[k * size + j];
                    sum += scale(mantissas[i * size + k] * other.mantissas[k * size + j], exponent - top);
                }
                product.set(i * size + j, sum, top);
            }
        }
        return product;
    }

    @Override
    public WideMatrix squared() {
        return times(this);
    }

    @Override
    public WideMatrix toWide() {
        return this;
    }

    /** Returns the matrix divided by e^{@link #logScale}, which has its largest entry between 1 and 2. */
    public Matrix normalised() {
        double[] entries = new double[mantissas.length];
        Arrays.setAll(entries, k -> scale(mantissas[k], exponents[k] - greatest));
        return Matrix.wrap(size, size, entries);
    }

    public double logScale() {
        return greatest * LN_2;
    }

    @Override
    public int rows() {
        return size;
    }

    @Override
    public int columns() {
        return size;
    }

    /** Throws {@link NumericalException} if an image is beyond the range of a double. */
    @Override
    public void apply(double[] vectors, double[] images, int count) {
        for (int first = 0; first < count; first += size) {
            int from = first;
            int batch = Math.min(size, count - first);
            WideMatrix columns = of(Matrix.from(size, size, (i, k) -> k < batch ? vectors[(from + k) * size + i] : 0));
            System.arraycopy(times(columns).toMatrix().transpose().data(), 0, images, first * size, batch * size);
        }
    }

    @Override
    public WideMatrix transpose() {
        WideMatrix transposed = new WideMatrix(size);
        for (int k = 0; k < mantissas.length; k++) {
            transposed.set(k % size * size + k / size, mantissas[k], exponents[k]);
        }
        return transposed;
    }

    @Override
    public Matrix toMatrix() {
        if (greatest > Double.NEGATIVE_INFINITY) {
            Scaled.requireInRange(logScale());
        }
        return Matrix.from(size, size, (i, j) -> scale(mantissas[i * size + j], exponents[i * size + j]));
    }

    @Override
    public double logNorm() {
        return logScale() + normalised().logNorm();
    }

    @Override
    public List<Singular> topSingular(int count) {
        return new Scaled(normalised(), logScale()).topSingular(count);
    }

    /** Returns the matrix with these blocks on the given sets of coordinates, and zeros between the sets. */
    public static WideMatrix ofBlocks(List<int[]> coordinates, List<WideMatrix> blocks) {
        WideMatrix whole = of(Matrix.diagonal(
                new double[blocks.stream().mapToInt(block -> block.size).sum()]));
        for (int b = 0; b < blocks.size(); b++) {
            int[] at = coordinates.get(b);
            WideMatrix block = blocks.get(b);
            for (int k = 0; k < block.mantissas.length; k++) {
                whole.set(at[k / block.size] * whole.size + at[k % block.size], block.mantissas[k], block.exponents[k]);
            }
        }
        return whole;
    }

    /** Returns 2^exponent times the matrix. */
    static WideMatrix of(Matrix matrix, double exponent) {
        WideMatrix wide = new WideMatrix(matrix.rows());
        for (int k = 0; k < wide.mantissas.length; k++) {
            wide.set(k, matrix.data()[k], exponent);
        }
        return wide;
    }

    @Override
    public WideMatrix transfer(Archive archive) {
        WideMatrix moved = archive.isRestoring() ? new WideMatrix(size) : this;
        archive.fill(moved.mantissas, moved.exponents);
        moved.greatest = archive.number(greatest);
        moved.least = archive.number(least);
        return moved;
    }

    private void set(int index, double value, double exponent) {
        int own = Math.getExponent(value);
        mantissas[index] = Math.scalb(value, -own);
        exponents[index] = value == 0 ? Double.NEGATIVE_INFINITY : exponent + own;
        if (value != 0) {
            greatest = Math.max(greatest, exponents[index]);
            least = Math.min(least, exponents[index]);
        }
    }

    private WideMatrix squaredNearIdentity(double[] diagonalChange) {
        WideMatrix square = squared();
        for (int i = 0; i < size; i++) {
            double change = diagonalChange[i] * (2 + diagonalChange[i]);
            for (int k = 0; k < size; k++) {
                int out = i * size + k;
                int back = k * size + i;
                change += k == i ? 0 : scale(mantissas[out] * mantissas[back], exponents[out] + exponents[back]);
            }
            diagonalChange[i] = Math.abs(change) < 0.5 ? change : Double.NaN;
            if (Math.abs(change) < 0.5) {
                square.set(i * size + i, 1 + change, 0);
            }
        }
        return square;
    }

    /** Sums the series in groups of three terms, which takes five products. */
    private static Matrix expMinusIdentity(Matrix a) {
        Matrix square = a.times(a);
        Matrix cube = square.times(a);
        Matrix sum = cube.times(0);
        for (int k = 10; k >= 1; k -= 3) {
            Matrix group = a.plusTimes(1.0 / (k + 1), square).plusTimes(1.0 / ((k + 1) * (k + 2)), cube);
            sum = (k == 10 ? group : group.plusTimes(1.0 / ((k + 1) * (k + 2)), cube.times(sum))).times(1.0 / k);
        }
        return sum;
    }

    private static double scale(double mantissa, double exponent) {
        return mantissa == 0 ? 0 : Math.scalb(mantissa, (int) exponent);
    }
}
