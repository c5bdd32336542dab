package meanfield.flow.lipschitz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.concurrent.atomic.AtomicLong;
import meanfield.flow.RandomTargets;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.Schedule;
import meanfield.flow.law.Gaussian;
import meanfield.flow.law.Mixture;
import meanfield.flow.law.Samples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrbitTest {
    private static Orbit orbit(ExactField field, double[] point, boolean isEnd) {
        return new Orbit(field, point, isEnd, new AtomicLong(1_000_000));
    }

    /** The flow to a Gaussian is linear, and stretches by the root of the largest variance, 9, plus σ_min². */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPathThatStandsStillIsSurveyedFromEitherEnd(boolean isEnd) {
        var target = Mixture.of(new Gaussian(new double[2], new double[][] {{5, 4}, {4, 5}}));
        var field = new ExactField(target, ProbabilityPath.of(Schedule.geometric(0.1)));
        assertThat(orbit(field, new double[2], isEnd).survey().logNorm()).isCloseTo(Math.log(9.01) / 2, within(1e-3));
    }

    /** On a line J is a ratio of densities, here that of the Gaussian at 0 to that midway between rows 2 apart. */
    @ParameterizedTest
    @ValueSource(doubles = {0.30000000000000004, -1.1, 2})
    void aStiffPathAlongABorderHasTheExactAmplification(double middle) {
        double sigma = 0.005;
        var target = new Samples(new double[][] {{middle - 1}, {middle + 1}});
        var field = new ExactField(target, ProbabilityPath.of(Schedule.linear(sigma)));
        assertThat(orbit(field, new double[] {middle}, true).logNorm())
                .isCloseTo(0.5 / (sigma * sigma) + Math.log(sigma), within(1e-3));
    }

    /** This path follows one border to a corner of three rows, and leaves it along another. */
    @Test
    void theImplicitMethodAgreesWithTheDenseSolverWhereABorderTurns() {
        var target = new Samples(new double[][] {{-1.86, 1.75}, {-0.35, 2.31}, {-1.06, 1.27}});
        var field = new ExactField(target, ProbabilityPath.of(Schedule.geometric(0.01)));
        double[] end = {-0.917217, 1.934879};
        Orbit explicit = orbit(field, end, true);
        Orbit.Survey implicit = new StiffOrbit(field, new AtomicLong(10_000)).survey(end);
        assertThat(implicit.logNorm()).isCloseTo(explicit.logNorm(), within(0.1));
        assertThat(implicit.start()).containsExactly(explicit.survey().start(), within(1e-5));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
    void surveysFromBothEndsAgreeWithTheDenseSolver(int seed) {
        ExactField field = RandomTargets.field(seed, 2);
        Orbit forward = orbit(field, new double[] {0.4, -0.3}, false);
        Orbit.Survey survey = forward.survey();
        assertThat(survey.logNorm()).isCloseTo(forward.logNorm(), within(1e-3));
        Orbit backward = orbit(field, survey.end(), true);
        assertThat(backward.survey().logNorm()).isCloseTo(backward.logNorm(), within(1e-3));
    }
}
