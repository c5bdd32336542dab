package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ActivationTest {
    private static final Activation LEAKY =
            Activation.of("leaky", x -> Math.max(x, 0.1 * x), x -> x > 0 ? 1 : 0.1, x -> 0);

    static Stream<Object[]> smooth() {
        Stream<Object[]> pairs = Stream.of(
                new Object[] {Activation.softplus(12), (DoubleUnaryOperator) x -> Math.log1p(Math.exp(12 * x)) / 12},
                new Object[] {Activation.softplus(0.3), (DoubleUnaryOperator) x -> Math.log1p(Math.exp(0.3 * x)) / 0.3},
                new Object[] {tanh(4), (DoubleUnaryOperator) x -> Math.tanh(4 * x - 1)},
                new Object[] {sine(15), (DoubleUnaryOperator) x -> Math.sin(15 * x)},
                new Object[] {Activation.of("exp", Math::exp, Math::exp, Math::exp), (DoubleUnaryOperator) Math::exp});
        return pairs.flatMap(pair -> Stream.of(Space.values()).map(space -> new Object[] {pair[0], pair[1], space}));
    }

    /** The reference is the trapezoid rule in the plane, which knows nothing of Hermite series. */
    @ParameterizedTest
    @MethodSource("smooth")
    void theLossOfASharpOrGrowingActivationIsItsGaussianIntegral(
            Activation activation, DoubleUnaryOperator formula, Space space) {
        double length = space == Space.SPHERE ? 1 : 1.3;
        double[] neuron = {length * Math.cos(0.1), length * Math.sin(0.1)};
        double expected = 0;
        for (int i = -500; i <= 500; i++) {
            double x = i / 40.0;
            double label = formula.applyAsDouble(x);
            for (int j = -45; j <= 45; j++) {
                double y = j / 5.0;
                double residual = formula.applyAsDouble(neuron[0] * x + neuron[1] * y) - label;
                expected += residual * residual * Math.exp(-(x * x + y * y) / 2) / (2 * Math.PI * 200);
            }
        }
        assertThat(new Model(space, activation, Teacher.singleIndex(2))
                        .dynamics()
                        .loss(Matrix.of(neuron)))
                .isCloseTo(expected, within(1e-9 * (1 + expected)));
    }

    /** On samples σ′ and σ″ are used directly, and with a teacher through their series. */
    @ParameterizedTest
    @CsvSource({"SPHERE, true", "EUCLIDEAN, true", "EUCLIDEAN, false"})
    void aSuppliedSoftplusGivesTheRunOfTheBuiltInOne(Space space, boolean teacher) {
        Activation supplied = Activation.of(
                "mine",
                x -> Math.log1p(Math.exp(4 * x)) / 4,
                x -> 1 / (1 + Math.exp(-4 * x)),
                x -> Math.pow(Math.cosh(2 * x), -2));
        Data data = teacher ? Teacher.singleIndex(3) : Models.samples(1, 30, 3);
        Coupling run = run(new Model(space, supplied, data));
        Coupling expected = run(new Model(space, Activation.softplus(4), data));
        assertThat(run.neurons().data()).containsExactly(expected.neurons().data(), within(1e-8));
        assertThat(run.propagators().psi(0.5, 0).toMatrix().data())
                .containsExactly(expected.propagators().psi(0.5, 0).toMatrix().data(), within(1e-7));
    }

    /** For σ(x) = sin ax the kernel is q(z) = e^(−a²) sinh(a²z), and the teacher pulls with q′. */
    @Test
    void theVelocityOfAFastSineHasItsClosedForm() {
        double angle = 0.05;
        Matrix neuron = Matrix.of(new double[] {Math.cos(angle), Math.sin(angle)});
        double pull = 225 * Math.exp(225 * (Math.cos(angle) - 1)) / 2;
        Matrix velocity = new Model(Space.SPHERE, sine(15), Teacher.singleIndex(2))
                .dynamics()
                .velocity(neuron);
        assertThat(velocity.get(0, 0)).isCloseTo(pull * Math.pow(Math.sin(angle), 2), within(1e-9));
    }

    @Test
    void aKinkIsFoundAndRefusedByNameWhereItMatters() {
        Activation elu = Activation.of(
                "elu", x -> x > 0 ? x : Math.expm1(x), x -> x > 0 ? 1 : Math.exp(x), x -> x > 0 ? 0 : Math.exp(x));
        assertThatThrownBy(() -> new Model(Space.SPHERE, LEAKY, Teacher.singleIndex(3)))
                .hasMessageContaining("the derivative of leaky jumps at x = 0.0000");
        assertThatThrownBy(() -> new Model(
                        Space.SPHERE, Activation.tanh(), Teacher.singleIndex(3).withActivation(elu)))
                .hasMessageContaining("the second derivative of elu jumps");
        Coupling onSamples =
                run(new Model(Space.SPHERE, LEAKY, Teacher.singleIndex(3).draw(50, 1, LEAKY)));
        assertThat(onSamples.loss()[1]).isLessThan(onSamples.loss()[0]);
        assertThatThrownBy(onSamples::linearisation).hasMessageContaining("leaky on samples has no second derivative");
    }

    @Test
    void whatIsNoActivationIsRefusedByName() {
        assertThatThrownBy(() -> Activation.of("step", Math::signum, x -> 0)).hasMessageContaining("step jumps");
        assertThatThrownBy(() -> Activation.of("sine", Math::sin, Math::cos, Math::sin))
                .hasMessageContaining("the second derivative of sine is wrong");
        assertThatThrownBy(() -> Activation.of("log", Math::log, x -> 1 / x)).hasMessageContaining("of log is NaN");
        assertThatThrownBy(() -> new Model(Space.SPHERE, Activation.softplus(500), Teacher.singleIndex(3)))
                .hasMessageContaining("softplus of sharpness 500.0 is too sharp");
        assertThatThrownBy(() -> new Model(Space.SPHERE, tanh(200), Teacher.singleIndex(3)))
                .hasMessageContaining("tanh 200 is too sharp");
    }

    private static Activation sine(int rate) {
        return Activation.of(
                "sine " + rate,
                x -> Math.sin(rate * x),
                x -> rate * Math.cos(rate * x),
                x -> -rate * rate * Math.sin(rate * x));
    }

    private static Activation tanh(int rate) {
        DoubleUnaryOperator value = x -> Math.tanh(rate * x - 1);
        DoubleUnaryOperator slope = x -> rate * (1 - Math.pow(value.applyAsDouble(x), 2));
        return Activation.of(
                "tanh " + rate, value, slope, x -> -2 * rate * value.applyAsDouble(x) * slope.applyAsDouble(x));
    }

    private static Coupling run(Model model) {
        return Simulation.of(model)
                .width(3)
                .limit(Limit.particles(5))
                .time(TimeGrid.until(0.5, 1))
                .run();
    }
}
