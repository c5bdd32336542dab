package meanfield.core.linear;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.kernel.Vectors;
import org.ojalgo.matrix.decomposition.Eigenvalue;
import org.ojalgo.matrix.store.MatrixStore;

/** The eigenvalues of the symmetric part (A + Aᵀ)/2 of a square matrix, from the largest down, and their vectors. */
public final class Spectrum {
    private final double[] values;
    private final Matrix vectors;

    private Spectrum(double[] values, Matrix vectors) {
        this.values = values;
        this.vectors = vectors;
    }

    public static Spectrum of(Matrix matrix) {
        double unit = matrix.unit();
        Eigenvalue<Double> solver = solver(matrix);
        solver.decompose(matrix.symmetricPart().times(1 / unit).toOjAlgo());
        double[] unsorted = eigenvalues(solver, matrix.rows(), unit);
        int[] order = descending(unsorted);
        MatrixStore<Double> columns = solver.getV();
        return new Spectrum(
                IntStream.of(order).mapToDouble(k -> unsorted[k]).toArray(),
                Matrix.from(order.length, order.length, (k, i) -> columns.doubleValue(i, order[k])));
    }

    /** Returns the eigenvalues alone, which is several times faster. */
    public static double[] valuesOf(Matrix matrix) {
        if (matrix.rows() == 1 && matrix.columns() == 1) {
            return matrix.row(0);
        }
        double unit = matrix.unit();
        if (matrix.rows() == 2 && matrix.columns() == 2) {
            return valuesOfTwo(matrix.data(), unit);
        }
        Eigenvalue<Double> solver = solver(matrix);
        solver.computeValuesOnly(matrix.symmetricPart().times(1 / unit).toOjAlgo());
        // Sorting the negatives puts the largest first.
        double[] values = eigenvalues(solver, matrix.rows(), -unit);
        Arrays.sort(values);
        Vectors.scale(-1, values);
        return values;
    }

    /** One rotation of Jacobi's, which moves the diagonal entries apart and so keeps a small one beside a large one. */
    private static double[] valuesOfTwo(double[] entries, double unit) {
        double high = Math.max(entries[0], entries[3]);
        double low = Math.min(entries[0], entries[3]);
        double half = 0.5 * (high / unit - low / unit);
        double off = 0.5 * (entries[1] / unit + entries[2] / unit);
        double move = off == 0 ? 0 : unit * off * (off / (half + StrictMath.hypot(half, off)));
        return new double[] {high + move, low - move};
    }

    /** Returns the largest real part among the eigenvalues of the matrix itself: the rate at which e^(tA) grows. */
    public static double growthRateOf(Matrix matrix) {
        double unit = matrix.unit();
        Eigenvalue<Double> solver = Eigenvalue.R064.make(matrix.rows(), false);
        solver.computeValuesOnly(matrix.times(1 / unit).toOjAlgo());
        double[] realParts = eigenvalues(solver, matrix.rows(), unit);
        return realParts[descending(realParts)[0]];
    }

    public int size() {
        return values.length;
    }

    /** Returns an eigenvalue; rank 0 is the largest. */
    public double value(int rank) {
        return values[rank];
    }

    /** Returns the unit eigenvector of {@link #value}. */
    public double[] vector(int rank) {
        return vectors.row(rank);
    }

    /** Returns the matrix with the same eigenvectors and the function applied to each eigenvalue. */
    public Matrix map(DoubleUnaryOperator function) {
        double[] mapped = Arrays.stream(values).map(function).toArray();
        return vectors.transpose().times(Matrix.from(size(), size(), (k, i) -> mapped[k] * vectors.get(k, i)));
    }

    /** Returns the indices of the values from the largest down. ojAlgo itself sorts by absolute value. */
    static int[] descending(double[] values) {
        return IntStream.range(0, values.length)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -values[k]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private static Eigenvalue<Double> solver(Matrix matrix) {
        Checks.requireSize("each row of a square matrix", matrix.columns(), matrix.rows());
        return Eigenvalue.R064.make(matrix.rows(), true);
    }

    private static double[] eigenvalues(Eigenvalue<Double> solver, int size, double unit) {
        double[] values = new double[size];
        solver.getEigenvalues(values, Optional.empty());
        Vectors.scale(unit, values);
        return values;
    }
}
