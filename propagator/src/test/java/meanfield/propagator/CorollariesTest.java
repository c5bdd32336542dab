package meanfield.propagator;

import static meanfield.propagator.Systems.square;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.concurrent.atomic.AtomicInteger;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.DraftExamples;
import meanfield.propagator.system.Drift;
import meanfield.propagator.system.FunctionSystem;
import meanfield.propagator.system.Interpolation;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.TabulatedSystem;
import meanfield.propagator.volterra.Condition;
import meanfield.propagator.volterra.Corollaries;
import meanfield.propagator.volterra.Factorisation;
import meanfield.propagator.volterra.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CorollariesTest {
    private static final Matrix H = square(0.7, 0.2, 0, 0.2, 0.6, 0.1, 0, 0.1, 0.8);
    private static final Matrix D = Matrix.diagonal(0.05, -0.03, 0.04);
    private static final LinearSystem FADING = TabulatedSystem.builder()
            .interpolation(Interpolation.LINEAR)
            .at(0, D, H)
            .at(6, D.times(-1), H.times(0.5))
            .build();

    /** The expected values come from an independent quadrature in NumPy, which is good to 0.1%. */
    @ParameterizedTest
    @CsvSource({
        "BURTON, 0.78067, 1.47337",
        "COR4_1, 0.41891, 0.96421",
        "COR4_2, 0.80003, 0.81993",
        "COR5_1, 0.41891, 0.96421",
        "COR5_2, 0.80003, 0.81993"
    })
    void conditionsMatchAnIndependentQuadrature(Factorisation factorisation, double fading, double turning) {
        LinearSystem turns = TabulatedSystem.builder()
                .at(0, D, H)
                .at(1, D.times(-1), H)
                .period(2)
                .build();
        assertThat(condition(factorisation, FADING, 6) / fading).isBetween(0.999, 1.01);
        assertThat(condition(factorisation, turns, 16) / turning).isBetween(0.999, 1.01);
    }

    @Test
    void aScalarSystemHasItsConditionAndLongestIntervalInClosedForm() {
        // The condition at t is e^t + e^(T − t) − 2, which is at most 2 throughout when T ≤ log 3.
        LinearSystem system = TabulatedSystem.constant(Matrix.diagonal(1), Matrix.diagonal(1));
        Condition condition =
                Corollaries.evaluate(Factorisation.COR4_1, system, 0, 2).condition();
        double[] times = condition.times();
        for (int k = 0; k < times.length; k++) {
            assertThat(condition.values()[k] / (Math.exp(times[k]) + Math.exp(2 - times[k]) - 2))
                    .isBetween(1.0, 1.006);
        }
        assertThat(condition.holds()).isFalse();
        assertThat(condition.longestInterval().length()).isBetween(Math.log(3) - 2.0 / 32, Math.log(3));
    }

    @Test
    void theRelayKeepsThePolynomialBoundOfTheDraft() {
        Verdict verdict = Corollaries.evaluate(Factorisation.COR5_2, DraftExamples.relay(256), 0, 187);
        assertThat(verdict.condition().largest()).isCloseTo((187 * Math.E - 1) / 256, within(2e-3));
        assertThat(verdict.logBound().orElseThrow()).isBetween(1.0, 1 + Math.log(1 + 3 * 187));
    }

    @Test
    void cuttingKeepsTheRelayPolynomialAfterItsConditionFails() {
        Verdict verdict = Corollaries.evaluate(Factorisation.COR5_2, DraftExamples.relay(256), 0, 256);
        assertThat(verdict.condition().holds()).isFalse();
        assertThat(verdict.condition().longestInterval().length()).isBetween(187.0, 190.0);
        assertThat(verdict.logBound().orElseThrow()).isLessThan(Math.log(37 * 256 * 256));
    }

    @Test
    void aRangeThatTurnsCountsInCorollaryFiveAndRulesOutCorollaryFour() {
        // With U = (cos t, sin t) and D = 0 the integrand is |U′_tᵀ U_s| = |sin(t − s)|.
        LinearSystem system =
                FunctionSystem.of(2, time -> Matrix.diagonal(0, 0), time -> conjugated(time, Matrix.diagonal(1, 0)));
        assertThat(condition(Factorisation.COR5_2, system, 2) / (1 - Math.cos(2)))
                .isBetween(1.0 - 1e-6, 1.006);
        assertThatThrownBy(() -> condition(Factorisation.COR4_2, system, 2)).hasMessageContaining("turns");
    }

    @ParameterizedTest
    @EnumSource(Factorisation.class)
    void anInteractionThatFadesToNothingMakesTheConditionInfinite(Factorisation factorisation) {
        LinearSystem system = TabulatedSystem.builder()
                .interpolation(Interpolation.LINEAR)
                .at(0, D, H)
                .at(1, D, H.times(0))
                .build();
        assertThatThrownBy(() -> condition(factorisation, system, 1))
                .isInstanceOf(NotApplicableException.class)
                .hasMessageContaining("infinite");
    }

    @Test
    void anEigenvalueThatDriftsBelowRoundingOnlyRestartsTheBound() {
        LinearSystem system = FunctionSystem.of(
                2, time -> Matrix.diagonal(0.1, 0.2), time -> Matrix.diagonal(1, 1e-11 * Math.exp(-time)));
        assertThat(Corollaries.evaluate(Factorisation.COR5_2, system, 0, 5)
                        .logBound()
                        .orElseThrow())
                .isBetween(1.0, 4.0);
    }

    @Test
    void aSamplingThatRanOutOfOperationsIsNotRepeated() {
        AtomicInteger calls = new AtomicInteger();
        Corollaries corollaries = new Corollaries(new Flickering(calls), 0, 1);
        assertThatThrownBy(() -> corollaries.evaluate(Factorisation.COR5_1)).hasMessageContaining("decompose H");
        assertThat(calls.getAndSet(0)).isGreaterThan(40);
        assertThatThrownBy(() -> corollaries.evaluate(Factorisation.COR5_2)).hasMessageContaining("decompose H");
        assertThat(calls).hasValue(0);
    }

    /** Large enough that only some fifty decompositions are allowed, and too quick for so few. */
    private record Flickering(AtomicInteger calls) implements LinearSystem {
        @Override
        public int size() {
            return 250;
        }

        @Override
        public int blockSize() {
            return 1;
        }

        @Override
        public BlockDiagonal d(double time) {
            return BlockDiagonal.diagonal(new double[size()]);
        }

        @Override
        public Matrix h(double time) {
            calls.incrementAndGet();
            return Matrix.from(size(), size(), (i, j) -> i + j == 0 ? 2 + Math.sin(500 * time) : 0);
        }

        @Override
        public boolean isStored() {
            return true;
        }
    }

    @Test
    void aJumpThatIsNotNamedIsRefused() {
        LinearSystem system = FunctionSystem.of(3, time -> D, time -> time < 0.7 ? H : H.times(1.2));
        assertThatThrownBy(() -> condition(Factorisation.COR5_2, system, 2)).hasMessageContaining("unannounced");
    }

    @ParameterizedTest
    @EnumSource(Factorisation.class)
    void framesThatSpinChangeNothing(Factorisation factorisation) {
        Matrix d = square(0.1, 0.05, 0.05, -0.2);
        Matrix h = square(1, 0.3, 0.3, 0.4);
        Verdict still = Corollaries.evaluate(factorisation, TabulatedSystem.constant(d, h), 0, 2);
        Verdict spinning = Corollaries.evaluate(factorisation, new Spinning(d, h), 0, 2);
        assertThat(spinning.condition().largest()).isCloseTo(still.condition().largest(), within(2e-3));
        assertThat(spinning.logBound().orElseThrow()).isCloseTo(still.logBound().orElseThrow(), within(2e-3));
    }

    private static double condition(Factorisation factorisation, LinearSystem system, double end) {
        return Corollaries.evaluate(factorisation, system, 0, end).condition().largest();
    }

    private static Matrix conjugated(double angle, Matrix matrix) {
        Matrix turn = square(Math.cos(angle), -Math.sin(angle), Math.sin(angle), Math.cos(angle));
        return turn.times(matrix).times(turn.transpose());
    }

    /** A constant system seen from frames that turn at unit speed. */
    private record Spinning(Matrix local, Matrix interaction) implements LinearSystem {
        @Override
        public int size() {
            return 2;
        }

        @Override
        public int blockSize() {
            return 2;
        }

        @Override
        public BlockDiagonal d(double time) {
            return BlockDiagonal.of(conjugated(time, local), 2);
        }

        @Override
        public Drift drift() {
            return new Drift(
                    1,
                    2,
                    2,
                    1,
                    (time, chunk) -> BlockDiagonal.of(conjugated(time, local).plus(square(0, -1, 1, 0)), 2));
        }

        @Override
        public Matrix h(double time) {
            return conjugated(time, interaction);
        }

        @Override
        public boolean isStored() {
            return false;
        }
    }
}
