package meanfield.core.linear;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.kernel.Vectors;
import org.hipparchus.exception.MathIllegalStateException;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.SchurTransformer;
import org.hipparchus.linear.SingularValueDecomposition;
import org.ojalgo.matrix.decomposition.Eigenvalue;
import org.ojalgo.matrix.decomposition.LU;
import org.ojalgo.matrix.decomposition.SingularValue;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.RawStore;

/**
 * Every decomposition that a library makes. The iterations square entries, give wrong values once those squares are
 * subnormal, and may never return from NaN. So each gets a finite matrix whose largest entry is near 1 and whose negligible entries are 0.
 */
final class Decompositions {
    /** Relative to the largest entry. Dropping these changes an eigenvalue far less than rounding does. */
    private static final double NEGLIGIBLE = 1e-40;

    private final double unit;
    private final Matrix scaled;

    Decompositions(Matrix matrix) {
        unit = matrix.unit();
        scaled = Matrix.from(matrix.rows(), matrix.columns(), (i, j) -> {
            double entry = matrix.get(i, j) / unit;
            return Math.abs(entry) < NEGLIGIBLE ? 0 : entry;
        });
    }

    /** Returns the eigenvalues of a symmetric matrix, from the largest down. */
    double[] symmetricValues() {
        Eigenvalue<Double> solver = Eigenvalue.R064.make(scaled.rows(), true);
        solver.computeValuesOnly(store(scaled));
        // Sorting the negatives puts the largest first.
        double[] values = eigenvalues(solver, -unit);
        Arrays.sort(values);
        Vectors.scale(-1, values);
        return values;
    }

    /** Returns those with their vectors. */
    Spectrum symmetricSpectrum() {
        Eigenvalue<Double> solver = Eigenvalue.R064.make(scaled.rows(), true);
        solver.decompose(store(scaled));
        double[] unsorted = eigenvalues(solver, unit);
        int[] order = descending(unsorted);
        MatrixStore<Double> columns = solver.getV();
        return new Spectrum(
                IntStream.of(order).mapToDouble(k -> unsorted[k]).toArray(),
                Matrix.from(order.length, order.length, (k, i) -> columns.doubleValue(i, order[k])));
    }

    /**
     * Returns the largest real part among the eigenvalues of any square matrix. ojAlgo's QR iteration has no limit on
     * its steps, and never ends on the zero matrix and some of low rank, so this uses Hipparchus's. That splits the
     * matrix where an entry is small beside the diagonal, which a shift keeps away from 0. Near a defective eigenvalue
     * it may stall, and is then run again with a wider meaning of small.
     */
    double spectralAbscissa() {
        double shift = 2 * scaled.rowSumNorm();
        if (shift == 0) {
            return 0;
        }
        RealMatrix shifted = MatrixUtils.createRealMatrix(rows(scaled.plusIdentity(shift)));
        for (double small = Math.ulp(1.0); small < 1; small *= 16) {
            try {
                RealMatrix schur = new SchurTransformer(shifted, small).getT();
                return unit * (abscissaOfSchurForm(schur, 8 * small * shift) - shift);
            } catch (MathIllegalStateException stalled) {
                // The next round allows more.
            }
        }
        throw new NumericalException("the QR iteration does not converge on " + scaled.times(unit));
    }

    /** A real Schur form has blocks of one or two rows on its diagonal, and small entries between them. */
    private static double abscissaOfSchurForm(RealMatrix schur, double small) {
        double top = Double.NEGATIVE_INFINITY;
        int row = 0;
        while (row < schur.getRowDimension()) {
            int last =
                    row + 1 < schur.getRowDimension() && Math.abs(schur.getEntry(row + 1, row)) > small ? row + 1 : row;
            double half = (schur.getEntry(last, last) - schur.getEntry(row, row)) / 2;
            double discriminant = last == row ? 0 : half * half + schur.getEntry(row, last) * schur.getEntry(last, row);
            top = Math.max(top, schur.getEntry(row, row) + half + Math.sqrt(Math.max(0, discriminant)));
            row = last + 1;
        }
        return top;
    }

    List<Singular> topSingular(int count) {
        RawStore store = store(scaled);
        SingularValue<Double> solver = SingularValue.R064.make(store);
        solver.decompose(store);
        Matrix left = matrix(solver.getU()).transpose();
        Matrix right = matrix(solver.getV()).transpose();
        double[] values = solver.getSingularValues().toRawCopy1D();
        return IntStream.of(descending(values))
                .limit(count)
                .mapToObj(k -> new Singular(StrictMath.log(unit * values[k]), left.row(k), right.row(k)))
                .toList();
    }

    /** Returns the shortest x that minimises ‖Ax − right‖. */
    double[] leastSquares(double[] right) {
        return new SingularValueDecomposition(MatrixUtils.createRealMatrix(rows(scaled)))
                .getSolver()
                .solve(MatrixUtils.createRealVector(right))
                .mapDivide(unit)
                .toArray();
    }

    /** Elimination neither iterates nor squares, and a tiny pivot matters to it, so it takes the matrix as it is. */
    static Matrix solve(Matrix matrix, Matrix right) {
        RawStore store = store(matrix);
        LU<Double> solver = LU.R064.make(store);
        solver.decompose(store);
        return matrix(solver.getSolution(store(right)));
    }

    /** Returns the indices of the values from the largest down. ojAlgo itself sorts by absolute value. */
    static int[] descending(double[] values) {
        return IntStream.range(0, values.length)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -values[k]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private double[] eigenvalues(Eigenvalue<Double> solver, double factor) {
        double[] values = new double[scaled.rows()];
        solver.getEigenvalues(values, Optional.empty());
        Vectors.scale(factor, values);
        return values;
    }

    private static RawStore store(Matrix matrix) {
        return RawStore.wrap(rows(matrix));
    }

    private static double[][] rows(Matrix matrix) {
        return IntStream.range(0, matrix.rows()).mapToObj(matrix::row).toArray(double[][]::new);
    }

    private static Matrix matrix(MatrixStore<Double> store) {
        return Matrix.from(store.getRowDim(), store.getColDim(), store::doubleValue);
    }
}
