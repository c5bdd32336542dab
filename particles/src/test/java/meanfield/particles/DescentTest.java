package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import meanfield.core.Parallel;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DescentTest {
    private static final Activation LINEAR = Activation.hermite(0, 1);

    /** With σ(x) = x in R^d, each step multiplies the residual by 1 − η, where the flow has e^(−t). */
    @Test
    void aLinearNeuronDescendsGeometrically() {
        Training run = Simulation.of(new Model(Space.EUCLIDEAN, LINEAR, Teacher.singleIndex(2)))
                .neurons(Matrix.of(new double[] {1, 1}))
                .descent(Descent.plain(0.25))
                .time(TimeGrid.until(1, 2))
                .runAlone();
        FlowComparison flow = run.flowComparison().orElseThrow();
        double gap = Math.exp(-1) - Math.pow(0.75, 4);
        assertThat(run.loss()).containsExactly(new double[] {1, Math.pow(0.75, 4), Math.pow(0.75, 8)}, within(1e-14));
        assertThat(flow.flowLoss()[2]).isCloseTo(Math.exp(-2), within(1e-8));
        assertThat(flow.distance()[2]).isCloseTo(gap, within(1e-8));
        assertThat(flow.functionError()[2]).isCloseTo(gap * gap, within(1e-8));
    }

    @ParameterizedTest
    @EnumSource(Space.class)
    void halvingTheStepHalvesTheDistanceFromTheFlow(Space space) {
        Model model = new Model(space, Activation.erf(), Teacher.singleIndex(4)).withOutputWeights(2, -1);
        double ratio = distance(model, Descent.plain(0.02), 1) / distance(model, Descent.plain(0.01), 1);
        assertThat(ratio).isCloseTo(2, within(0.05));
    }

    /** The noise of SGD has a variance proportional to η/batch. Means over 24 seeds are good to about 10%. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void sixteenTimesTheBatchQuartersTheDistanceFromTheFlow(boolean fresh) {
        Teacher teacher = Teacher.singleIndex(6);
        Data data = fresh ? teacher : teacher.draw(8000, 1, Activation.tanh());
        Model model = new Model(Space.SPHERE, Activation.tanh(), data);
        double[] means = IntStream.of(1, 16)
                .mapToDouble(batch -> IntStream.range(0, 24)
                        .mapToDouble(seed -> distance(model, Descent.stochastic(0.02, batch), seed))
                        .sum())
                .toArray();
        assertThat(means[0] / means[1]).isBetween(3.0, 5.3);
    }

    /** Row k moves coordinate k alone, so the end tells how often each row was in a batch. */
    @Test
    void eachPassUsesEveryRowOnce() {
        Samples table = Samples.of(Matrix.identity(6), new double[] {1, 1, 1, 1, 1, 1});
        Training run = Simulation.of(new Model(Space.EUCLIDEAN, LINEAR, table))
                .neurons(Matrix.of(new double[6]))
                .descent(Descent.stochastic(1, 2).withoutFlow())
                .time(TimeGrid.until(9, 1))
                .runAlone();
        assertThat(run.neurons().data()).containsOnly(0.875);
        assertThat(run.flowComparison()).isEmpty();
    }

    @Test
    void sgdGivesTheSameBitsOnAnyNumberOfThreadsAndIsReplayedForDuhamel() {
        Model model = new Model(Space.SPHERE, Models.CUBIC, Teacher.singleIndex(4));
        Simulation simulation = Simulation.of(model)
                .width(170)
                .limit(Limit.particles(model.draw(50, 2)))
                .descent(Descent.stochastic(0.1, 200))
                .time(TimeGrid.until(0.5, 1));
        Coupling run = Parallel.withThreads(3, simulation::run);
        assertThat(Parallel.withThreads(1, simulation::run).neurons()).isEqualTo(run.neurons());
        assertThat(run.duhamel().actual()).containsExactly(run.couplingError(), within(1e-12));
    }

    @Test
    void stepsThatDoNotFitOrDivergeAreRefusedWithARemedy() {
        Simulation simulation = Simulation.of(new Model(Space.EUCLIDEAN, LINEAR, Models.samples(1, 10, 2)))
                .width(2);
        assertThatThrownBy(simulation.descent(Descent.plain(0.3)).time(TimeGrid.until(1, 1))::runAlone)
                .hasMessageContaining("try 0.25");
        assertThatThrownBy(() -> simulation.descent(Descent.stochastic(0.1, 11)))
                .hasMessageContaining("10 samples");
        assertThatThrownBy(simulation.descent(Descent.plain(10).withoutFlow()).time(TimeGrid.until(1000, 1))::runAlone)
                .hasMessageContaining("lower the step size");
    }

    private static double distance(Model model, Descent descent, int seed) {
        Training run = Simulation.of(model)
                .width(4)
                .seed(seed)
                .descent(descent)
                .time(new TimeGrid(0, 1, 1, 1e-6))
                .runAlone();
        return run.flowComparison().orElseThrow().distance()[1];
    }
}
