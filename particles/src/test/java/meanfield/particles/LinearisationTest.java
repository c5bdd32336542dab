package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import meanfield.core.Lanes;
import meanfield.core.Memory;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;
import meanfield.particles.activation.Activation;
import meanfield.propagator.Propagators;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.dense.DenseSolver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinearisationTest {
    private static final String MODELS = "meanfield.particles.Models#all";
    private static final double STEP = 1e-5;
    private static final TimeGrid GRID = new TimeGrid(0, 1.5, 3, 1e-11);

    /** At time 0 the coupled neurons and the limit's are the given ones, so the velocity can be differenced there. */
    @ParameterizedTest
    @MethodSource(MODELS)
    void dAndHAreTheDerivativesOfTheVelocity(Model model) {
        Dynamics dynamics = new Dynamics(model, 1e-13);
        Matrix neurons = model.draw(83, 1);
        Matrix limit = model.draw(90, 2);
        Linearisation system =
                run(model, neurons, limit, new TimeGrid(0, 0.01, 1, 1e-11)).linearisation();
        double[] coordinates = Models.gaussian(3, 1, system.size()).data();
        Matrix tangents = system.toTangents(0, coordinates);
        Matrix ahead = neurons.plusTimes(STEP, tangents);
        Matrix behind = neurons.plusTimes(-STEP, tangents);

        Matrix moved = dynamics.velocity(ahead, limit)
                .minus(dynamics.velocity(behind, limit))
                .times(0.5 / STEP);
        Matrix pushed = dynamics.velocity(neurons, behind)
                .minus(dynamics.velocity(neurons, ahead))
                .times(0.5 / STEP);
        // Differences are of second order, except that ReLU's kernel has a kink where a neuron meets itself.
        double error = model.activation().isSmooth() ? 1e-7 * (1 + Vectors.largest(moved.data())) : STEP;
        assertThat(system.d(0).apply(coordinates)).containsExactly(system.toCoordinates(0, moved), within(error));
        assertThat(system.h(0).apply(coordinates)).containsExactly(system.toCoordinates(0, pushed), within(error));
        assertThat(system.toCoordinates(0, dynamics.interaction(neurons, tangents)))
                .containsExactly(system.h(0).apply(coordinates), within(1e-10));
    }

    /** With the network as its own limit, Ψ is the derivative of its final neurons by its first ones. */
    @ParameterizedTest
    @MethodSource(MODELS)
    void psiIsTheDerivativeOfTheFlow(Model model) {
        Matrix neurons = model.draw(7, 4);
        Coupling run = run(model, neurons, neurons, GRID);
        double[] coordinates = Models.gaussian(5, 1, run.linearisation().size()).data();
        Matrix tangents = run.linearisation().toTangents(0, coordinates);
        Matrix ahead = Simulation.of(model)
                .neurons(neurons.plusTimes(STEP, tangents))
                .time(GRID)
                .runAlone()
                .neurons();
        Matrix behind = Simulation.of(model)
                .neurons(neurons.plusTimes(-STEP, tangents))
                .time(GRID)
                .runAlone()
                .neurons();
        assertThat(run.linearisation()
                        .toTangents(1.5, run.propagators().psi(1.5, 0).apply(coordinates))
                        .data())
                .containsExactly(ahead.minus(behind).times(0.5 / STEP).data(), within(2e-6));
    }

    @ParameterizedTest
    @MethodSource(MODELS)
    void hIsPositiveSemidefiniteAndPsiComposesAndHasTheNormOfItsMatrix(Model model) {
        Coupling run = run(model, model.draw(6, 6), model.draw(15, 7), GRID.withTolerance(1e-9));
        Matrix h = run.linearisation().h(1.1).toMatrix();
        assertThat(h.data()).containsExactly(h.transpose().data(), within(1e-11));
        assertThat(Arrays.stream(Spectrum.valuesOf(h)).min().orElseThrow()).isGreaterThan(-1e-10);

        Propagators of = run.propagators();
        Matrix whole = of.psi(1.5, 0.2).toMatrix();
        assertThat(of.psi(1.5, 0.9)
                        .toMatrix()
                        .times(of.psi(0.9, 0.2).toMatrix())
                        .data())
                .containsExactly(whole.data(), within(1e-7));
        assertThat(of.psi(1.5, 0.2).logNorm()).isCloseTo(whole.logNorm(), within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void theSharedSearchFollowsTheTopVectorFromNeuronToNeuron(int seed) {
        Model model = new Model(Space.SPHERE, Activation.hermite(0, 0, 0, 0, 1), Teacher.singleIndex(5));
        Coupling run = run(model, model.draw(40, seed), model.draw(100, -seed), TimeGrid.until(5, 40));
        double[] dense = DenseSolver.ofPsi(run.linearisation(), 1e-8)
                .logNorms(run.times(), 1, fraction -> {}, Checkpoint.NONE)[0];
        assertThat(run.propagators().norms(run.times()).logPsi()).containsExactly(dense, within(1e-5));
    }

    /** A limit that starts a distance δ from the network leaves a remainder of order δ² beside gaps of order δ. */
    @ParameterizedTest
    @MethodSource(MODELS)
    void theLinearPredictionIsRightToFirstOrder(Model model) {
        Matrix neurons = model.draw(7, 8);
        Coupling run = run(model, neurons, neurons.plusTimes(STEP, Models.gaussian(9, 7, model.dimension())), GRID);
        assertThat(run.couplingError()[3]).isGreaterThan(1e-8);
        assertThat(run.linearisedCouplingError()[3]).isCloseTo(run.couplingError()[3], withinPercentage(0.1));
    }

    @Test
    void aTableOutOfMemoryComputesTheSameValuesWhenAsked() {
        TimeTable.Source source = (time, from, to) -> IntStream.range(from, to)
                .mapToObj(chunk -> new double[] {Math.sin(time + chunk)})
                .toArray(double[][]::new);
        TimeTable partial =
                new TimeTable(source, 2, new double[] {0, 1, 2, 3, 40}, 1e-9, 500, time -> {}, Checkpoint.NONE);
        for (double time = 0; time <= 40; time += 0.5) {
            assertThat(partial.at(time, 1)[0]).isCloseTo(Math.sin(time + 1), within(1e-9));
        }
    }

    @Test
    void aTableThatOutgrowsItsShareOfTheMemoryStartsAgainWithMore() {
        TimeTable.Source source = (time, from, to) -> new double[][] {new double[1000]};
        var starts = new AtomicInteger();
        // A lane has about 10 kB, and one interval of the table takes 112 kB.
        new Lanes((int) (Memory.limit() / 20_000)).run(() -> {
            starts.incrementAndGet();
            return Parallel.withThreads(
                    1,
                    () -> new TimeTable(
                            source, 1, new double[] {0, 1}, 1e-9, Memory.limit(), time -> {}, Checkpoint.NONE));
        });
        assertThat(starts).hasValue(2);
    }

    private static Coupling run(Model model, Matrix neurons, Matrix limit, TimeGrid grid) {
        return Simulation.of(model)
                .neurons(neurons)
                .limit(Limit.particles(limit))
                .time(grid)
                .run();
    }
}
