package meanfield.flow.law;

import static meanfield.flow.law.Ridge.Shape.COS;
import static meanfield.flow.law.Ridge.Shape.LOGCOSH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.flow.RandomTargets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TargetTest {
    /** Three directions in a plane, two of them parallel, with every sign and shape. */
    private static final Ridges TANGLED = Ridges.of(
            new Ridge(COS, 0.8, new double[] {1.5, 0.5}, 0.3),
            new Ridge(LOGCOSH, 2, new double[] {-3, -1}, 2),
            new Ridge(LOGCOSH, -0.6, new double[] {0.4, 1}, 0.5),
            new Ridge(LOGCOSH, -1.5, new double[] {1, -0.2}, 0));

    static Stream<Target> targets() {
        return Stream.concat(
                Stream.of(TANGLED),
                RandomTargets.seeds()
                        .mapToObj(seed -> RandomTargets.field(seed, 3).target()));
    }

    @ParameterizedTest
    @MethodSource("targets")
    void drawsHaveTheMomentsOfThePosteriorWithoutSignal(Target target) {
        int count = 60_000;
        double[][] draws = target.draw(count, new SplittableRandom(7));
        double[] weights = new double[count];
        Arrays.fill(weights, 1.0 / count);
        double[] mean = Moments.mean(weights, draws);
        double[][] covariance = Moments.scatter(weights, draws, mean);
        Posterior prior = target.posterior(0, 1, new double[target.dimension()]);
        for (int i = 0; i < mean.length; i++) {
            // Five standard errors of a Gaussian's moments.
            assertThat(mean[i]).isCloseTo(prior.mean()[i], within(5 * Math.sqrt(covariance[i][i] / count)));
            for (int j = 0; j < mean.length; j++) {
                double error = Math.sqrt(2 * covariance[i][i] * covariance[j][j] / count);
                assertThat(covariance[i][j]).isCloseTo(prior.covariance()[i][j], within(5 * error));
            }
        }
    }

    @Test
    void dependentRidgesMatchASumOverAFineGrid() {
        double[] x = {0.7, -1.1};
        double[][] grid = IntStream.range(0, 500 * 500)
                .mapToObj(i -> new double[] {Math.floorDiv(i, 500) * 0.04 - 10, i % 500 * 0.04 - 10})
                .toArray(double[][]::new);
        double[] weights = Arrays.stream(grid)
                .mapToDouble(y -> -(y[0] * y[0] + y[1] * y[1]) / 2
                        - 0.8 * Math.cos(1.5 * y[0] + 0.5 * y[1] + 0.3)
                        - 2 * Math.log(Math.cosh(-3 * y[0] - y[1] + 2))
                        + 0.6 * Math.log(Math.cosh(0.4 * y[0] + y[1] + 0.5))
                        + 1.5 * Math.log(Math.cosh(y[0] - 0.2 * y[1]))
                        - (Math.pow(x[0] - 0.4 * y[0], 2) + Math.pow(x[1] - 0.4 * y[1], 2)) / (2 * 0.49))
                .toArray();
        Moments.normalise(weights);
        double[] mean = Moments.mean(weights, grid);
        Posterior posterior = TANGLED.posterior(0.4, 0.7, x);
        assertThat(posterior.mean()).containsExactly(mean, within(1e-10));
        for (int i = 0; i < 2; i++) {
            assertThat(posterior.covariance()[i])
                    .containsExactly(Moments.scatter(weights, grid, mean)[i], within(1e-10));
        }
    }

    @Test
    void orthogonalRidgesAreSummedApartSoManyAreCheap() {
        List<Ridge> ridges = IntStream.range(0, 20)
                .mapToObj(k -> new Ridge(
                        COS,
                        0.5,
                        IntStream.range(0, 20).mapToDouble(j -> j == k ? 2 : 0).toArray(),
                        1))
                .toList();
        double[] x = new double[20];
        Arrays.fill(x, 0.3);
        Posterior single = Ridges.of(new Ridge(COS, 0.5, new double[] {2}, 1)).posterior(0.5, 0.5, new double[] {0.3});
        assertThat(new Ridges(ridges).posterior(0.5, 0.5, x).mean()).containsOnly(single.mean()[0]);
    }

    @Test
    void refusesWhatIsNoLawOrCostsTooMuch() {
        double[] origin = {0, 0};
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Gaussian(origin, new double[][] {{1, 2}, {2, 1}}))
                .withMessageContaining("semidefinite");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Gaussian(origin, new double[][] {{1, 0.5}, {0, 1}}))
                .withMessageContaining("symmetric");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Mixture(new double[] {-1}, List.of(Gaussian.round(1, origin))))
                .withMessageContaining("weight");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Mixture.of(Gaussian.round(1, origin), Gaussian.round(1, 0.0)))
                .withMessageContaining("component 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Uniform(origin, new double[] {1, 0}))
                .withMessageContaining("axis 2");
        SplittableRandom random = new SplittableRandom(1);
        List<Ridge> coupled = Stream.generate(() -> new Ridge(COS, 1, RandomTargets.vector(9, random), 0))
                .limit(9)
                .toList();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Ridges(coupled))
                .withMessageContaining("limit");
    }
}
