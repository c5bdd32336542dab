package meanfield.propagator.system;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;

/** Finds the factors F of stored matrices H = F Fᵀ of low rank. */
final class LowRankFactors {
    /** Up to this size a dense H costs little. */
    private static final int LARGEST_DENSE = 32;

    /** A smaller pivot, beside the first, would cost the basis of the range its orthogonality. */
    private static final double LEAST_PIVOT = 1e-4;

    /** F Fᵀ must equal H to this part of (H_ii H_jj)^½, so that no small coordinate is lost beside a large one. */
    private static final double ROUNDING = 1e-14;

    private LowRankFactors() {}

    /**
     * Returns a factor of each matrix, or an empty list if one of them has none. The factors are padded to one width, so
     * that the work at any time stands for that at all.
     */
    static List<Matrix> of(List<Matrix> matrices) {
        int size = matrices.get(0).rows();
        List<List<double[]>> columns = new ArrayList<>();
        for (Matrix h : matrices) {
            Optional<List<double[]>> found = size > LARGEST_DENSE ? cholesky(h) : Optional.empty();
            if (found.isEmpty()) {
                return List.of();
            }
            columns.add(found.get());
        }
        int width = columns.stream().mapToInt(List::size).reduce(1, Math::max);
        return columns.stream()
                .map(own -> Matrix.from(size, width, (i, k) -> k < own.size() ? own.get(k)[i] : 0))
                .toList();
    }

    /** Returns the columns of a pivoted Cholesky factor, if a quarter of the size or fewer reproduce H. */
    private static Optional<List<double[]>> cholesky(Matrix h) {
        int size = h.rows();
        double[] roots = IntStream.range(0, size)
                .mapToDouble(i -> Math.sqrt(Math.abs(h.get(i, i))))
                .toArray();
        double least = LEAST_PIVOT * h.get(largestDiagonal(h), largestDiagonal(h));
        List<double[]> columns = new ArrayList<>();
        Matrix rest = h;
        for (int pivot = largestDiagonal(h);
                rest.get(pivot, pivot) > least && 4 * (columns.size() + 1) <= size;
                pivot = largestDiagonal(rest)) {
            Matrix column = Matrix.wrap(size, 1, rest.row(pivot)).times(1 / Math.sqrt(rest.get(pivot, pivot)));
            columns.add(column.data());
            rest = rest.minus(column.times(column.transpose()));
        }
        double[] left = rest.data();
        boolean exact = IntStream.range(0, left.length)
                .allMatch(k -> Math.abs(left[k]) <= ROUNDING * roots[k / size] * roots[k % size]);
        return exact ? Optional.of(columns) : Optional.empty();
    }

    private static int largestDiagonal(Matrix matrix) {
        return IntStream.range(0, matrix.rows()).reduce(0, (i, j) -> matrix.get(j, j) > matrix.get(i, i) ? j : i);
    }
}
