package meanfield.core.linear;

import java.util.Arrays;
import meanfield.core.kernel.Vectors;

/**
 * Tells a positive semidefinite matrix whose entries were rounded from one that is asymmetric or indefinite.
 *
 * <p>Entry (i, j) may be off by 2⁻²¹ √(a_ii a_jj), which is a few roundings in single precision. If no entry has more
 * than eight decimals, it may be off by another 5e-9. In n rows such errors E satisfy |xᵀEx| ≤ Σ_i r_i x_i², with r_i
 * equal to n times the allowance of a_ii. So the matrix is refused if adding r to its diagonal leaves it
 * indefinite. Each row is judged at its own scale, so a large entry does not excuse a negative one elsewhere.
 */
public final class Semidefinite {
    private static final double SINGLE_PRECISION = 0x1p-21;
    private static final double HALF_LAST_DECIMAL = 5e-9;

    /** What arithmetic in doubles leaves in any entry, relative to the whole matrix. */
    private static final double DOUBLE_PRECISION = 1e-12;

    private Semidefinite() {}

    /**
     * Returns the symmetric part of a square, finite matrix. Its lowest eigenvalue may be a little below 0.
     *
     * @param name what a message calls the matrix
     * @throws IllegalArgumentException if rounding does not explain its asymmetry or a negative eigenvalue
     */
    public static Matrix checked(String name, Matrix matrix) {
        int size = matrix.rows();
        double absolute = DOUBLE_PRECISION * matrix.rowSumNorm() / size + decimalError(matrix);
        double[] roots = new double[size];
        Arrays.setAll(roots, i -> Math.sqrt(Math.max(0, matrix.get(i, i))));
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < i; j++) {
                double allowed = SINGLE_PRECISION * roots[i] * roots[j] + size * absolute;
                if (Math.abs(matrix.get(i, j) - matrix.get(j, i)) > 2 * allowed) {
                    throw new IllegalArgumentException(name + " must be symmetric, but row " + (i + 1) + ", column "
                            + (j + 1) + " is " + matrix.get(i, j) + " and its mirror image is " + matrix.get(j, i));
                }
            }
        }
        Matrix symmetric = matrix.symmetricPart();
        // With s = √r, A + diag(r) ⪰ 0 says that no eigenvalue of A_ij / (s_i s_j) is below −1.
        double[] s = Arrays.stream(roots)
                .map(root -> Math.sqrt(size * (SINGLE_PRECISION * root * root + absolute) + Double.MIN_NORMAL))
                .toArray();
        if (lowest(Matrix.from(size, size, (i, j) -> symmetric.get(i, j) / s[i] / s[j])) < -1) {
            throw new IllegalArgumentException(name + " must be positive semidefinite, but it has the eigenvalue "
                    + (float) lowest(symmetric)
                    + ", which rounding to single precision or to eight decimals does not explain");
        }
        return symmetric;
    }

    /** Entries that all lie within a hundred units of the last decimal were typed at that scale, and not rounded. */
    private static double decimalError(Matrix matrix) {
        boolean rounded = Vectors.largest(matrix.data()) > 200 * HALF_LAST_DECIMAL
                && Arrays.stream(matrix.data()).allMatch(Semidefinite::hasFewDecimals);
        return rounded ? HALF_LAST_DECIMAL : 0;
    }

    /** The decimals may have passed through single precision afterwards. */
    private static boolean hasFewDecimals(double entry) {
        return (float) (Math.rint(entry * 1e8) / 1e8) == (float) entry;
    }

    private static double lowest(Matrix symmetric) {
        return Spectrum.valuesOf(symmetric)[symmetric.rows() - 1];
    }
}
