package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.core.kernel.Points;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import meanfield.particles.landscape.Comparison;
import meanfield.particles.pair.Potential;
import meanfield.propagator.TimeGrid;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParticleLimitTest {
    private static final int PARTICLES = 600;
    private static final double TOLERANCE = 1e-8;

    static Stream<Model> summarised() {
        Teacher unlike = Teacher.of(Models.gaussian(1, 3, 4).times(0.5))
                .withWeights(0.8, -0.3, 0.5)
                .withActivation(Activation.tanh());
        return Stream.of(
                new Model(Space.SPHERE, Activation.hermite(0, 0, 0, 0, 1), Teacher.singleIndex(5)),
                new Model(Space.SPHERE, Activation.hermite(0, 0, 1), Teacher.singleIndex(9)),
                new Model(Space.SPHERE, Activation.hermite(0.3, 1), Teacher.singleIndex(16)),
                new Model(Space.SPHERE, Models.CUBIC, unlike).withOutputWeights(1.5, -0.5),
                new Model(Space.EUCLIDEAN, Activation.tanh(), Models.samples(2, 50, 4)));
    }

    /** The reference trains the same particles as a network, more finely, and stops at each time. */
    @ParameterizedTest
    @MethodSource("summarised")
    void aSummaryStandsForTheParticlesBetweenSteps(Model model) {
        Dynamics dynamics = new Dynamics(model, TOLERANCE);
        Matrix start = model.draw(PARTICLES, 1);
        MeanField limit =
                Limit.particles(start).solve(dynamics, 10, 0, new TimeGrid(0, 3, 1, TOLERANCE), Progress.NONE);
        limit.keepPath(Double.POSITIVE_INFINITY, Progress.NONE);
        assertThat(limit.bytes()).isPositive().isLessThan(10.0 * Double.BYTES * start.data().length);

        Points network = dynamics.points(model.draw(10, 2).data());
        for (double time : new double[] {0.013, 0.4, 1.7, 2.99, 3}) {
            Points particles = dynamics.points(Simulation.of(model)
                    .neurons(start)
                    .time(new TimeGrid(0, time, 1, 1e-11))
                    .runAlone()
                    .neurons()
                    .data());
            assertThat(entries(limit.compare(network, time)))
                    .containsExactly(entries(dynamics.landscape().compare(network, particles)), within(TOLERANCE));
            assertThat(hessians(limit.potential(time), network))
                    .containsExactly(
                            hessians(dynamics.landscape().potential(particles), network), within(10 * TOLERANCE));
        }
    }

    /** A sharp softplus has a near-kink wherever a particle crosses a row, and the steps collapse there. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-8, 1e-12})
    void theLossOfFewSharpParticlesIsThatOfTheSameNetwork(double tolerance) {
        for (int seed = 0; seed < 12; seed++) {
            Model model = new Model(Space.EUCLIDEAN, Activation.softplus(100), Models.samples(seed, 12, 3));
            Matrix start = model.draw(16, seed);
            Coupling run = Simulation.of(model)
                    .neurons(start)
                    .limit(Limit.particles(start))
                    .time(new TimeGrid(0, 4, 400, tolerance))
                    .run();
            assertThat(run.meanFieldLoss()).containsExactly(run.loss(), within(10 * tolerance));
        }
    }

    private static double[] entries(Comparison comparison) {
        return new double[] {comparison.loss(), comparison.meanFieldLoss(), comparison.functionError()};
    }

    private static double[] hessians(Potential potential, Points at) {
        Points hessians = new Points(at.count(), at.dimension() * (at.dimension() + 1) / 2);
        potential.addHessians(at, hessians);
        return Dynamics.toMatrix(hessians).data();
    }
}
