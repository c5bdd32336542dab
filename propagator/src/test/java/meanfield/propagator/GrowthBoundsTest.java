package meanfield.propagator;

import static meanfield.propagator.Systems.square;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.system.DraftExamples;
import meanfield.propagator.system.Interpolation;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.TabulatedSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GrowthBoundsTest {
    static IntStream seeds() {
        return IntStream.range(0, 16);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theTruthIsBelowTheLogarithmicNormWhichIsBelowGronwall(int seed) {
        LinearSystem system = Systems.storedOrNot(Systems.random(seed, 2 + 2 * seed), seed % 4 < 2);
        TimeGrid grid = TimeGrid.until(3, 5);
        double[] truth = Propagators.of(system).norms(grid.times()).logPsi();
        double[] logNorm =
                Bounds.LOG_NORM.evaluate(system, grid).logBoundOverTime().orElseThrow();
        double[] gronwall =
                Bounds.GRONWALL.evaluate(system, grid).logBoundOverTime().orElseThrow();
        for (int k = 1; k < truth.length; k++) {
            assertThat(logNorm[k]).isBetween(truth[k], gronwall[k] + 1e-3);
        }
    }

    @Test
    void aKinkInTheTopEigenvalueIsIntegratedFromAbove() {
        LinearSystem system = TabulatedSystem.builder()
                .interpolation(Interpolation.LINEAR)
                .at(0, Matrix.diagonal(1, 0), Matrix.diagonal(0, 0))
                .at(1, Matrix.diagonal(-2, 0), Matrix.diagonal(0, 0))
                .build();
        assertThat(logBound(Bounds.GRONWALL, system, TimeGrid.until(1, 1))).isBetween(1.0 / 6, 1.0 / 6 + 1e-6);
    }

    @Test
    void periodsAndTheirPartsAddUp() {
        LinearSystem system = TabulatedSystem.builder()
                .at(0, Matrix.diagonal(3), Matrix.diagonal(1))
                .at(0.25, Matrix.diagonal(-1), Matrix.diagonal(0))
                .period(1)
                .build();
        TimeGrid grid = new TimeGrid(-0.5, 1e9 + 0.125, 7, 1e-8);
        assertThat(logBound(Bounds.GRONWALL, system, grid)).isCloseTo(-0.5 + 0.375, within(1e-9));
        assertThat(logBound(Bounds.LOG_NORM, system, grid)).isCloseTo(-0.25e9 - 0.25, within(1e-6));
    }

    @Test
    void roundingInAStiffSystemErrsUpward() {
        TimeGrid grid = TimeGrid.until(1, 1);
        LinearSystem diagonal = TabulatedSystem.constant(Matrix.diagonal(0, 0), Matrix.diagonal(1, 1e18));
        LinearSystem mixed = TabulatedSystem.constant(
                Matrix.diagonal(2, 0), square(1, 1, 1, 1).times(1e13));
        assertThat(logBound(Bounds.LOG_NORM, diagonal, grid)).isEqualTo(-1);
        assertThat(logBound(Bounds.LOG_NORM, mixed, grid)).isBetween(1.0, 1.02);
    }

    @Test
    void anAnalysisFailsOnABoundBelowTheTruth() {
        Bound wrong = new Bound() {
            @Override
            public String key() {
                return "wishful";
            }

            @Override
            public BoundResult evaluate(LinearSystem system, TimeGrid grid, Progress progress) {
                return BoundResult.holding(new double[] {0, 1});
            }
        };
        assertThatThrownBy(() -> Analysis.of(wrong).run(DraftExamples.relay(16), TimeGrid.until(16, 1)))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("wishful");
    }

    private static double logBound(Bound bound, LinearSystem system, TimeGrid grid) {
        return bound.evaluate(system, grid).logBound().orElseThrow();
    }
}
