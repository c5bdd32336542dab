package meanfield.core.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;
import org.junit.jupiter.api.Test;

/** Graded, zero, defective and low-rank matrices, each checked by multiplying its decomposition out. */
class DecompositionsTest {
    private static final List<Matrix> AWKWARD = IntStream.range(0, 3000)
            .mapToObj(seed -> awkward(new Random(seed * 7919L), seed % 50 == 0 ? 40 : 7))
            .toList();

    private static Matrix awkward(Random random, int largestSize) {
        int size = 1 + random.nextInt(largestSize);
        double decades = new double[] {5, 20, 45, 170, 330}[random.nextInt(5)];
        double[] grades = random.doubles(2L * size, -1, 1)
                .map(u -> Math.pow(10, Math.min(0, decades * u)))
                .toArray();
        int kind = random.nextInt(7);
        int sparsity = 1 + random.nextInt(3);
        int diagonal = random.nextInt(3) - 1;
        return Matrix.from(size, size, (i, j) -> {
            int whole = random.nextInt(sparsity) == 0 ? random.nextInt(5) - 2 : 0;
            return switch (kind) {
                case 0 -> whole;
                case 1 -> whole * grades[i] * grades[j];
                case 2 -> whole * grades[i] * grades[size + j];
                case 3 -> whole * grades[random.nextInt(size)];
                case 4 -> i == j ? diagonal : i > j ? whole : 0;
                case 5 -> j == (i + 1) % size ? grades[i] : i == j ? diagonal : 0;
                default -> grades[i] * grades[size + j];
            };
        });
    }

    /** Backward stable methods err by a modest multiple of 1e-16 of the norm, and subnormals have a fixed spacing. */
    private static double rounding(Matrix matrix) {
        return 1e-12 * matrix.rowSumNorm() + 1e-320;
    }

    private static double distance(Matrix first, Matrix second) {
        return Vectors.largest(first.minus(second).data());
    }

    @Test
    void aDirectionThatLagsToASubnormalSquareLeavesTheNormAlone() {
        for (int time = 340; time < 400; time++) {
            double[][] propagator = {{Math.exp(-time), 0, 0}, {0, Math.exp(-2.0 * time), 0.5}, {0, 0, 1}};
            assertThat(Matrix.of(propagator).norm()).isCloseTo(Math.sqrt(1.25), within(1e-14));
        }
    }

    @Test
    void aSpectrumRebuildsTheSymmetricPart() {
        for (Matrix matrix : AWKWARD) {
            Spectrum spectrum = Spectrum.of(matrix);
            assertThat(distance(spectrum.map(x -> x), matrix.symmetricPart())).isLessThan(rounding(matrix));
            assertThat(distance(spectrum.map(x -> 1), Matrix.identity(matrix.rows())))
                    .isLessThan(1e-12);
            double[] values = IntStream.range(0, matrix.rows())
                    .mapToDouble(spectrum::value)
                    .toArray();
            assertThat(Spectrum.valuesOf(matrix)).containsExactly(values, within(rounding(matrix)));
        }
    }

    @Test
    void singularValuesRebuildTheMatrixAndAgreeWithEveryNorm() {
        for (Matrix matrix : AWKWARD) {
            int size = matrix.rows();
            List<Singular> singular = matrix.topSingular(size);
            Matrix sum = matrix.times(0);
            for (Singular term : singular) {
                Matrix outer = Matrix.wrap(size, 1, term.left()).times(Matrix.wrap(1, size, term.right()));
                sum = sum.plusTimes(term.value(), outer);
            }
            double top = singular.get(0).value();
            double rounding = rounding(matrix);
            assertThat(distance(sum, matrix)).isLessThan(rounding);
            assertThat(matrix.norm()).isCloseTo(top, within(rounding));
            assertThat(new SmallNorms().of(matrix.data(), 0, size, size))
                    .isBetween(top - rounding, top * (1 + 1e-5) + rounding);
        }
    }

    @Test
    void theGrowthRateLiesBetweenTheMeanEigenvalueAndTheLogarithmicNorm() {
        for (Matrix matrix : AWKWARD) {
            double mean = IntStream.range(0, matrix.rows())
                    .mapToDouble(i -> matrix.get(i, i))
                    .average()
                    .orElseThrow();
            assertThat(Spectrum.growthRateOf(matrix))
                    .isBetween(mean - rounding(matrix), matrix.topEigenvalue() + rounding(matrix));
        }
    }

    @Test
    void growthRatesMatchClosedForms() {
        assertThat(Spectrum.growthRateOf(Matrix.diagonal(0, 0, 0))).isZero();
        for (int size = 2; size < 40; size++) {
            int n = size;
            // The eigenvalues are the roots of −1, and then the trace and zeros.
            Matrix cycle = Matrix.from(n, n, (i, j) -> j != (i + 1) % n ? 0 : j == 0 ? -1 : 1);
            assertThat(Spectrum.growthRateOf(cycle)).isCloseTo(Math.cos(Math.PI / n), within(1e-12));
            assertThat(Spectrum.growthRateOf(Matrix.from(n, n, (i, j) -> j + 1)))
                    .isCloseTo(n * (n + 1) / 2.0, within(1e-10));
        }
        // The characteristic polynomial is (x² − 2x − 2)², on whose double roots the iteration stalls.
        double[][] stalling = {{0, 1, 2, -1}, {1, 2, -1, 0}, {0, -1, 2, -1}, {-1, -1, -1, 0}};
        assertThat(Spectrum.growthRateOf(Matrix.of(stalling))).isCloseTo(1 + Math.sqrt(3), within(1e-6));
    }

    @Test
    void eliminationKeepsTinyPivots() {
        Matrix graded = Matrix.of(new double[] {2, 1e-200}, new double[] {1, 3e-200});
        assertThat(distance(graded.solve(graded), Matrix.identity(2))).isLessThan(1e-15);
    }

    @Test
    void leastSquaresGivesTheShortestSolutionAtAnyScale() {
        Matrix twice = Matrix.of(new double[] {1e-200, 1e-200}, new double[] {1e-200, 1e-200});
        assertThat(twice.leastSquares(new double[] {1e-200, 3e-200}))
                .containsExactly(new double[] {1, 1}, within(1e-14));
        assertThat(twice.times(0).leastSquares(new double[] {1, 1})).containsExactly(0, 0);
    }
}
