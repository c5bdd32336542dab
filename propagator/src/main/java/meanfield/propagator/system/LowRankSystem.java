package meanfield.propagator.system;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;

/** A piecewise constant table whose H has low rank, with the factors that let the bounds work in that rank. */
public final class LowRankSystem implements LinearSystem {
    /** Up to this size a dense H costs little. */
    private static final int LARGEST_DENSE = 32;

    /** A smaller pivot, beside the first, would cost the basis of the range its orthogonality. */
    private static final double LEAST_PIVOT = 1e-4;

    /** F Fᵀ must equal H to this part of (H_ii H_jj)^½, so that no small coordinate is lost beside a large one. */
    private static final double ROUNDING = 1e-14;

    private final TabulatedSystem table;
    private final IdentityHashMap<Matrix, Matrix> factors = new IdentityHashMap<>();

    /** Pads the factors to one width, so that the work at any time stands for that at all. */
    private LowRankSystem(TabulatedSystem table, Map<Matrix, List<double[]>> columns) {
        this.table = table;
        int width = columns.values().stream().mapToInt(List::size).reduce(1, Math::max);
        columns.forEach((h, own) ->
                factors.put(h, Matrix.from(h.rows(), width, (i, k) -> k < own.size() ? own.get(k)[i] : 0)));
    }

    /** Returns the system with factors of H on an interval, or the system itself if none are found. */
    public static LinearSystem orSame(LinearSystem system, double start, double end) {
        if (!(system instanceof TabulatedSystem table)
                || !table.isPiecewiseConstant()
                || table.size() <= LARGEST_DENSE) {
            return system;
        }
        List<Piece> pieces = table.period().isPresent()
                ? Piece.between(table, 0, table.period().getAsDouble())
                : Piece.between(table, start, end);
        IdentityHashMap<Matrix, List<double[]>> columns = new IdentityHashMap<>();
        for (Piece piece : pieces) {
            Matrix h = table.h(piece.middle());
            Optional<List<double[]>> found = cholesky(h);
            if (found.isEmpty()) {
                return system;
            }
            columns.put(h, found.get());
        }
        return new LowRankSystem(table, columns);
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

    @Override
    public Optional<Matrix> hFactor(double time) {
        return Optional.ofNullable(factors.get(table.h(time)));
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public int blockSize() {
        return table.blockSize();
    }

    @Override
    public BlockDiagonal d(double time) {
        return table.d(time);
    }

    @Override
    public Matrix h(double time) {
        return table.h(time);
    }

    @Override
    public boolean isStored() {
        return true;
    }

    @Override
    public double nextBreak(double time) {
        return table.nextBreak(time);
    }

    @Override
    public boolean isPiecewiseConstant() {
        return true;
    }

    @Override
    public OptionalDouble period() {
        return table.period();
    }

    @Override
    public void requireDefinedOn(double start, double end) {
        table.requireDefinedOn(start, end);
    }
}
