package meanfield.core.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.kernel.Vectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinearTest {
    static IntStream seeds() {
        return IntStream.range(0, 8);
    }

    @Test
    void theProgressOfASearchForOneOperatorMovesInEveryRound() {
        Matrix matrix = Matrix.from(200, 200, (i, j) -> i == j ? 1 + i / 200.0 : 0);
        List<Double> heard = new ArrayList<>();
        SubspaceSearch.topSingular(OperatorFamily.of(matrix), 1, List.of(), 1e-6, heard::add);
        assertThat(heard.subList(0, 5)).isSorted().doesNotHaveDuplicates().allMatch(part -> part > 0 && part < 1);
        assertThat(heard).endsWith(1.0);
    }

    @Test
    void theTopEigenvalueIsTheLargestAndNotTheLargestInSize() {
        assertThat(Matrix.diagonal(-5, 1, 0.5).topEigenvalue()).isEqualTo(1);
        assertThat(Matrix.diagonal(-5e-200, 1e-200).topEigenvalue()).isCloseTo(1e-200, within(1e-214));
        assertThat(Spectrum.growthRateOf(Matrix.of(new double[] {-1, 50}, new double[] {0, -2})))
                .isCloseTo(-1, within(1e-13));
    }

    /** The last has the product −4 and the sum −1e9. */
    @Test
    void twoByTwoEigenvaluesKeepTheirDigitsAtAnyScale() {
        Matrix matrix = Matrix.of(new double[] {2, 3}, new double[] {1, -1});
        for (double scale : new double[] {1e-300, 1, 1e300}) {
            assertThat(Spectrum.valuesOf(matrix.times(scale)))
                    .containsExactly(new double[] {3 * scale, -2 * scale}, within(1e-15 * scale));
        }
        assertThat(Matrix.of(new double[] {-1e9, 2}, new double[] {2, 0}).topEigenvalue())
                .isCloseTo(4e-9, within(1e-23));
    }

    @Test
    void aDecompositionRefusesNotANumber() {
        assertThatThrownBy(() -> Matrix.diagonal(1, Double.NaN).topSingular(1)).isInstanceOf(NumericalException.class);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theSearchFindsTheSingularValuesOfTheDecomposition(int seed) {
        Matrix matrix = gaussian(seed, 3 + 40 * seed, 3 + 30 * seed);
        List<Singular> exact = matrix.topSingular(3);
        List<Singular> found = SubspaceSearch.topSingular(matrix, 3, 1e-8);
        for (int rank = 0; rank < 3; rank++) {
            assertThat(found.get(rank).value()).isCloseTo(exact.get(rank).value(), within(1e-10));
            double overlap = Vectors.dot(found.get(rank).left(), exact.get(rank).left());
            assertThat(Math.abs(overlap)).isCloseTo(1, within(1e-8));
        }
        assertThat(matrix.norm()).isCloseTo(exact.get(0).value(), within(1e-12));
    }

    @Test
    void guessesThatAreLowerSingularVectorsDoNotTrapTheSearch() {
        double[] entries = IntStream.range(0, 500)
                .mapToDouble(i -> i == 499 ? 1.02 : 1 - i / 500.0)
                .toArray();
        List<double[]> guesses =
                IntStream.range(0, 3).mapToObj(Matrix.identity(500)::row).toList();
        OperatorFamily family = OperatorFamily.of(BlockDiagonal.diagonal(entries));
        assertThat(SubspaceSearch.topSingular(family, 1, guesses, 1e-4, done -> {})
                        .get(0)
                        .get(0)
                        .value())
                .isCloseTo(1.02, within(1e-5));
        assertThat(SubspaceSearch.topEigenvalueFromAbove(family, guesses, 1e-4, 0))
                .isBetween(1.02, 1.0202);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void blocksBehaveAsTheirDenseMatrix(int seed) {
        int size = 1 + seed;
        BlockDiagonal blocks =
                BlockDiagonal.wrap(9, size, gaussian(seed, 9 * size, size).data());
        Matrix dense = blocks.toMatrix();
        double[] vector = gaussian(seed + 100, 1, 9 * size).data();
        assertThat(blocks.transpose().apply(vector))
                .containsExactly(dense.transpose().apply(vector), within(1e-13));
        assertThat(blocks.topEigenvalue()).isCloseTo(dense.topEigenvalue(), within(1e-12));
        assertThat(blocks.topSingular(3).get(2).value())
                .isCloseTo(dense.topSingular(3).get(2).value(), within(1e-12));
        double[] top = blocks.topEigenvectors(1, 1).get(0);
        double[] emphasised = blocks.emphasisOnTop().apply(top);
        double gain = Vectors.normalise(emphasised);
        assertThat(emphasised).containsExactly(top, within(1e-12));
        assertThat(Vectors.norm(blocks.emphasisOnTop().apply(vector))).isLessThan(gain * Vectors.norm(vector));
    }

    @Test
    void theExponentialOfAGeneratorOfRotationsIsARotation() {
        WideMatrix turn = WideMatrix.exp(Matrix.of(new double[] {0, -10}, new double[] {10, 0}));
        assertThat(turn.normalised().times(Math.exp(turn.logScale())).data())
                .containsExactly(new double[] {Math.cos(10), -Math.sin(10), Math.sin(10), Math.cos(10)}, within(1e-14));
    }

    @Test
    void aSlowRateKeepsItsDigitsBesideAFastOne() {
        assertThat(WideMatrix.exp(Matrix.diagonal(-1, -1e15)).logNorm()).isCloseTo(-1, within(1e-14));
    }

    @Test
    void aDirectionFarBehindTheOthersCanOvertakeThem() {
        WideMatrix product =
                WideMatrix.exp(Matrix.diagonal(-3000, 5000)).times(WideMatrix.exp(Matrix.diagonal(2000, -2000)));
        assertThat(product.logNorm()).isCloseTo(3000, within(1e-10));
        assertThat(product.powerTimes(1000, product).logNorm()).isCloseTo(3003000, within(1e-7));
    }

    private static Matrix gaussian(int seed, int rows, int columns) {
        Random random = new Random(seed);
        return Matrix.from(rows, columns, (i, j) -> random.nextGaussian());
    }
}
