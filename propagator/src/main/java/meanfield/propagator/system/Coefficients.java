package meanfield.propagator.system;

import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Semidefinite;

/** The checks on matrices that a user supplies. */
final class Coefficients {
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

    /** Returns H made exactly symmetric. Rounding may leave it indefinite; see {@link SemidefiniteForm}. */
    static Matrix checkedInteraction(Matrix h, int size, double time) {
        return Semidefinite.checked("H at time " + time, checkedSquare("H", h, size, time));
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
