package meanfield.propagator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import meanfield.core.Progress;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.bound.Status;
import meanfield.propagator.system.DraftExamples;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.TabulatedSystem;
import meanfield.propagator.volterra.ConditionAtLeast;
import meanfield.propagator.volterra.Corollaries;
import meanfield.propagator.volterra.Factorisation;
import org.junit.jupiter.api.Test;

class ConditionAtLeastTest {
    private static final List<Bound> FIVE = Bounds.all().subList(2, 7);

    /** D = rate(t) I and H = strength(t) I, too large to be stored. */
    private record Uniform(DoubleUnaryOperator rate, DoubleUnaryOperator strength) implements LinearSystem {
        @Override
        public int size() {
            return 500;
        }

        @Override
        public int blockSize() {
            return 1;
        }

        @Override
        public BlockDiagonal d(double time) {
            return identityTimes(rate.applyAsDouble(time));
        }

        @Override
        public LinearOperator h(double time) {
            return identityTimes(strength.applyAsDouble(time));
        }

        private BlockDiagonal identityTimes(double factor) {
            double[] entries = new double[size()];
            Arrays.fill(entries, factor);
            return BlockDiagonal.diagonal(entries);
        }
    }

    @Test
    void aGrowingSystemFailsSoonAfterItsConditionPassesTwo() {
        for (Bound bound : FIVE) {
            // Every condition is e^T − 1, which is 2 at T = log 3.
            BoundResult result = bound.evaluate(new Uniform(time -> 1, time -> 3), TimeGrid.until(2, 1));
            ConditionAtLeast atLeast = result.conditionAtLeast().orElseThrow();
            assertThat(result.status()).isEqualTo(Status.FAILS);
            assertThat(atLeast.value() / Math.expm1(2)).as(bound.key()).isBetween(0.98, 1.0);
            assertThat(atLeast.failsBy().orElseThrow()).isBetween(Math.log(3), Math.log(3) + 0.15);
        }
    }

    @Test
    void aConditionThatMayHoldIsUndecided() {
        for (Bound bound : FIVE) {
            // Every condition is largest in the middle, at 2 (1 − e^(−T/2)).
            BoundResult result = bound.evaluate(new Uniform(time -> -1, time -> 3), TimeGrid.until(6, 1));
            ConditionAtLeast atLeast = result.conditionAtLeast().orElseThrow();
            assertThat(result.status()).isEqualTo(Status.UNDECIDED);
            assertThat(result.logBound()).isEmpty();
            assertThat(atLeast.value() / (-2 * Math.expm1(-3))).as(bound.key()).isBetween(0.9, 1.0);
            assertThat(atLeast.failsBy()).isEmpty();
        }
    }

    @Test
    void anInteractionThatPeaksAtEveryWholeTimeIsNotTakenAtItsPeaks() {
        // J is 1 to within 1e-4, so Corollary 4(1) has the condition D (∫√(H_s/H_t) ds + ∫√(H_t/H_u) du) at t.
        DoubleUnaryOperator root = time -> 2 + Math.cos(2 * Math.PI * time);
        LinearSystem system = new Uniform(time -> 1e-6, time -> Math.pow(root.applyAsDouble(time), -2));
        // That is 3T/√3 at t = T, where H dips, and at most 2T at a peak of H near the start.
        assertThat(new Corollaries(system, 0, 32)
                                .atLeast(Factorisation.COR4_1, Progress.NONE)
                                .value()
                        / (32e-6 * Math.sqrt(3)))
                .isBetween(0.95, 1.0);
    }

    @Test
    void coordinatesWhoseSquaresUnderflowDoNoHarm() {
        Matrix column = Matrix.from(60, 1, (i, j) -> i == 0 ? 1 : Math.pow(10, -150 - i / 3.0));
        LinearSystem system = TabulatedSystem.constant(Matrix.identity(60).times(-8), column.times(column.transpose()));
        assertThat(new Corollaries(system, 64, 65)
                        .atLeast(Factorisation.COR5_2, Progress.NONE)
                        .value())
                .isBetween(1.7, -2 * Math.expm1(-4));
    }

    @Test
    void corollaryFiveIsJudgedWithinTheRangeOfHAlone() {
        // A vector outside the range would show a condition d times too large.
        Corollaries corollaries = new Corollaries(DraftExamples.relay(64), 0, 40);
        for (Factorisation kind : List.of(Factorisation.COR5_1, Factorisation.COR5_2)) {
            assertThat(corollaries.atLeast(kind, Progress.NONE).value()
                            / corollaries.evaluate(kind).condition().largest())
                    .isBetween(0.9, 1.0);
        }
    }

    @Test
    void noLowerBoundIsAboveTheWholeCondition() {
        List<Double> ratios = new ArrayList<>();
        for (int seed = 0; seed < 60; seed++) {
            AwkwardSystem awkward = AwkwardSystem.of(seed);
            Corollaries corollaries = new Corollaries(awkward.system(), 0, awkward.end());
            for (Factorisation kind : Factorisation.values()) {
                double atLeast = corollaries.atLeast(kind, Progress.NONE).value();
                assertThat(atLeast).isFinite();
                try {
                    double whole = corollaries.evaluate(kind).condition().largest();
                    assertThat(atLeast).as(seed + " " + kind).isLessThanOrEqualTo(whole);
                    ratios.add(whole == 0 ? 1 : atLeast / whole);
                } catch (NotApplicableException infinite) {
                    assertThat(infinite).hasMessageContaining("infinite");
                }
            }
        }
        assertThat(ratios.stream().filter(ratio -> ratio > 0.5)).hasSizeGreaterThan(130);
    }
}
