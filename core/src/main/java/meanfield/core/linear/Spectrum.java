package meanfield.core.linear;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import meanfield.core.Checks;

/** The eigenvalues of the symmetric part (A + Aᵀ)/2 of a square matrix, from the largest down, and their vectors. */
public final class Spectrum {
    private final double[] values;
    private final Matrix vectors;

    Spectrum(double[] values, Matrix vectors) {
        this.values = values;
        this.vectors = vectors;
    }

    public static Spectrum of(Matrix matrix) {
        return new Decompositions(square(matrix).symmetricPart()).symmetricSpectrum();
    }

    /** Returns the eigenvalues alone, which is several times faster. */
    public static double[] valuesOf(Matrix matrix) {
        if (matrix.rows() == 1 && matrix.columns() == 1) {
            return matrix.row(0);
        }
        if (matrix.rows() == 2 && matrix.columns() == 2) {
            return valuesOfTwo(matrix.data(), matrix.unit());
        }
        return new Decompositions(square(matrix).symmetricPart()).symmetricValues();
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
        return new Decompositions(square(matrix)).spectralAbscissa();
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

    private static Matrix square(Matrix matrix) {
        Checks.requireSize("each row of a square matrix", matrix.columns(), matrix.rows());
        return matrix;
    }
}
