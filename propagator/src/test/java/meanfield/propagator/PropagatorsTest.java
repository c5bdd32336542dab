package meanfield.propagator;

import static meanfield.propagator.Systems.square;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import meanfield.core.Progress;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Singular;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.system.DraftExamples;
import meanfield.propagator.system.FunctionSystem;
import meanfield.propagator.system.Interpolation;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.TabulatedSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PropagatorsTest {
    private static final Matrix ZERO = Matrix.diagonal(0, 0);
    private static final Matrix ONES = square(1, 1, 1, 1);
    private static final Matrix SWAP = square(0, 1, 1, 0);

    static IntStream seeds() {
        return IntStream.range(0, 8);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void propagatorsComposeOverAdjacentIntervals(int seed) {
        Propagators of = Propagators.of(Systems.storedOrNot(Systems.random(seed, 8), seed < 4), 1e-11);
        assertThat(of.psi(3, 1.1).toMatrix().times(of.psi(1.1, 0.3).toMatrix()).data())
                .containsExactly(of.psi(3, 0.3).toMatrix().data(), within(1e-8));
        assertThat(of.j(3, 1.1).toMatrix().times(of.j(1.1, 0.3).toMatrix()).data())
                .containsExactly(of.j(3, 0.3).toMatrix().data(), within(1e-8));
        assertThat(of.psi(2, 2).toMatrix().data())
                .containsExactly(Matrix.identity(8).data(), within(1e-15));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theMatrixFreePathGivesWhatTheDenseOneDoes(int seed) {
        LinearSystem system = Systems.random(seed, 2 + 12 * seed);
        Propagators dense = Propagators.of(system, 1e-10);
        Propagators free = Propagators.of(Systems.storedOrNot(system, false), 1e-10);
        double[] times = TimeGrid.until(3, 1 + 6 * seed).times();
        assertThat(free.norms(times).logPsi())
                .containsExactly(dense.norms(times).logPsi(), within(1e-6));
        assertThat(free.norms(times).logJ()).containsExactly(dense.norms(times).logJ(), within(1e-7));

        LinearOperator transposed = free.psi(2.5, 0.5).transpose();
        Matrix expected = dense.psi(2.5, 0.5).toMatrix().transpose();
        Singular second = transposed.topSingular(2).get(1);
        assertThat(second.value()).isCloseTo(expected.topSingular(2).get(1).value(), withinPercentage(1e-4));
        assertThat(Vectors.dot(second.left(), expected.apply(second.right())))
                .isCloseTo(second.value(), withinPercentage(1e-4));
        assertThat(transposed.apply(second.right())).containsExactly(expected.apply(second.right()), within(1e-7));
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 202})
    void pairsAreTheNormsBetweenEachTwoTimes(int size) {
        LinearSystem system = Systems.random(2, size);
        double[] times = TimeGrid.until(3, 3).times();
        for (boolean stored : new boolean[] {true, false}) {
            PairNorms pairs =
                    Propagators.of(Systems.storedOrNot(system, stored), 1e-10).pairNorms(times, Progress.NONE);
            assertThat(pairs.logPsi(3, 1))
                    .isCloseTo(Propagators.of(system).psi(3, 1).logNorm(), within(1e-6));
            assertThat(pairs.logJ(2, 1))
                    .isCloseTo(Propagators.of(system).j(2, 1).logNorm(), within(1e-7));
            assertThat(pairs.logPsi(2, 2)).isZero();
        }
    }

    @Test
    void jIsATimeOrderedProduct() {
        LinearSystem system = TabulatedSystem.builder()
                .at(0, Matrix.diagonal(1, -1), ZERO)
                .at(1, SWAP, ZERO)
                .build();
        double[] product = {Math.cosh(1) * Math.E, Math.sinh(1) / Math.E, Math.sinh(1) * Math.E, Math.cosh(1) / Math.E};
        assertThat(Propagators.of(system).j(2, 0).toMatrix().data()).containsExactly(product, within(1e-14));
    }

    /** The values are from SciPy's expm and DOP853. */
    @Test
    void theDraftsExamplesHaveTheirKnownNorms() {
        double end = 8 * Math.log(8);
        assertThat(logPsi(DraftExamples.relay(16), 16, 0)).isCloseTo(1.049001007305, within(1e-11));
        assertThat(logPsi(DraftExamples.longRelay(8, 0.125, 1), end, 0)).isCloseTo(2.394435149293, within(1e-11));
        assertThat(logPsi(DraftExamples.longRelay(8, 1, 4), end, 0)).isCloseTo(2.156540104504, within(1e-11));
        assertThat(logPsi(DraftExamples.riseAndFall(8, 1), end, 0)).isCloseTo(2.036538996429, within(1e-11));
        assertThat(logPsi(DraftExamples.alternating(0), 200, 0)).isCloseTo(11.95380802079, within(1e-10));
        assertThat(logPsi(DraftExamples.alternating(0.5), 2500, 1)).isCloseTo(5.966744563936, within(1e-8));
    }

    @Test
    void aRelayTooLargeToStoreMatchesItsDenseSolution() {
        LinearSystem relay = DraftExamples.relay(170);
        assertThat(relay.isStored()).isFalse();
        assertThat(logPsi(relay, 40, 0)).isCloseTo(logPsi(Systems.storedOrNot(relay, true), 40, 0), within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everySolverSamplesAFunctionFinelyEnoughToFindAPulse(boolean stored) {
        DoubleUnaryOperator bump = t -> Math.exp(-Math.pow((t - 0.47) / 0.002, 2)) / (0.002 * Math.sqrt(Math.PI));
        LinearSystem pulse = Systems.storedOrNot(
                FunctionSystem.of(1, t -> Matrix.diagonal(bump.applyAsDouble(t)), t -> Matrix.diagonal(0)), stored);
        assertThat(logPsi(pulse, 1, 0)).isCloseTo(1, within(1e-6));
        Propagators propagators = Propagators.of(pulse, 1e-10);
        assertThat(propagators.j(1, 0).logNorm()).isCloseTo(1, within(1e-6));
        double[] response = new double[2];
        propagators.respondTo(
                t -> new double[] {bump.applyAsDouble(t)}, 1, new double[] {0, 1}, (k, x) -> response[k] = x[0]);
        assertThat(response[1]).isCloseTo(Math.E - 1, within(1e-6));
    }

    @Test
    void aShortPulseIsNotPassedOver() {
        LinearSystem pulse = FunctionSystem.of(
                        1, t -> Matrix.diagonal(0), t -> Matrix.diagonal(t > 0.503 && t <= 0.504 ? 1000 : 0))
                .withJumps(0.504, 0.503);
        assertThat(logPsi(pulse, 1, 0)).isCloseTo(-1, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void normsMayLeaveTheRangeOfADouble(boolean stored) {
        LinearSystem growing = TabulatedSystem.constant(Matrix.diagonal(2, 0), Matrix.identity(2));
        LinearSystem fading = TabulatedSystem.constant(ZERO, Matrix.diagonal(1, 1.5));
        assertThat(logPsi(Systems.storedOrNot(growing, stored), 1000, 0)).isCloseTo(1000, within(1e-5));
        assertThat(logPsi(Systems.storedOrNot(fading, stored), 1000, 0)).isCloseTo(-1000, within(1e-5));
        Propagators propagators = Propagators.of(Systems.storedOrNot(growing, stored), 1e-10);
        assertThat(propagators.j(1000, 0).logNorm()).isCloseTo(2000, within(1e-6));
        assertThatThrownBy(() -> propagators.psi(1000, 0).toMatrix()).hasMessageContaining("logNorm");
    }

    @Test
    void aBillionPeriodsAreOnePower() {
        LinearSystem system = TabulatedSystem.builder()
                .at(0, Matrix.diagonal(1, -1), ONES)
                .at(1, Matrix.diagonal(-1, 1), ONES)
                .period(2)
                .build();
        assertThat(logPsi(system, 10_000, 0)).isCloseTo(1194.420653317, within(1e-8));
        assertThat(logPsi(system, 2e9 + 0.5, -0.25) / 1e9).isCloseTo(Math.log(1.26976766), within(1e-8));
    }

    @ParameterizedTest
    @ValueSource(doubles = {3, 2000, 1e7})
    void aDirectionThatFallsFarBehindComesBack(double rate) {
        LinearSystem system = TabulatedSystem.builder()
                .interpolation(Interpolation.LINEAR)
                .at(0, Matrix.diagonal(rate, -rate), ZERO)
                .at(2, Matrix.diagonal(-rate, rate + 1), ZERO)
                .build();
        assertThat(Propagators.of(system, 1e-12).norms(0, 1, 2).logPsi()[2]).isCloseTo(1, within(1e-7));
    }

    @ParameterizedTest
    @ValueSource(doubles = {15, 40, 1000})
    void growthThatIsUndoneOffTheAxesCancelsExactly(double rate) {
        LinearSystem system = TabulatedSystem.builder()
                .at(0, SWAP.times(rate), ZERO)
                .at(1, SWAP.times(-rate), ZERO)
                .build();
        assertThat(Propagators.of(system).norms(0, 1, 2).logPsi())
                .containsExactly(new double[] {0, rate, 0}, within(1e-9));
    }

    @Test
    void cancellationThatCannotBeResolvedIsRefused() {
        LinearSystem system = FunctionSystem.of(2, t -> SWAP.times(100 * Math.cos(t)), t -> ZERO);
        assertThatThrownBy(() -> logPsi(system, Math.PI, 0)).hasMessageContaining("ill-conditioned");
    }

    /** A strong H = s·11ᵀ confines the motion to (1, −1), where D = diag(2, 0) has the rate 1, up to 1/2s. */
    @ParameterizedTest
    @ValueSource(doubles = {1e9, 1e13, 1e20})
    void aSlowRateSurvivesAStiffOneOffTheAxes(double strength) {
        LinearSystem system = TabulatedSystem.constant(Matrix.diagonal(2, 0), ONES.times(strength));
        assertThat(logPsi(system, 1, 0)).isCloseTo(1, within(1e-9));
    }

    /** In the frame that turns with H, the system is constant, and so has a closed form. */
    @ParameterizedTest
    @ValueSource(doubles = {1, 1e3, 1e5, 1e8})
    void aStiffDirectionMayTurn(double strength) {
        LinearSystem turning = FunctionSystem.of(2, t -> Matrix.identity(2).times(t), t -> {
            Matrix direction = Matrix.of(new double[] {Math.cos(t), Math.sin(t)});
            return direction.transpose().times(direction).times(strength);
        });
        LinearSystem fixed = TabulatedSystem.constant(square(0, 1, -1, 0), Matrix.diagonal(strength, 0));
        assertThat(logPsi(turning, 2, 0)).isCloseTo(2 + logPsi(fixed, 2, 0), within(1e-7));
    }

    @Test
    void aSmoothBumpInAQuietFunctionIsFound() {
        LinearSystem bump =
                FunctionSystem.of(1, t -> Matrix.diagonal(Math.exp(-(t - 42) * (t - 42))), t -> Matrix.diagonal(0));
        assertThat(logPsi(bump, 100, 0)).isCloseTo(Math.sqrt(Math.PI), within(1e-8));
        assertThat(Bounds.GRONWALL
                        .evaluate(bump, TimeGrid.until(100, 1))
                        .logBound()
                        .orElseThrow())
                .isBetween(Math.sqrt(Math.PI) - 1e-14, Math.sqrt(Math.PI) + 1e-6);
    }

    @Test
    void whatHappensAtTheStartOfAStiffPieceIsFound() {
        Matrix stiff = Matrix.diagonal(0, 1e6);
        LinearSystem fading = FunctionSystem.of(2, t -> Matrix.diagonal(100 * Math.exp(-100 * t), 0), t -> stiff);
        LinearSystem jumping = FunctionSystem.of(2, t -> Matrix.diagonal(t < 0.13 ? 1 / 0.13 : 0, 0), t -> stiff);
        LinearSystem easing =
                FunctionSystem.of(2, t -> Matrix.diagonal(0.1, 0), t -> Matrix.diagonal(0, 1e9 * Math.exp(-10 * t)));
        assertThat(logPsi(fading, 100, 0)).isCloseTo(1, within(1e-7));
        assertThat(logPsi(jumping, 10, 0)).isCloseTo(1, within(1e-7));
        assertThat(logPsi(easing, 10, 0)).isCloseTo(1, within(1e-7));
    }

    @Test
    void anInterpolatedSystemIsExactWhereItIsConstant() {
        LinearSystem rotation = linear(square(0, 1, -1, 0), square(0, 2, -2, 0), ZERO, 1);
        assertThat(logPsi(rotation, 1e6, 0)).isCloseTo(0, within(1e-8));
        LinearSystem stiff = linear(Matrix.diagonal(2, 0), Matrix.diagonal(2, 0), ONES.times(1e12), 1);
        assertThat(logPsi(stiff, 1, 0)).isCloseTo(1, within(1e-9));
    }

    @Test
    void interpolatedSystemsWithFastRatesAreSolvedInOneStep() {
        // The second coordinate ends at e^500, and the first is 1/700 of it.
        assertThat(logPsi(linear(square(0, 1, 0, -600), square(0, 1, 0, 700), ZERO, 10), 10, 0))
                .isCloseTo(500, within(2e-6));
        assertThat(logPsi(linear(Matrix.diagonal(2, 0), Matrix.diagonal(0, 4), ONES.times(1e9), 2), 2, 0))
                .isCloseTo(3, within(1e-5));
    }

    @Test
    void aLargeRelayCrossesALongOrStiffPieceAtOnce() {
        for (LinearSystem relay : List.of(DraftExamples.relay(12), DraftExamples.riseAndFall(12, 5000))) {
            assertThat(logPsi(Systems.storedOrNot(relay, false), 1e4, 0))
                    .isCloseTo(logPsi(relay, 1e4, 0), within(1e-7));
        }
    }

    @Test
    void aStoredPropagatorActsOnADirectionFarBelowItsNorm() {
        LinearOperator psi = Propagators.of(TabulatedSystem.constant(Matrix.diagonal(2, -1), ZERO))
                .psi(400, 0);
        assertThat(Math.log(psi.transpose().apply(new double[] {0, 1})[1])).isCloseTo(-400, within(1e-10));
        assertThatThrownBy(() -> psi.topSingular(2)).hasMessageContaining("lost in the rounding");
    }

    private static LinearSystem linear(Matrix first, Matrix last, Matrix h, double end) {
        return TabulatedSystem.builder()
                .interpolation(Interpolation.LINEAR)
                .at(0, first, h)
                .at(end, last, h)
                .build();
    }

    @Test
    void theResponseToAConstantForceSaturates() {
        LinearSystem system = TabulatedSystem.constant(Matrix.diagonal(1), Matrix.diagonal(3));
        double[] times = {0, 0.5, 4};
        double[] seen = new double[3];
        Propagators.of(system).respondTo(t -> new double[] {2}, 1, times, (index, x) -> seen[index] = x[0]);
        assertThat(seen).containsExactly(new double[] {0, -Math.expm1(-1), -Math.expm1(-8)}, within(1e-7));
    }

    @Test
    void wrongSystemsAndTimesAreRefusedByName() {
        assertThatThrownBy(() -> TabulatedSystem.constant(ZERO, square(1, 2, 2, 1)))
                .hasMessageContaining("semidefinite");
        assertThatThrownBy(() -> TabulatedSystem.constant(ZERO, square(1, 0.5, 0, 1)))
                .hasMessageContaining("symmetric");
        assertThatThrownBy(() -> TabulatedSystem.constant(ZERO, Matrix.identity(3)))
                .hasMessageContaining("needs 2 × 2");
        assertThatThrownBy(() -> logPsi(TabulatedSystem.constant(ZERO, ZERO), 1, -1))
                .hasMessageContaining("first entry");
        assertThatThrownBy(() -> logPsi(DraftExamples.relay(2), 0, 1)).hasMessageContaining("runs forward");
        assertThatThrownBy(() -> logPsi(DraftExamples.alternating(0.5), 1, 0))
                .hasMessageContaining("start must be positive");
    }

    private static double logPsi(LinearSystem system, double t, double s) {
        return Propagators.of(system, 1e-10).psi(t, s).logNorm();
    }
}
