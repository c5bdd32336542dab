package meanfield.propagator;

import static meanfield.propagator.Systems.square;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.TabulatedSystem;
import meanfield.propagator.volterra.Propositions;
import meanfield.propagator.volterra.Verdict;
import meanfield.propagator.volterra.VolterraEquation;
import meanfield.propagator.volterra.VolterraEquation.Kernel;
import meanfield.propagator.volterra.VolterraSolution;
import org.hipparchus.special.Gamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VolterraTest {
    @ParameterizedTest
    @ValueSource(doubles = {1e-4, 1e-8, 1e-12})
    void aConvolutionGivesTheCosineToTheTolerance(double tolerance) {
        VolterraSolution solution =
                VolterraEquation.of((t, s) -> square(t - s), t -> square(1)).solve(0, 20, tolerance);
        for (double time = 0; time <= 20; time += 0.625) {
            assertThat(solution.at(time).get(0, 0)).isCloseTo(Math.cos(time), within(tolerance));
        }
    }

    @Test
    void aKernelThatIsNeitherSymmetricNorAConvolutionGivesItsClosedForm() {
        // X = (e^t, cos t), and a = X + ∫C X worked out by hand.
        VolterraEquation equation = VolterraEquation.of(
                (t, s) -> square(t * s, 1, Math.exp(-s), t * t),
                t -> Matrix.wrap(2, 1, new double[] {
                    Math.exp(t) + t * ((t - 1) * Math.exp(t) + 1) + Math.sin(t), Math.cos(t) + t + t * t * Math.sin(t)
                }));
        assertThat(equation.solve(0, 2, 1e-11).at(2).data())
                .containsExactly(new double[] {Math.exp(2), Math.cos(2)}, within(1e-10));
    }

    @Test
    void aStiffKernelAndOneThatOscillatesOnlyInItsPastAreResolved() {
        assertThat(VolterraEquation.of((t, s) -> square(1e4), t -> square(1))
                        .solve(0, 1, 1e-9)
                        .at(2e-4)
                        .get(0, 0))
                .isCloseTo(Math.exp(-2), within(1e-9));
        // X = 1, which any panel resolves.
        VolterraEquation ringing = VolterraEquation.of(
                (t, s) -> square(t > 1 ? Math.cos(90 * s) : 0), t -> square(t > 1 ? 1 + Math.sin(90 * t) / 90 : 1));
        assertThat(ringing.withJumps(1).solve(0, 1.1, 1e-9).at(1.1).get(0, 0)).isCloseTo(1, within(1e-9));
    }

    @Test
    void duhamelsEquationGivesPsi() {
        LinearSystem system = TabulatedSystem.builder()
                .at(0, square(0.3, 1, 0, -0.5), square(1, 1, 1, 1))
                .at(1, square(-1, 0, 0.7, 0.4), square(0.5, 0, 0, 0.1))
                .build();
        Propagators propagators = Propagators.of(system);
        VolterraEquation equation = VolterraEquation.of(
                (t, s) -> propagators.j(t, s).toMatrix().times(system.h(s).toMatrix()),
                t -> propagators.j(t, 0).toMatrix());
        assertThat(equation.withJumps(1).solve(0, 2, 1e-9).at(2).data())
                .containsExactly(propagators.psi(2, 0).toMatrix().data(), within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e3, 1e5})
    void aShortMemoryIsSolvedOverALongTime(double rate) {
        assertSolves(
                (t, s) -> -rate / 2 * Math.exp(-rate * (t - s)), t -> 1, t -> 2 - Math.exp(-rate * t / 2), 0, 10, 1e-9);
    }

    @Test
    void aShortMemoryThatVanishesOnTheDiagonalIsSeen() {
        // By Laplace's transform, with poles at −λ/2 and −3λ/2.
        double rate = 1e5;
        assertSolves(
                (t, s) -> -rate * rate / 4 * (t - s) * Math.exp(-rate * (t - s)),
                t -> 1,
                t -> 4.0 / 3 - Math.exp(-rate * t / 2) / 2 + Math.exp(-1.5 * rate * t) / 6,
                0,
                10,
                1e-8);
    }

    @Test
    void aMemoryOfAHundredMillionthOfTheTimeIsNotSpoiltByRounding() {
        assertSolves((t, s) -> -9e5 * Math.exp(-1e6 * (t - s)), t -> 1, t -> 10 - 9 * Math.exp(-1e5 * t), 0, 100, 1e-8);
    }

    /** The delay is over half of the interval, so X = 1 wherever the peak reads it. */
    @Test
    void aNarrowPeakAtALongDelayIsSeen() {
        double width = 0.006;
        assertSolves(
                (t, s) -> 0.25 / width / Math.pow(Math.cosh((t - s - 6.3) / width), 2),
                t -> 1,
                t -> 0.75 - 0.25 * Math.tanh((t - 6.3) / width),
                0,
                10,
                1e-8);
    }

    @Test
    void aMemoryThatEndsAbruptlyIsSolved() {
        assertSolves((t, s) -> t - s < 0.01 ? 30 : 0, t -> 1 + 30 * Math.min(t, 0.01), t -> 1, 0, 3, 1e-8);
    }

    @ParameterizedTest
    @CsvSource({"0.5, 0, 1e-12", "0.1, 0, 1e-8", "0.5, 3, 1e-10", "1.5, -1, 1e-6"})
    void aRootAtTheStartIsSolvedRelativeToItself(double power, double start, double tolerance) {
        DoubleUnaryOperator root = t -> Math.pow(t - start, power);
        DoubleUnaryOperator forcing = t -> root.applyAsDouble(t) * (1 + (t - start) / (power + 1));
        assertSolves((t, s) -> 1, forcing, root, start, start + 2, tolerance);
    }

    @Test
    void aRootOnTheDiagonalGivesTheMittagLefflerFunction() {
        DoubleUnaryOperator series = t -> IntStream.range(0, 40)
                .mapToDouble(k -> Math.pow(-Gamma.gamma(1.5) * Math.pow(t, 1.5), k) / Gamma.gamma(1.5 * k + 1))
                .sum();
        assertSolves((t, s) -> Math.sqrt(t - s), t -> 1, series, 0, 3, 1e-10);
    }

    @Test
    void aJumpThatIsNotNamedIsFound() {
        assertSolves((t, s) -> t >= 4 ? 1 : 0, t -> 1, t -> t < 4 ? 1 : -3 * Math.exp(4 - t), 0, 7, 1e-9);
    }

    @Test
    void anUnboundedKernelIsRefusedByNameAfterAFewValues() {
        List<DoubleBinaryOperator> kernels = List.of(
                (t, s) -> 1 / Math.sqrt(t - s),
                (t, s) -> t > s ? Math.pow(t - s, -0.1) : 0,
                (t, s) -> t > s ? Math.log(t - s) : 0,
                (t, s) -> 1 / Math.sqrt(s),
                (t, s) -> 1 / t,
                (t, s) -> 1 / Math.sqrt(Math.abs(s - 0.3) + 1e-300));
        for (DoubleBinaryOperator kernel : kernels) {
            AtomicInteger calls = new AtomicInteger();
            Kernel counted = (t, s) -> {
                calls.incrementAndGet();
                return square(kernel.applyAsDouble(t, s));
            };
            assertThatThrownBy(
                            () -> VolterraEquation.of(counted, t -> square(1)).solve(0, 1, 1e-9))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("the kernel is unbounded");
            assertThat(calls).hasValueLessThan(100_000);
        }
    }

    /** Compares at evenly spaced times, and at times that close in on the start. */
    private static void assertSolves(
            DoubleBinaryOperator kernel,
            DoubleUnaryOperator forcing,
            DoubleUnaryOperator exact,
            double start,
            double end,
            double tolerance) {
        VolterraSolution solution = VolterraEquation.of(
                        (t, s) -> square(kernel.applyAsDouble(t, s)), t -> square(forcing.applyAsDouble(t)))
                .solve(start, end, tolerance);
        double largest = 0;
        for (int k = -40; k <= 50; k++) {
            double time = start + (end - start) / 50 * (k <= 0 ? Math.pow(0.53, 1 - k) : k);
            largest = Math.max(largest, Math.abs(exact.applyAsDouble(time)));
            assertThat(solution.at(Math.min(time, end)).get(0, 0))
                    .as("t = " + time)
                    .isCloseTo(exact.applyAsDouble(time), within(tolerance * largest));
        }
    }

    @Test
    void theSecondConditionOfPropositionOneBoundsTheIntegralAndNotTheSolution() {
        VolterraEquation equation = VolterraEquation.of((t, s) -> square(t >= 4 ? 1 : 0), t -> square(1))
                .withJumps(4);
        assertThat(equation.solve(0, 5, 1e-10).at(4).get(0, 0)).isCloseTo(-3, within(1e-9));
        Verdict verdict = Propositions.burtonForIntegral(equation, (t, s) -> square(0), 0, 5);
        assertThat(verdict.logBound().orElseThrow()).isCloseTo(Math.log(5), within(1e-12));
        assertThatThrownBy(() -> Propositions.burton(equation, (t, s) -> square(0), t -> square(0), 0, 5))
                .hasMessageContaining("jumps");
    }

    @Test
    void propositionTwoNeedsTheNormOfB() {
        VolterraEquation equation = VolterraEquation.of((t, s) -> square(100 - 20_000 * (t - s)), t -> square(1));
        assertThat(equation.solve(0, 0.03, 1e-10).at(0.03).get(0, 0)).isCloseTo(6.697, within(1e-3));
        // α_L + α_R = 200 T = 6, so E = exp(½ · 4 · 100 · T).
        Verdict verdict = Propositions.weighted(equation, (t, s) -> square(-20_000), t -> square(0), 0, 0.03);
        assertThat(verdict.condition().largest()).isCloseTo(6, within(1e-9));
        assertThat(verdict.logBound().orElseThrow()).isCloseTo(6, within(1e-9));
        assertThat(Propositions.burton(equation, (t, s) -> square(-20_000), t -> square(0), 0, 0.03)
                        .logBound())
                .isEmpty();
    }

    @Test
    void propositionTwoRefusesADerivativeOutsideTheRangeOfB() {
        VolterraEquation equation = VolterraEquation.of((t, s) -> square(1, 0, t - s, 0), time -> Matrix.identity(2));
        assertThatThrownBy(() ->
                        Propositions.weighted(equation, (t, s) -> square(0, 0, 1, 0), time -> square(0, 0, 0, 0), 0, 1))
                .hasMessageContaining("leaves the range");
    }

    @Test
    void aKernelWhoseDerivativeVanishesAtEveryHalfUnitIsSeen() {
        VolterraEquation equation =
                VolterraEquation.of((t, s) -> square(20 * Math.cos(2 * Math.PI * (t - s)) - 19), t -> square(1));
        Kernel slope = (t, s) -> square(-40 * Math.PI * Math.sin(2 * Math.PI * (t - s)));
        Verdict verdict = Propositions.weighted(equation, slope, t -> square(0), 0, 32);
        // The kernel varies by 80 in each period.
        assertThat(verdict.condition().largest() / (80 * 32)).isBetween(1.0, 1.025);
    }

    @Test
    void aDerivativeThatMissesTheChangeOfItsFunctionIsRefused() {
        VolterraEquation steep =
                VolterraEquation.of((t, s) -> square(0.01), t -> square(2 + Math.tanh(5000 * (t - 0.3))));
        DoubleFunction<Matrix> spike = t -> square(5000 / Math.pow(Math.cosh(5000 * (t - 0.3)), 2));
        assertThatThrownBy(() -> Propositions.burton(steep, (t, s) -> square(0), spike, 0, 1))
                .hasMessageContaining("too fast");
        VolterraEquation falling = VolterraEquation.of((t, s) -> square(1 - 9 * (t - s)), t -> square(1));
        assertThatThrownBy(() -> Propositions.weighted(falling, (t, s) -> square(-1), t -> square(0), 0, 1))
                .hasMessageContaining("check the derivatives");
        assertThatThrownBy(() -> Propositions.burtonForIntegral(falling, (t, s) -> square(-9), 0, 1))
                .hasMessageContaining("check the derivatives");
    }

    @Test
    void aJumpOfTheForcingCountsTowardsItsVariation() {
        VolterraEquation equation = VolterraEquation.of((t, s) -> square(1), time -> square(time < 1 ? 1 : 4))
                .withJumps(1);
        assertThat(Propositions.burton(equation, (t, s) -> square(0), t -> square(0), 0, 2)
                        .logBound()
                        .orElseThrow())
                .isCloseTo(Math.log(4), within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void thePropositionsHoldForRandomKernels(int seed) {
        Random random = new Random(seed * 7919L);
        Matrix factor = Matrix.from(2, 4, (i, j) -> random.nextGaussian());
        Matrix b = factor.times(factor.transpose());
        Matrix memory = Matrix.from(2, 2, (i, j) -> random.nextGaussian() * seed * seed / 20);
        VolterraEquation equation = VolterraEquation.of(
                (t, s) -> b.plusTimes(Math.sin(t - s) * Math.cos(s), memory),
                t -> Matrix.wrap(2, 1, new double[] {1, t * t}));
        Kernel slope = (t, s) -> memory.times(Math.cos(t - s) * Math.cos(s));
        DoubleFunction<Matrix> forcingSlope = t -> Matrix.wrap(2, 1, new double[] {0, 2 * t});
        double truth = equation.solve(0, 2, 1e-9).at(2).logNorm();
        assertThat(Propositions.weighted(equation, slope, forcingSlope, 0, 2)
                        .logBound()
                        .orElseThrow())
                .isGreaterThan(truth);
        Verdict burton = Propositions.burton(equation, slope, forcingSlope, 0, 2);
        assertThat(burton.logBound().isPresent()).isEqualTo(burton.condition().holds());
        assertThat(seed > 1 || burton.condition().holds())
                .as("the weakest memory meets the condition")
                .isTrue();
        assertThat(burton.logBound().orElse(Math.log(5))).isCloseTo(Math.log(5), within(1e-9));
    }
}
