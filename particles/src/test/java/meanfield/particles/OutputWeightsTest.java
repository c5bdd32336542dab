package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.Stream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OutputWeightsTest {
    private static final double STEP = 1e-5;
    private static final TimeGrid GRID = new TimeGrid(0, 1, 2, 1e-10);

    /** Three weights do not divide a tile, so the second tile starts in the middle of the list. */
    static Stream<Model> weighted() {
        return Stream.of(Space.values())
                .flatMap(space -> Stream.of(Teacher.singleIndex(4), Models.samples(1, 50, 4))
                        .map(data -> new Model(space, Activation.erf(), data).withOutputWeights(2, -1.5, 0.5)));
    }

    /** For an odd activation, a neuron w of weight −a is the neuron −w of weight a, and a σ is an activation too. */
    @ParameterizedTest
    @MethodSource("weighted")
    void signedWeightsAreMirroredNeuronsOfAScaledOddActivation(Model setting) {
        Model signed = new Model(setting.space(), Activation.hermite(0, 0.5, 0, 0.25), setting.data())
                .withOutputWeights(2, -2);
        Data data = setting.data() instanceof Teacher teacher
                ? teacher.withActivation(signed.activation())
                : setting.data();
        Model plain = new Model(setting.space(), Activation.hermite(0, 1, 0, 0.5), data);
        Matrix neurons = signed.draw(8, 1);
        Matrix limit = signed.draw(20, 2);
        Coupling run = run(signed, neurons, limit);
        Coupling expected = run(plain, mirrored(neurons), mirrored(limit));

        assertThat(mirrored(run.neurons()).data())
                .containsExactly(expected.neurons().data(), within(1e-8));
        assertThat(run.loss()).containsExactly(expected.loss(), within(1e-8));
        assertThat(run.meanFieldLoss()).containsExactly(expected.meanFieldLoss(), within(1e-8));
        assertThat(run.functionError()).containsExactly(expected.functionError(), within(1e-8));
        assertThat(run.linearisedCouplingError()).containsExactly(expected.linearisedCouplingError(), within(1e-7));
        assertThat(run.propagators().j(1, 0).logNorm())
                .isCloseTo(expected.propagators().j(1, 0).logNorm(), within(1e-6));
        assertThat(run.propagators().psi(1, 0).logNorm())
                .isCloseTo(expected.propagators().psi(1, 0).logNorm(), within(1e-6));
    }

    @ParameterizedTest
    @MethodSource("weighted")
    void theVelocityIsTheGradientOfTheLossAndDMinusHIsItsDerivative(Model model) {
        Dynamics dynamics = new Dynamics(model, 1e-13);
        Matrix neurons = model.draw(171, 1);
        Linearisation system = run(model, neurons, neurons).linearisation();
        double[] coordinates = Models.gaussian(3, 1, system.size()).data();
        Matrix tangents = system.toTangents(0, coordinates);
        Matrix ahead = neurons.plusTimes(STEP, tangents);
        Matrix behind = neurons.plusTimes(-STEP, tangents);

        double slope = (dynamics.loss(ahead) - dynamics.loss(behind)) / (2 * STEP);
        assertThat(Vectors.dot(dynamics.velocity(neurons).data(), tangents.data()))
                .isCloseTo(-171 / 2.0 * slope, within(1e-6));
        double[] linear = system.d(0).apply(coordinates);
        Vectors.addScaled(-1, system.h(0).apply(coordinates), linear);
        Matrix change = dynamics.velocity(ahead).minus(dynamics.velocity(behind));
        assertThat(linear).containsExactly(system.toCoordinates(0, change.times(0.5 / STEP)), within(1e-6));
    }

    @Test
    void aWidthMustGiveEachWeightAnEqualShareAndTheDefaultLimitDoes() {
        Model model = weighted().findFirst().orElseThrow();
        Simulation simulation = Simulation.of(model).time(TimeGrid.until(0.1, 1));
        assertThatThrownBy(() -> simulation.width(10)).hasMessageContaining("3 output weights; try 12");
        assertThatThrownBy(() -> simulation
                        .width(9)
                        .limit(Limit.particles(model.draw(10, 2)))
                        .run())
                .hasMessageContaining("try 12");
        assertThatThrownBy(() -> model.withOutputWeights(0, 0)).hasMessageContaining("must not be 0");
        assertThat(simulation.width(9).run().notes()).anyMatch(note -> note.contains("1,032 particles"));
    }

    private static Matrix mirrored(Matrix neurons) {
        return Matrix.from(neurons.rows(), neurons.columns(), (i, k) -> (i % 2 == 0 ? 1 : -1) * neurons.get(i, k));
    }

    private static Coupling run(Model model, Matrix neurons, Matrix limit) {
        return Simulation.of(model)
                .neurons(neurons)
                .limit(Limit.particles(limit))
                .time(GRID)
                .run();
    }
}
