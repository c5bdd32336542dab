package meanfield.core.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

class SemidefiniteTest {
    private static final List<DoubleUnaryOperator> ROUNDINGS =
            List.of(x -> (float) x, x -> Math.rint(x * 1e8) / 1e8, x -> Double.parseDouble(Float.toString((float) x)));

    @Test
    void roundedMatricesOfLowRankAreAcceptedAtEveryScale() {
        Random random = new Random(1);
        for (int trial = 0; trial < 900; trial++) {
            int size = 2 + random.nextInt(trial % 30 < 3 ? 60 : 6);
            double scale = Math.pow(10, random.nextInt(7) - 2);
            int decades = random.nextInt(5);
            double[] rows = random.doubles(size)
                    .map(u -> scale * Math.pow(10, -decades * u))
                    .toArray();
            Matrix factor = Matrix.from(
                    size, 1 + random.nextInt(size - 1), (i, j) -> i == 0 ? scale : rows[i] * random.nextGaussian());
            Matrix exact = factor.times(factor.transpose());
            DoubleUnaryOperator rounding = ROUNDINGS.get(trial % 3);
            // Mirror images that were summed in single precision in different orders round differently.
            Matrix rounded =
                    Matrix.from(size, size, (i, j) -> rounding.applyAsDouble(exact.get(i, j) * (i < j ? 1 + 1e-7 : 1)));
            assertThat(Semidefinite.checked("H", rounded)).isEqualTo(rounded.symmetricPart());
        }
    }

    @Test
    void theZeroMatrixIsAccepted() {
        assertThat(Semidefinite.checked("H", Matrix.diagonal(0, 0, 0))).isEqualTo(Matrix.diagonal(0, 0, 0));
    }

    @Test
    void indefiniteMatricesAreRefusedAtEveryScale() {
        List<Matrix> indefinite = List.of(
                Matrix.of(new double[] {1, 2}, new double[] {2, 1}),
                Matrix.of(new double[] {1, 1.0001}, new double[] {1.0001, 1}),
                Matrix.of(new double[] {0, 1}, new double[] {1, 0}),
                Matrix.diagonal(-1),
                Matrix.diagonal(1, -0.001),
                Matrix.diagonal(1e6, 1, -0.001));
        for (Matrix matrix : indefinite) {
            for (double scale : new double[] {1e-30, 1e-12, 1e-9, 1e-8, 1e-3, 1, 1e9, 1e30}) {
                assertThatThrownBy(() -> Semidefinite.checked("H", matrix.times(scale)), "%s × %s", matrix, scale)
                        .hasMessageContaining("H must be positive semidefinite");
            }
        }
    }

    @Test
    void anAsymmetryBeyondRoundingIsNamed() {
        assertThatThrownBy(() -> Semidefinite.checked("H", Matrix.of(new double[] {1, 0.5}, new double[] {0.5001, 1})))
                .hasMessage("H must be symmetric, but row 2, column 1 is 0.5001 and its mirror image is 0.5");
    }
}
