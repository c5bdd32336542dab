package meanfield.propagator.matrixfree;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import meanfield.core.Checks;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Scaled;
import meanfield.core.linear.Singular;
import meanfield.propagator.system.LinearSystem;

/** Ψ between two times, or its transpose, as an operator that solves the equation whenever it is applied. */
public final class MatrixFreePsi implements LinearOperator {
    private static final int VECTORS_PER_SOLVE = 16;

    private final LinearSystem system;
    private final double from;
    private final double to;
    private final double tolerance;
    private final boolean transposed;

    public MatrixFreePsi(LinearSystem system, double from, double to, double tolerance) {
        this(system, from, to, tolerance, false);
    }

    private MatrixFreePsi(LinearSystem system, double from, double to, double tolerance, boolean transposed) {
        this.system = system;
        this.from = from;
        this.to = to;
        this.tolerance = tolerance;
        this.transposed = transposed;
    }

    @Override
    public int rows() {
        return system.size();
    }

    @Override
    public int columns() {
        return system.size();
    }

    @Override
    public void apply(double[] vectors, double[] images, int count) {
        VectorFlow flow = new VectorFlow(system, tolerance);
        int size = rows();
        for (int first = 0; first < count; first += VECTORS_PER_SOLVE) {
            int batch = Math.min(VECTORS_PER_SOLVE, count - first);
            List<Image> starts = Image.ofEach(
                    Vectors.split(Arrays.copyOfRange(vectors, first * size, (first + batch) * size), batch));
            double[] ends = DoubleStream.generate(() -> to).limit(batch).toArray();
            Image[] solved =
                    transposed ? flow.backward(from, ends, starts) : flow.forward(from, new double[] {to}, starts)[0];
            for (int k = 0; k < batch; k++) {
                double logLength = solved[k].logLength();
                double length = logLength == Double.NEGATIVE_INFINITY ? 0 : Scaled.factor(logLength);
                System.arraycopy(solved[k].direction(), 0, images, (first + k) * size, size);
                Vectors.scale(length, images, (first + k) * size, size);
            }
        }
    }

    @Override
    public LinearOperator transpose() {
        return new MatrixFreePsi(system, from, to, tolerance, !transposed);
    }

    @Override
    public List<Singular> topSingular(int count) {
        Checks.requireAtLeast("count", count, 1);
        BlockFlow j = new BlockFlow(system, from, Accuracies.ofSolves(tolerance));
        List<Singular> top = new PsiFamily(system, from, new double[] {to}, j, count, tolerance, Checkpoint.NONE)
                .search(count, fraction -> {}, Checkpoint.NONE)
                .get(0);
        return transposed ? top.stream().map(Singular::transpose).toList() : top;
    }
}
