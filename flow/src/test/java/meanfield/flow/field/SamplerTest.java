package meanfield.flow.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.flow.RandomTargets;
import meanfield.flow.law.Gaussian;
import meanfield.flow.law.Mixture;
import meanfield.flow.transport.Wasserstein;
import org.hipparchus.special.Erf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SamplerTest {
    @ParameterizedTest
    @ValueSource(doubles = {1, 1.01, 1.5, 4, 60})
    void aGaussiansFlowIsAffineWhateverThePath(double gamma) {
        Schedule own = new Schedule(t -> 1 / (1 + 9 * t), t -> -9 / Math.pow(1 + 9 * t, 2));
        for (Schedule schedule :
                new Schedule[] {own, Schedule.geometric(0.1), Schedule.linear(0.1), Schedule.cosine(0.1)}) {
            ExactField field = new ExactField(Mixture.of(Gaussian.round(2, 5.0)), new ProbabilityPath(schedule, gamma));
            assertThat(Sampler.push(field, new double[][] {{-1.5}}, Progress.NONE)[0][0])
                    .isCloseTo(5 - 1.5 * Math.hypot(2, 0.1), within(1e-5));
        }
    }

    /** On a line the flow is monotone, so it takes each quantile of Z to that of Y + σ_min Z. */
    @ParameterizedTest
    @MethodSource("meanfield.flow.RandomTargets#seeds")
    void theExactFlowTakesQuantilesToThoseOfExactDraws(int seed) {
        ExactField field = RandomTargets.field(seed, 1);
        SplittableRandom random = new SplittableRandom(seed);
        double[] smoothed = Arrays.stream(field.target().draw(40_000, random))
                .mapToDouble(y -> y[0] + field.path().schedule().sigmaMin() * random.nextGaussian())
                .toArray();
        for (double z : new double[] {-1.5, -0.4, 0.3, 2}) {
            double end = Sampler.push(field, new double[][] {{z}}, Progress.NONE)[0][0];
            double below = Arrays.stream(smoothed).filter(x -> x < end).count() / 40_000.0;
            // Four standard errors.
            assertThat(below).isCloseTo(Erf.erfc(-z / Math.sqrt(2)) / 2, within(0.01));
        }
    }

    @Test
    void aConstantErrorGrowsExponentiallyAsInExample22() {
        LinearField perturbed = new LinearField(3, 0.1);
        double distance = Wasserstein.distance(
                Sampler.sample(new LinearField(3, 0), 100, 1, Progress.NONE),
                Sampler.sample(perturbed, 100, 1, Progress.NONE));
        assertThat(distance).isCloseTo(0.1 / 3 * (Math.exp(3) - 1), within(1e-6));
        assertThat(perturbed.distanceFromUnperturbed()).isCloseTo(distance, within(1e-6));
    }

    @Test
    void samplesDoNotDependOnTheNumberOfThreads() {
        ExactField field = RandomTargets.field(0, 2);
        assertThat(Parallel.withThreads(3, () -> Sampler.sample(field, 300, 1, Progress.NONE)))
                .isDeepEqualTo(Parallel.withThreads(1, () -> Sampler.sample(field, 300, 1, Progress.NONE)));
    }
}
