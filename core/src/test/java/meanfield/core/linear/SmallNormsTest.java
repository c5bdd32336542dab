package meanfield.core.linear;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SmallNormsTest {
    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aNormIsJustAboveTheTopSingularValue(int seed) {
        Random random = new Random(seed * 7919L);
        double scale = Math.pow(10, 100 * (seed % 5 - 2));
        Matrix matrix =
                Matrix.from(1 + random.nextInt(9), 1 + random.nextInt(9), (i, j) -> scale * random.nextGaussian());
        double norm = new SmallNorms().of(matrix.data(), 0, matrix.rows(), matrix.columns());
        assertThat(norm / matrix.topSingular(1).get(0).value()).isBetween(1 - 1e-12, 1 + 1e-5);
    }

    @Test
    void equalSingularValuesAndEntriesThatAreNotFiniteEndTheIteration() {
        assertThat(new SmallNorms().of(Matrix.identity(20).data(), 0, 20, 20)).isBetween(1.0, 1 + 1e-5);
        assertThat(new SmallNorms().of(new double[] {1, Double.NaN}, 0, 1, 2)).isInfinite();
    }
}
