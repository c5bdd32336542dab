package meanfield.propagator.matrixfree;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.WideMatrix;
import meanfield.core.ode.Field;

/**
 * e^(tA) v by Arnoldi's process, where v, Av, A²v, … span only a few dimensions. They do when D has few distinct rates
 * and H has low rank, and then the result is exact for any t.
 */
final class InvariantSubspace {
    private static final int MOST_DIMENSIONS = 10;

    /** What is left of an image outside the subspace is rounding, below this share of A's size. */
    private static final double ROUNDING = 1e-14;

    private InvariantSubspace() {}

    /** Returns nothing if the subspace is not small. The field must not depend on time. */
    static Optional<Image> exponential(Field field, double time, Image start) {
        List<double[]> basis = new ArrayList<>(List.of(start.direction()));
        double[][] projected = new double[MOST_DIMENSIONS + 1][MOST_DIMENSIONS];
        double size = 0;
        for (int j = 0; j < MOST_DIMENSIONS; j++) {
            double[] image = new double[start.direction().length];
            field.slope(0, basis.get(j), image);
            size = Math.max(size, Vectors.norm(image));
            for (int pass = 0; pass < 2; pass++) {
                for (int i = 0; i <= j; i++) {
                    double part = Vectors.dot(basis.get(i), image);
                    Vectors.addScaled(-part, basis.get(i), image);
                    projected[i][j] += part;
                }
            }
            projected[j + 1][j] = Vectors.normalise(image);
            if (projected[j + 1][j] <= ROUNDING * size) {
                WideMatrix small =
                        WideMatrix.exp(Matrix.from(j + 1, j + 1, (row, column) -> time * projected[row][column]));
                WideMatrix first = small.times(
                        WideMatrix.of(Matrix.from(j + 1, j + 1, (row, column) -> row + column == 0 ? 1 : 0)));
                double[] end =
                        Vectors.combination(first.normalised().transpose().row(0), basis.toArray(double[][]::new));
                return Optional.of(Image.of(end, start.logLength() + first.logScale()));
            }
            basis.add(image);
        }
        return Optional.empty();
    }
}
