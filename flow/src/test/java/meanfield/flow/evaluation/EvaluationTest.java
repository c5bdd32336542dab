package meanfield.flow.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.flow.RandomTargets;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.Sampler;
import meanfield.flow.field.Schedule;
import meanfield.flow.field.VectorField;
import meanfield.flow.law.Gaussian;
import meanfield.flow.law.Mixture;
import meanfield.flow.law.Samples;
import meanfield.flow.network.Network;
import meanfield.flow.network.Trainer;
import meanfield.flow.network.Training;
import meanfield.flow.transport.Wasserstein;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EvaluationTest {
    @ParameterizedTest
    @MethodSource("meanfield.flow.RandomTargets#seeds")
    void theorem21HoldsForTrainedNetworks(int seed) {
        ExactField exact = RandomTargets.field(seed, 1 + seed % 5 % 2);
        Network network = new Trainer(exact.target(), exact.path(), Training.of(List.of(24), 64, 600, 5e-3, seed))
                .train(Progress.NONE);
        ErrorBound bound = ErrorBound.measure(exact, network, network.lipschitzBound(), seed, Progress.NONE);
        Fidelity fidelity = Fidelity.measure(network, exact.target(), 400, 2, seed, Progress.NONE);
        assertThat(bound.lipschitzSearched()).isBetween(0.0, bound.lipschitzBound());
        assertThat(Math.log(fidelity.distance().mean())).isLessThan(bound.logSearchedRightSide());
        assertThat(bound.logSearchedRightSide()).isLessThan(bound.logRightSide());
    }

    /** For N(0, I) and σ = 1 the exact field is t x / (1 + t²), and a constant error ε moves samples by ε √2 asinh 1. */
    @Test
    void everyTermIsRightForAShiftedGaussianField() {
        ExactField exact = new ExactField(Mixture.of(Gaussian.round(1, 0, 0)), ProbabilityPath.of(Schedule.linear(1)));
        VectorField shifted = new VectorField() {
            @Override
            public int dimension() {
                return 2;
            }

            @Override
            public double[] velocity(double time, double... points) {
                return Arrays.stream(exact.velocity(time, points))
                        .map(v -> v + 0.1)
                        .toArray();
            }

            @Override
            public Matrix jacobian(double time, double... x) {
                return exact.jacobian(time, x);
            }
        };
        ErrorBound bound = ErrorBound.measure(exact, shifted, 0.5, 1, Progress.NONE);
        assertThat(bound.smoothingBias()).isCloseTo(Math.sqrt(Math.PI / 2), within(1e-12));
        assertThat(bound.fieldError().mean()).isCloseTo(0.02, within(1e-12));
        assertThat(bound.lipschitzSearched()).isCloseTo(Math.log(2) / 2, within(1e-4));
        assertThat(Math.exp(bound.logRightSide()))
                .isCloseTo(
                        Math.sqrt(Math.PI / 2) + Math.sqrt(2 * Math.E) * Math.exp(0.5) * Math.sqrt(0.02),
                        within(1e-10));
        double distance = Wasserstein.distance(
                Sampler.sample(exact, 50, 1, Progress.NONE), Sampler.sample(shifted, 50, 1, Progress.NONE));
        assertThat(distance).isCloseTo(0.2 * Math.log(1 + Math.sqrt(2)), within(1e-7));
    }

    @Test
    void aSmallNetworkLearnsEightModes() {
        Mixture ring = Mixture.of(IntStream.range(0, 8)
                .mapToObj(k -> Gaussian.round(0.2, 2 * Math.cos(k * Math.PI / 4), 2 * Math.sin(k * Math.PI / 4)))
                .toArray(Gaussian[]::new));
        Training training = Training.of(List.of(64, 64, 64), 256, 6000, 5e-3, 1).with(Training.Decay.COSINE);
        Samples rows = new Samples(ring.draw(10_000, new SplittableRandom(1)));
        Network network =
                new Trainer(rows, ProbabilityPath.of(Schedule.geometric(0.01)), training).train(Progress.NONE);
        double[][] samples = Sampler.sample(network, 1000, 1, Progress.NONE);
        List<Long> near = ring.landmarks().stream()
                .map(mode -> Arrays.stream(samples)
                        .filter(x -> Math.hypot(x[0] - mode[0], x[1] - mode[1]) < 0.6)
                        .count())
                .toList();
        assertThat(near).allMatch(count -> count > 80);
        assertThat(near.stream().mapToLong(Long::longValue).sum()).isGreaterThanOrEqualTo(930);
    }

    @Test
    void slopesAreThoseOfTheorem43() {
        assertThat(new ConvergenceRate(6, 1).provedSlope()).isEqualTo(-2.0 / 15);
        assertThat(new ConvergenceRate(6, 1).optimalSlope()).isEqualTo(-0.25);
    }
}
