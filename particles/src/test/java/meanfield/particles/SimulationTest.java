package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.function.Supplier;
import meanfield.core.Parallel;
import meanfield.core.TooLargeException;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import meanfield.propagator.Analysis;
import meanfield.propagator.AnalysisResult;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.Bounds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulationTest {
    private static final Model QUARTIC =
            new Model(Space.SPHERE, Activation.hermite(0, 0, 0, 0, 1), Teacher.singleIndex(6));

    @ParameterizedTest
    @MethodSource("meanfield.particles.Models#all")
    void bothLossesFallAndTheOutputTimesDoNotChangeThem(Model model) {
        Simulation simulation = Simulation.of(model).width(12).limit(Limit.particles(model.draw(30, ~1)));
        Coupling run = simulation.time(TimeGrid.until(3, 12)).run();
        for (int k = 1; k <= 12; k++) {
            assertThat(run.loss()[k]).isLessThan(run.loss()[k - 1]);
            assertThat(run.meanFieldLoss()[k]).isLessThan(run.meanFieldLoss()[k - 1]);
        }
        assertThat(simulation.time(TimeGrid.until(3, 1)).runAlone().loss()[1]).isEqualTo(run.loss()[12]);
    }

    /** With h_2, the square of one neuron's overlap is logistic with the rate 4, and the loss is 2 − 2α². */
    @Test
    void aNeuronBesideASaddleEscapesOnTime() {
        Matrix start = Matrix.of(new double[] {1e-12, 1, 0});
        Coupling run = Simulation.of(new Model(Space.SPHERE, Activation.hermite(0, 0, 1), Teacher.singleIndex(3)))
                .neurons(start)
                .limit(Limit.particles(start))
                .time(TimeGrid.until(Math.log(1e24) / 4, 1))
                .run();
        // About a hundred steps, each with a relative error of up to √tolerance.
        assertThat(run.loss()[1]).isCloseTo(1, within(1e-2));
        assertThat(run.meanFieldLoss()[1]).isCloseTo(1, within(1e-2));
    }

    /** With σ(x) = x and one row at x = 1, a prediction has f′ = y − f, so a gap between two falls as e^−t. */
    @ParameterizedTest
    @ValueSource(doubles = {1, 1e9, 1e18})
    void theFunctionErrorKeepsItsDigitsBesideLargeLabels(double label) {
        Samples row = Samples.of(Matrix.of(new double[] {1}), new double[] {label});
        Coupling run = Simulation.of(new Model(Space.EUCLIDEAN, Activation.hermite(0, 1), row))
                .neurons(Matrix.of(new double[] {0.7}))
                .limit(Limit.particles(Matrix.of(new double[] {0.4})))
                .time(new TimeGrid(0, 1 / label, 7, 1e-11))
                .run();
        for (int k = 0; k <= 7; k++) {
            assertThat(run.functionError()[k]).isCloseTo(0.09 * Math.exp(-2 * run.times()[k]), within(1e-10));
        }
    }

    /** With σ(x) = x on the sphere, one neuron has α′ = 1 − α², D = −α + 1 and H = 1. */
    @Test
    void oneLinearNeuronFollowsItsClosedForm() {
        Matrix start = Matrix.of(new double[] {0, 0.6, 0.8});
        Coupling run = Simulation.of(new Model(Space.SPHERE, Activation.hermite(0, 1), Teacher.singleIndex(3)))
                .neurons(start)
                .limit(Limit.particles(start))
                .time(new TimeGrid(0, 2, 1, 1e-10))
                .run();
        assertThat(run.loss()[1]).isCloseTo(2 - 2 * Math.tanh(2), within(1e-9));
        assertThat(run.propagators().psi(2, 0).norm()).isCloseTo(1 / Math.cosh(2), within(1e-7));
        assertThat(run.propagators().j(2, 0).norm()).isCloseTo(Math.exp(2) / Math.cosh(2), within(1e-7));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneThreadAndSeveralGiveTheSameBits(boolean teacher) {
        Model model = teacher ? QUARTIC : new Model(Space.EUCLIDEAN, Activation.tanh(), Models.samples(1, 200, 6));
        TimeGrid grid = new TimeGrid(0, 1, 3, 1e-6);
        Supplier<double[][]> results = () -> {
            Coupling run = Simulation.of(model)
                    .width(170)
                    .limit(Limit.particles(500))
                    .time(grid)
                    .run();
            AnalysisResult analysis = Analysis.of(Bounds.LOG_NORM).run(run.linearisation(), grid);
            return new double[][] {
                run.neurons().data(),
                run.functionError(),
                run.linearisedCouplingError(),
                analysis.norms().orElseThrow().logPsi(),
                analysis.bounds().get("log_norm").logBoundOverTime().orElseThrow()
            };
        };
        assertThat(Parallel.withThreads(5, results)).isDeepEqualTo(Parallel.withThreads(1, results));
    }

    /** The reference is plain gradient descent with a small step. */
    @Test
    void reluOnSamplesIsSimulatedAndHasNoPropagator() {
        Model model = new Model(Space.EUCLIDEAN, Activation.relu(), Models.samples(2, 40, 3));
        Simulation simulation =
                Simulation.of(model).width(8).limit(Limit.particles(16)).time(TimeGrid.until(4, 1));
        Dynamics dynamics = model.dynamics();
        Matrix neurons = model.draw(8, 1);
        for (int step = 0; step < 40_000; step++) {
            neurons = neurons.plusTimes(1e-4, dynamics.velocity(neurons));
        }
        Coupling run = simulation.run();
        assertThat(run.loss()[1]).isCloseTo(dynamics.loss(neurons), within(1e-4));
        assertThatThrownBy(run::linearisation).hasMessageContaining("relu on samples");
        assertThatThrownBy(simulation::requirePropagator).hasMessageContaining("relu on samples");
    }

    /** On a line, a neuron w > 0 against the label −relu(x) has w′ = −(1 + w)/2 until it reaches 0. */
    @Test
    void aReluNeuronThatReachesTheOriginRestsThere() {
        Model model = new Model(
                Space.EUCLIDEAN, Activation.relu(), Teacher.singleIndex(1).withWeights(-1));
        Matrix start = Matrix.of(new double[] {1});
        Coupling run = Simulation.of(model)
                .neurons(start)
                .limit(Limit.particles(start))
                .time(TimeGrid.until(100, 100))
                .run();
        assertThat(run.loss()[1]).isCloseTo(2 * Math.exp(-1), within(1e-7));
        assertThat(run.loss()[100]).isCloseTo(0.5, within(1e-6));
        assertThatThrownBy(run::linearisation).hasMessageContaining("shrinks to the origin at about t = 1.");
    }

    @Test
    void aReluNeuronCrossesTheOriginWhereTheOtherSideLeadsOutward() {
        Model model = new Model(
                Space.EUCLIDEAN,
                Activation.relu(),
                Teacher.of(Matrix.of(new double[] {1}, new double[] {-1})).withWeights(1, -1));
        Training run = Simulation.of(model)
                .neurons(Matrix.of(new double[] {-1}))
                .time(TimeGrid.until(60, 1))
                .runAlone();
        assertThat(run.neurons().get(0, 0)).isCloseTo(1, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 5})
    void reluInTheWholeSpaceRunsOnAfterNeuronsDie(int dimension) {
        Model model = new Model(Space.EUCLIDEAN, Activation.relu(), Teacher.singleIndex(dimension));
        Coupling run = Simulation.of(model)
                .width(16)
                .limit(Limit.particles(64))
                .time(TimeGrid.until(200, 10))
                .run();
        for (int k = 1; k <= 10; k++) {
            assertThat(run.meanFieldLoss()[k]).isLessThan(run.meanFieldLoss()[k - 1]);
        }
    }

    @Test
    void wrongAndOversizedRunsAreRefusedBeforeTheyStart() {
        Simulation simulation = Simulation.of(QUARTIC).time(TimeGrid.until(1, 1));
        assertThatThrownBy(simulation::run).hasMessageContaining("needs a width");
        assertThatThrownBy(() -> simulation.neurons(Matrix.identity(6).times(2)))
                .hasMessageContaining("its length is 2.0");
        assertThatThrownBy(() -> simulation.neurons(Matrix.identity(5))).hasMessageContaining("dimension 5");
        assertThatThrownBy(() -> simulation.width(2_000_000_000).run()).isInstanceOf(TooLargeException.class);
    }
}
