package meanfield.core.linear;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.NumericalException;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Archive;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Vectors;
import org.jspecify.annotations.Nullable;

/** A dense matrix, stored row by row. No method changes it. */
public final class Matrix implements LinearOperator {
    private static final int ROWS_PER_TASK = 40;
    private static final int DEPTH_PER_PASS = 128;

    private final int rows;
    private final int columns;
    private final double[] data;

    private Matrix(int rows, int columns, double[] data) {
        this.rows = rows;
        this.columns = columns;
        this.data = data;
    }

    /** Copies these rows. */
    public static Matrix of(double[]... rows) {
        Checks.require(rows.length > 0 && rows[0].length > 0, "a matrix needs at least one row and one column");
        for (int i = 1; i < rows.length; i++) {
            Checks.requireSize("row " + (i + 1), rows[i].length, rows[0].length);
        }
        return from(rows.length, rows[0].length, (i, j) -> rows[i][j]);
    }

    /** Takes over an array of entries, row by row, without copying it. */
    public static Matrix wrap(int rows, int columns, double[] data) {
        Checks.requireSize("the array of entries", data.length, (long) rows * columns);
        return new Matrix(rows, columns, data);
    }

    public static Matrix from(int rows, int columns, Entries entries) {
        double[] data = Memory.doubles((double) rows * columns, "a matrix");
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                data[i * columns + j] = entries.at(i, j);
            }
        }
        return new Matrix(rows, columns, data);
    }

    public static Matrix diagonal(double... entries) {
        return from(entries.length, entries.length, (i, j) -> i == j ? entries[i] : 0);
    }

    public static Matrix identity(int size) {
        return from(size, size, (i, j) -> i == j ? 1 : 0);
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public int columns() {
        return columns;
    }

    /** Saves this matrix, or returns the saved one of the same shape. */
    public Matrix transfer(Archive archive) {
        return wrap(rows, columns, archive.array(data));
    }

    public double get(int row, int column) {
        return data[row * columns + Objects.checkIndex(column, columns)];
    }

    /** Returns a copy of a row. */
    public double[] row(int row) {
        return Arrays.copyOfRange(data, Objects.checkIndex(row, rows) * columns, (row + 1) * columns);
    }

    /** Returns the entries themselves, row by row. They must not be changed. */
    public double[] data() {
        return data;
    }

    @Override
    public Matrix transpose() {
        return from(columns, rows, (i, j) -> data[j * columns + i]);
    }

    /** Returns (A + Aᵀ)/2. */
    public Matrix symmetricPart() {
        return from(rows, rows, (i, j) -> 0.5 * data[i * columns + j] + 0.5 * data[j * columns + i]);
    }

    public Matrix plus(Matrix other) {
        return plusTimes(1, other);
    }

    public Matrix minus(Matrix other) {
        return plusTimes(-1, other);
    }

    /** Returns this + factor · other. */
    public Matrix plusTimes(double factor, Matrix other) {
        Checks.requireSize("each column", other.rows, rows);
        Checks.requireSize("each row", other.columns, columns);
        double[] sum = data.clone();
        Vectors.addScaled(factor, other.data, sum);
        return new Matrix(rows, columns, sum);
    }

    /** Returns this + shift · I. */
    public Matrix plusIdentity(double shift) {
        double[] sum = data.clone();
        for (int i = 0; i < Math.min(rows, columns); i++) {
            sum[i * columns + i] += shift;
        }
        return new Matrix(rows, columns, sum);
    }

    public Matrix times(double factor) {
        double[] scaled = data.clone();
        Vectors.scale(factor, scaled);
        return new Matrix(rows, columns, scaled);
    }

    public Matrix times(Matrix other) {
        Checks.requireSize("each column of the right factor", other.rows, columns);
        double[] product = Memory.doubles((double) rows * other.columns, "a matrix");
        Panel left = Panel.of(data, 0, columns);
        Panel right = Panel.of(other.data, 0, other.columns);
        Panel out = Panel.of(product, 0, other.columns);
        Parallel.forRanges(rows, ROWS_PER_TASK, (double) product.length * columns, (from, to) -> {
            for (int k = 0; k < columns; k += DEPTH_PER_PASS) {
                int depth = Math.min(DEPTH_PER_PASS, columns - k);
                Kernels.get()
                        .multiply(
                                to - from,
                                other.columns,
                                depth,
                                left.from(from, k),
                                right.from(k, 0),
                                out.from(from, 0),
                                true);
            }
        });
        return new Matrix(rows, other.columns, product);
    }

    @Override
    public void apply(double[] vectors, double[] images, int count) {
        for (int i = 0; i < rows; i++) {
            for (int v = 0; v < count; v++) {
                images[v * rows + i] = Vectors.dot(data, i * columns, vectors, v * columns, columns);
            }
        }
    }

    @Override
    public Matrix toMatrix() {
        return this;
    }

    /** Returns the largest sum of absolute values in a row: a cheap bound on every eigenvalue. */
    public double rowSumNorm() {
        double largest = 0;
        for (int i = 0; i < rows; i++) {
            double sum = 0;
            for (int j = i * columns; j < (i + 1) * columns; j++) {
                sum += Math.abs(data[j]);
            }
            largest = Math.max(largest, sum);
        }
        return largest;
    }

    @Override
    public double norm() {
        double unit = unit();
        Matrix scaled = times(1 / unit);
        Matrix gram = rows < columns
                ? scaled.times(scaled.transpose())
                : scaled.transpose().times(scaled);
        return unit * Math.sqrt(gram.topEigenvalue());
    }

    @Override
    public double logNorm() {
        return StrictMath.log(norm());
    }

    /** Returns λ(A), the largest eigenvalue of the symmetric part. */
    public double topEigenvalue() {
        return Spectrum.valuesOf(this)[0];
    }

    @Override
    public List<Singular> topSingular(int count) {
        SubspaceSearch.requireCount(count, Math.min(rows, columns));
        return new Decompositions(this).topSingular(count);
    }

    /** Returns the X with this · X = right, by LU decomposition. A singular matrix gives entries that are not finite. */
    public Matrix solve(Matrix right) {
        return Decompositions.solve(this, right);
    }

    /** Returns the shortest x that minimises ‖this · x − right‖, for a matrix of any shape and rank. */
    public double[] leastSquares(double[] right) {
        return new Decompositions(this).leastSquares(right);
    }

    /** Returns a power of two near the largest entry, which must be finite, to divide by before squaring entries. */
    double unit() {
        double largest = Vectors.largest(data);
        if (!Double.isFinite(largest)) {
            throw new NumericalException("a matrix has an entry that is " + largest);
        }
        return largest == 0 ? 1 : Math.scalb(1.0, Math.max(Math.getExponent(largest), Double.MIN_EXPONENT));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Matrix matrix && rows == matrix.rows && Arrays.equals(data, matrix.data);
    }

    @Override
    public int hashCode() {
        return 31 * rows + Arrays.hashCode(data);
    }

    @Override
    public String toString() {
        return data.length > 400
                ? rows + " × " + columns + " matrix"
                : Arrays.deepToString(
                        IntStream.range(0, rows).mapToObj(this::row).toArray());
    }

    /** An entry as a function of its row and column. */
    @FunctionalInterface
    public interface Entries {
        double at(int row, int column);
    }
}
