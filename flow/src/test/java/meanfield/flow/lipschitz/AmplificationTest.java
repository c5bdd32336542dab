package meanfield.flow.lipschitz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.flow.RandomTargets;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.Sampler;
import meanfield.flow.field.Schedule;
import meanfield.flow.law.Gaussian;
import meanfield.flow.law.Mixture;
import meanfield.flow.law.Samples;
import meanfield.flow.law.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AmplificationTest {
    private static Amplification search(Target target, double sigmaMin) {
        return Amplification.search(
                new ExactField(target, ProbabilityPath.of(Schedule.geometric(sigmaMin))), 3, Progress.NONE);
    }

    @Test
    void aGaussianIsStretchedByItsLargestDeviation() {
        Target target = Mixture.of(new Gaussian(new double[] {1, -1}, new double[][] {{5, 4}, {4, 5}}));
        assertThat(search(target, 0.1).logNorm()).isCloseTo(Math.log(9.01) / 2, within(1e-5));
    }

    @Test
    void theFlowToOnePointShrinksEverythingBySigmaMin() {
        var field = new ExactField(Mixture.of(Gaussian.round(0, 1, 1)), ProbabilityPath.of(Schedule.linear(1e-6)));
        assertThat(Amplification.search(field, 3, Progress.NONE).logNorm()).isCloseTo(Math.log(1e-6), within(1e-4));
    }

    @Test
    void aHugeBoxFindsWhatASmallOneDoes() {
        Target target = Mixture.of(Gaussian.round(0.3, -1.0), Gaussian.round(0.5, 2.0));
        var field = new ExactField(target, ProbabilityPath.of(Schedule.geometric(0.01)));
        assertThat(Amplification.search(field, 1e4, Progress.NONE).logNorm())
                .isCloseTo(search(target, 0.01).logNorm(), within(1e-2));
    }

    /** On a line ψ′ is φ(x) / p(ψ(x)). In the gap, x is the quantile 0.3 of a Gaussian, and p is least near y = 0. */
    @Test
    void findsTheStartBetweenModesThatNoDoubleCanName() {
        Target target =
                new Mixture(new double[] {0.3, 0.7}, List.of(Gaussian.round(0.1, -2.0), Gaussian.round(0.1, 2.0)));
        double variance = 0.01 + 1e-4;
        double quantile = -0.5244005127080407;
        double expected = -quantile * quantile / 2 + 2 / variance + Math.log(variance / (4 * 0.3 * 0.7)) / 2;
        Amplification found = search(target, 0.01);
        assertThat(found.logNorm()).isCloseTo(expected, withinPercentage(0.02));
        assertThat(found.start()[0]).isCloseTo(quantile, within(1e-6));
        assertThat(found.resolved()).isTrue();
    }

    /** Classical Runge–Kutta, run backward from (−0.91721690, 1.93487908), starts in the box and gives 2302.0. */
    @Test
    void followsTheBorderBetweenTwoRowsToTheEdgeOfTheBox() {
        double[][] rows = {
            {0.12, 0.82}, {-1.86, 1.75}, {-0.64, -0.44}, {-1.04, 0.02}, {1.16, -0.11},
            {-0.50, 0.07}, {-0.78, 0.29}, {0.08, -0.14}, {-0.35, 2.31}, {0.02, 0.79},
            {0.83, -0.06}, {-1.42, 0.23}, {-0.02, -0.50}, {-0.39, 1.17}, {-0.36, 1.18},
            {-1.06, 1.27}, {0.74, 0.17}, {1.81, -1.05}, {1.73, 0.16}, {-1.40, -0.72}
        };
        Amplification found = search(new Samples(rows), 0.01);
        assertThat(found.logNorm()).isCloseTo(2302.0, withinPercentage(0.1));
        assertThat(found.end()).containsExactly(new double[] {-0.917, 1.935}, within(0.01));
    }

    /** On the border between two rows Δ apart, log ‖J‖ is Δ²/8σ_min² + log σ_min, whatever the schedule. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-2, 1e-3, 1e-4})
    void theBorderBetweenTwoRowsIsResolvedHoweverStiff(double sigmaMin) {
        Samples line = new Samples(new double[][] {{-0.3}, {1.1}});
        Amplification found = Amplification.search(
                new ExactField(line, ProbabilityPath.of(Schedule.linear(sigmaMin))),
                Region.covering(line),
                Progress.NONE);
        assertThat(found.logNorm())
                .isCloseTo(1.96 / (8 * sigmaMin * sigmaMin) + Math.log(sigmaMin), withinPercentage(1e-4));
        assertThat(found.resolved()).isTrue();
    }

    /** The triangle is acute, so the path to the middle of its longest side meets no third row. */
    @Test
    void theWidestStiffBorderInAPlaneIsFound() {
        Amplification found = search(new Samples(new double[][] {{0, 0}, {0.3, 2}, {1.5, 0.4}}), 1e-4);
        assertThat(found.logNorm()).isCloseTo(4.09 / 8e-8, withinPercentage(1e-3));
        assertThat(found.resolved()).isTrue();
    }

    @Test
    void saysWhenABorderIsThinnerThanADoubleResolves() {
        Amplification found = search(new Samples(new double[][] {{-1.1}, {0.7}}), 1e-9);
        assertThat(found.resolved()).isFalse();
        assertThat(found.logNorm()).isLessThan(1.0001 * 1.8 * 1.8 / 8e-18);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 4, 5, 6})
    void matchesFiniteDifferencesOfTheFlowAndStaysBelowGronwall(int seed) {
        ExactField field = RandomTargets.field(seed, 2);
        Amplification found = Amplification.search(field, 2, Progress.NONE);
        double[] x = found.start();
        double[][] starts = {{x[0] + 1e-5, x[1]}, {x[0] - 1e-5, x[1]}, {x[0], x[1] + 1e-5}, {x[0], x[1] - 1e-5}};
        double[][] ends = Sampler.push(field, starts, Progress.NONE);
        Matrix derivative = Matrix.from(2, 2, (i, j) -> (ends[2 * j][i] - ends[2 * j + 1][i]) / 2e-5);
        assertThat(found.logNorm()).isCloseTo(derivative.logNorm(), within(1e-4));
        // The wider box holds the paths, and the integrals have three digits.
        LipschitzProfile profile = LipschitzProfile.of(field, 5, Progress.NONE);
        assertThat(profile.oneSidedIntegral()).isBetween(found.logNorm() - 1e-3, profile.integral());
    }
}
