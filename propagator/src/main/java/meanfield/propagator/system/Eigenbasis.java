package meanfield.propagator.system;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;

/** H at one time as U Λ Uᵀ, with an orthonormal basis U of its range and its positive eigenvalues Λ, largest first. */
public final class Eigenbasis {
    /** An eigenvalue below this fraction of the largest is rounding, and counts as 0. */
    public static final double ROUNDING = 1e-12;

    private static final int LARGEST_DENSE = 400;

    private final Matrix basis;
    private final double[] values;
    private final double dropped;

    private Eigenbasis(Matrix basis, double[] values, double dropped) {
        this.basis = basis;
        this.values = values;
        this.dropped = dropped;
    }

    /** Decomposes H, or only its factor if the system has one. */
    public static Eigenbasis of(LinearSystem system, double time) {
        Optional<Matrix> factor = system.hFactor(time);
        return factor.isPresent() ? ofFactor(factor.get()) : of(dense(system, time));
    }

    /** Decomposes a symmetric positive semidefinite matrix. */
    public static Eigenbasis of(Matrix h) {
        Spectrum spectrum = Spectrum.of(h);
        double[] values = keptValues(spectrum);
        Matrix basis = vectors(spectrum, values.length);
        Matrix kept = scaleColumns(basis, values).times(basis.transpose());
        return new Eigenbasis(
                basis, values, values.length == h.rows() ? 0 : h.minus(kept).rowSumNorm());
    }

    /** Returns roughly how many multiply-adds one decomposition takes, or refuses a system too large for any. */
    public static double work(LinearSystem system, double time) {
        double size = system.size();
        Optional<Matrix> factor = system.hFactor(time);
        if (factor.isPresent()) {
            return (size + 12.0 * factor.get().columns())
                    * factor.get().columns()
                    * (factor.get().columns() + 8);
        }
        requireSmall(system);
        return 12 * size * size * size;
    }

    /** Returns H as a matrix, or refuses a system too large for that. */
    public static Matrix dense(LinearSystem system, double time) {
        requireSmall(system);
        return system.h(time).toMatrix();
    }

    public int rank() {
        return values.length;
    }

    /** Returns an eigenvalue; rank 0 is the largest, and those past the rank are 0. */
    public double value(int rank) {
        return rank < values.length ? values[rank] : 0;
    }

    /** Returns U, with a column for each positive eigenvalue. */
    public Matrix basis() {
        return basis;
    }

    /** Returns U f(Λ). */
    public Matrix basisTimes(DoubleUnaryOperator function) {
        return scaleColumns(basis, Arrays.stream(values).map(function).toArray());
    }

    /** Returns a bound on the norm of what was counted as 0. */
    public double dropped() {
        return dropped;
    }

    /** Returns the same with the eigenvalues up to the floor counted as 0 as well. */
    public Eigenbasis above(double floor) {
        double[] kept = Arrays.stream(values).filter(value -> value > floor).toArray();
        return new Eigenbasis(Matrix.from(basis.rows(), kept.length, basis::get), kept, dropped + value(kept.length));
    }

    private static void requireSmall(LinearSystem system) {
        NotApplicableException.requireSizeWithin(
                system.size(), LARGEST_DENSE, "rows and columns for H as a dense matrix");
    }

    /** Decomposes F Fᵀ. FᵀF has the same eigenvalues, and F takes its eigenvectors to theirs. */
    public static Eigenbasis ofFactor(Matrix factor) {
        if (factor.columns() == 0) {
            return new Eigenbasis(factor, new double[0], 0);
        }
        Spectrum spectrum = Spectrum.of(factor.transpose().times(factor));
        double[] values = keptValues(spectrum);
        double[] shrink =
                Arrays.stream(values).map(value -> 1 / Math.sqrt(value)).toArray();
        Matrix basis = scaleColumns(factor.times(vectors(spectrum, values.length)), shrink);
        return new Eigenbasis(
                basis, values, values.length == spectrum.size() ? 0 : Math.abs(spectrum.value(values.length)));
    }

    private static double[] keptValues(Spectrum spectrum) {
        return IntStream.range(0, spectrum.size())
                .mapToDouble(spectrum::value)
                .filter(value -> value > 0 && value >= ROUNDING * spectrum.value(0))
                .toArray();
    }

    private static Matrix vectors(Spectrum spectrum, int count) {
        double[][] vectors =
                IntStream.range(0, count).mapToObj(spectrum::vector).toArray(double[][]::new);
        return Matrix.from(spectrum.size(), count, (i, k) -> vectors[k][i]);
    }

    private static Matrix scaleColumns(Matrix matrix, double[] factors) {
        return Matrix.from(matrix.rows(), factors.length, (i, k) -> matrix.get(i, k) * factors[k]);
    }
}
