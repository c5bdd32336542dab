package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.GaussIntegratorFactory;
import org.hipparchus.analysis.polynomials.PolynomialsUtils;
import org.hipparchus.special.Erf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DynamicsTest {
    private static final Map<Activation, DoubleUnaryOperator> FORMULAS = Map.of(
            Models.CUBIC,
            x -> 0.2 + 0.5 * x + 0.7 * (x * x - 1) / Math.sqrt(2) + 0.4 * (x * x * x - 3 * x) / Math.sqrt(6),
            Activation.relu(),
            x -> Math.max(x, 0),
            Activation.erf(),
            Erf::erf,
            Activation.tanh(),
            Math::tanh,
            Activation.softplus(),
            x -> Math.log1p(Math.exp(x)));

    static Stream<Object[]> activationPairs() {
        List<Activation> all = FORMULAS.keySet().stream()
                .sorted(Comparator.comparing(Object::toString))
                .toList();
        return all.stream().flatMap(own -> all.stream().map(teacher -> new Object[] {own, teacher}));
    }

    @ParameterizedTest
    @MethodSource("activationPairs")
    void theLossIsTheGaussianIntegralOfTheSquaredResidual(Activation own, Activation teachers) {
        for (double length : new double[] {1, 2.5}) {
            Space space = length == 1 ? Space.SPHERE : Space.EUCLIDEAN;
            Teacher teacher = Teacher.of(Matrix.of(new double[] {length == 1 ? 1 : 1.7, 0}))
                    .withActivation(teachers);
            double angle = Math.PI / 4;
            Matrix neuron = Matrix.of(new double[] {length * Math.cos(angle), length * Math.sin(angle)});
            double expected = gaussianMean((x, y) -> Math.pow(
                    FORMULAS.get(own).applyAsDouble(neuron.get(0, 0) * x + neuron.get(0, 1) * y)
                            - FORMULAS.get(teachers)
                                    .applyAsDouble(teacher.neurons().get(0, 0) * x),
                    2));
            assertThat(new Model(space, own, teacher).dynamics().loss(neuron))
                    .isCloseTo(expected, within(1e-9 * (1 + expected)));
        }
    }

    @Test
    void theLossOnSamplesIsTheMeanOverTheRows() {
        Samples samples = Models.samples(1, 101, 3);
        double[] coefficients = new double[20];
        coefficients[19] = 1;
        Map<Activation, DoubleUnaryOperator> formulas = new HashMap<>(FORMULAS);
        var hermite19 = PolynomialsUtils.createHermitePolynomial(19);
        formulas.put(
                Activation.hermite(coefficients),
                x -> hermite19.value(x / Math.sqrt(2)) / Math.sqrt(0x1p19 * 121645100408832000.0));
        Matrix neurons = Models.gaussian(2, 85, 3).times(0.3);
        formulas.forEach((activation, formula) -> {
            double expected = IntStream.range(0, 101)
                    .mapToDouble(row ->
                            Arrays.stream(neurons.apply(samples.inputs().row(row)))
                                                    .map(formula)
                                                    .sum()
                                            / 85
                                    - samples.labels()[row])
                    .map(residual -> residual * residual / 101)
                    .sum();
            assertThat(new Model(Space.EUCLIDEAN, activation, samples)
                            .dynamics()
                            .loss(neurons))
                    .isCloseTo(expected, within(1e-11));
        });
    }

    /** The velocity is −m/2 times the gradient of the loss. The width makes tiles mirror each other. */
    @ParameterizedTest
    @MethodSource("meanfield.particles.Models#all")
    void theVelocityIsTheGradientOfTheLoss(Model model) {
        Dynamics dynamics = new Dynamics(model, 1e-13);
        Matrix neurons = model.draw(171, 1);
        Matrix direction = Models.gaussian(3, 171, model.dimension());
        double step = 1e-5;
        double slope =
                (dynamics.loss(neurons.plusTimes(step, direction)) - dynamics.loss(neurons.plusTimes(-step, direction)))
                        / (2 * step);
        Matrix velocity = dynamics.velocity(neurons);
        assertThat(Vectors.dot(velocity.data(), direction.data())).isCloseTo(-171 / 2.0 * slope, within(1e-6));
        assertThat(dynamics.velocity(neurons, neurons).data()).containsExactly(velocity.data(), within(1e-12));
    }

    @Test
    void standardizingGivesMeanZeroAndVarianceOneAndCentresAConstant() {
        Samples samples =
                Samples.of(Matrix.of(new double[] {1e9 + 1}, new double[] {1e9 + 3}), new double[] {5e-300, 1e-300});
        assertThat(samples.standardized().inputs().data()).containsExactly(new double[] {-1, 1}, within(1e-15));
        assertThat(samples.standardized().labels()).containsExactly(new double[] {1, -1}, within(1e-15));
        assertThat(Samples.of(samples.inputs(), new double[] {0.3, 0.1 + 0.2})
                        .standardized()
                        .labels())
                .containsExactly(0, 0);
    }

    /** Integrates in polar coordinates, in sectors that end where the ReLUs of the test have their kinks. */
    private static double gaussianMean(DoubleBinaryOperator function) {
        GaussIntegrator radii = new GaussIntegratorFactory().legendre(100, 0, 10);
        return IntStream.range(0, 8)
                .mapToObj(sector ->
                        new GaussIntegratorFactory().legendre(30, sector * Math.PI / 4, (sector + 1) * Math.PI / 4))
                .mapToDouble(angles -> angles.integrate(angle -> radii.integrate(r -> r
                        * Math.exp(-r * r / 2)
                        / (2 * Math.PI)
                        * function.applyAsDouble(r * Math.cos(angle), r * Math.sin(angle)))))
                .sum();
    }
}
