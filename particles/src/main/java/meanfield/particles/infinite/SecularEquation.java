package meanfield.particles.infinite;

import java.util.stream.Stream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;

/**
 * The top eigenvalue of S Sᵀ − C Cᵀ − diag(gaps), for gaps ≥ 0 and a few columns in C and S. A number μ &gt; 0 is at or
 * above it exactly when the top eigenvalue z(μ) of Sᵀ (μ + gaps + C Cᵀ)⁻¹ S is at most 1. And 1/z is concave in μ, so
 * Newton's method converges from any start.
 */
final class SecularEquation {
    private static final int MOST_STEPS = 100;

    private final double[] gaps;
    private final int rank;

    /** Those of C, then those of S. */
    private final double[][] columns;

    private double[] vector = {};

    /** There may be more gaps than a column has entries. */
    SecularEquation(double[] gaps, double[][] c, double[][] s) {
        this.gaps = gaps;
        rank = c.length;
        columns = Stream.concat(Stream.of(c), Stream.of(s)).toArray(double[][]::new);
    }

    /** Returns the larger of the eigenvalue and a positive floor, from above and to about this relative accuracy. */
    double solve(double guess, double floor, double accuracy) {
        double value = Math.max(guess, floor);
        for (int step = 0; step < MOST_STEPS; step++) {
            double z = top(value);
            double next = z > 0 ? value + z * (z - 1) / Vectors.dot(vector, vector) : 0;
            if (z <= 1 && (value == floor || next >= value * (1 - 2 * accuracy))) {
                return value;
            }
            value = Math.max(floor, next * (1 + accuracy));
        }
        // The trace of S Sᵀ is above the eigenvalue too.
        return floor
                + Stream.of(columns)
                        .skip(rank)
                        .mapToDouble(column -> Vectors.dot(column, column))
                        .sum();
    }

    /** Returns the unit eigenvector, after a solve that ended above its floor. */
    double[] eigenvector() {
        Vectors.normalise(vector);
        return vector;
    }

    /** Returns z(μ) by Woodbury's identity, and sets the vector to (μ + gaps + C Cᵀ)⁻¹ S y for its eigenvector y. */
    private double top(double value) {
        int size = columns[0].length;
        double[] inverse = new double[size];
        for (int i = 0; i < size; i++) {
            inverse[i] = 1 / (value + gaps[i]);
        }
        double[][] products = new double[2 * rank][2 * rank];
        vector = new double[size];
        for (int i = 0; i < 2 * rank; i++) {
            Vectors.multiply(inverse, columns[i], vector, size);
            for (int j = 0; j <= i; j++) {
                products[i][j] = Vectors.dot(vector, columns[j]);
                products[j][i] = products[i][j];
            }
        }
        Matrix mixed = Matrix.from(rank, rank, (i, j) -> products[i][rank + j]);
        Matrix answer = Matrix.from(rank, rank, (i, j) -> products[i][j])
                .plusIdentity(1)
                .solve(mixed);
        Spectrum spectrum = Spectrum.of(Matrix.from(rank, rank, (i, j) -> products[rank + i][rank + j])
                .minus(mixed.transpose().times(answer)));
        double[] y = spectrum.vector(0);
        Vectors.combine(Vectors.join(answer.times(-1).apply(y), y), columns, vector);
        Vectors.multiply(inverse, vector, vector, size);
        return spectrum.value(0);
    }
}
