package meanfield.propagator.system;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;

/** The checks on matrices that a user supplies. */
final class Coefficients {
    /** An asymmetry or a negative eigenvalue below this, relative to the size of H, is rounding. */
    private static final double ROUNDING = 1e-12;

    private Coefficients() {}

    static Matrix checkedSquare(String name, Matrix matrix, int size, double time) {
        if (matrix.rows() != size || matrix.columns() != size) {
            throw new IllegalArgumentException(name + " at time " + time + " is " + matrix.rows() + " × "
                    + matrix.columns() + ", and the system needs " + size + " × " + size);
        }
        if (!Double.isFinite(matrix.rowSumNorm())) {
            throw new IllegalArgumentException(
                    name + " at time " + time + " must be finite, not " + matrix.rowSumNorm());
        }
        return matrix;
    }

    /** Returns H made exactly symmetric. */
    static Matrix checkedInteraction(Matrix h, int size, double time) {
        double rounding = ROUNDING * checkedSquare("H", h, size, time).rowSumNorm();
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < i; j++) {
                if (Math.abs(h.get(i, j) - h.get(j, i)) > rounding) {
                    throw new IllegalArgumentException(String.format(
                            Locale.ROOT,
                            "H at time %s must be symmetric, but row %d, column %d is %s and its mirror image is %s",
                            time,
                            i + 1,
                            j + 1,
                            h.get(i, j),
                            h.get(j, i)));
                }
            }
        }
        double lowest = Spectrum.valuesOf(h)[size - 1];
        if (lowest < -rounding) {
            throw new IllegalArgumentException("H at time " + time + " must be positive semidefinite, but it has the"
                    + " eigenvalue " + (float) lowest + "; give more digits, or move that part into D");
        }
        return h.symmetricPart();
    }

    /** Returns the smallest size of blocks that hold all the nonzero entries of all these matrices. */
    static int blockSize(List<Matrix> matrices) {
        int size = matrices.get(0).rows();
        return IntStream.rangeClosed(1, size)
                .filter(block -> size % block == 0 && matrices.stream().allMatch(matrix -> fits(matrix, block)))
                .findFirst()
                .orElseThrow();
    }

    private static boolean fits(Matrix matrix, int block) {
        int size = matrix.rows();
        return IntStream.range(0, size * size)
                .allMatch(k -> matrix.data()[k] == 0 || k / size / block == k % size / block);
    }
}
