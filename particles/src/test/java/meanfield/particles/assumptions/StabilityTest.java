package meanfield.particles.assumptions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleFunction;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.particles.Coupling;
import meanfield.particles.Limit;
import meanfield.particles.Model;
import meanfield.particles.Simulation;
import meanfield.particles.Space;
import meanfield.particles.Teacher;
import meanfield.particles.activation.Activation;
import meanfield.propagator.PairNorms;
import meanfield.propagator.TimeGrid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StabilityTest {
    private static final double TOLERANCE = 1e-6;

    /** log J = cos r − cos q is largest from π to 2π, and neither is an output time. */
    @Test
    void theSupremumIsFoundBetweenOutputTimes() {
        double[] found = search(time -> Matrix.diagonal(-Math.sin(time), -3), 0, 2, 5, 9);
        assertThat(found).containsExactly(new double[] {0, 0, 1 + Math.cos(5), 2}, within(2 * TOLERANCE));
    }

    /** By t = 40 the growing direction has shrunk by e^−200 beside the other, so J_{q,0} cannot be inverted. */
    @Test
    void growthAfterADeepContractionIsFound() {
        double[] found = search(time -> rotated(0.7, Matrix.diagonal((time - 40) / 4, -1)), 0, 44);
        assertThat(found[1]).isCloseTo(2, within(2 * TOLERANCE));
    }

    /** In a frame that spins at rate 3, A = R(D)Rᵀ + spin has the propagator of the diagonal D, up to rotations. */
    @Test
    void aSpinningFrameChangesNothing() {
        Matrix spin = Matrix.of(new double[] {0, -3}, new double[] {3, 0});
        double[] found = search(
                time -> rotated(3 * time, Matrix.diagonal(-Math.sin(time), -3)).plus(spin), 0, 9);
        assertThat(found[1]).isCloseTo(2, within(2 * TOLERANCE));
    }

    @Test
    void aNeutralDirectionBesideAChangingOneEndsTheSearch() {
        assertThat(search(time -> Matrix.diagonal(0, Math.sin(time) - 2), 0, 30)[1])
                .isCloseTo(0, within(TOLERANCE));
    }

    /** A grid of spacing h misses a smooth maximum by O(h²), which is below 3e-3 here. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void onANetworkItIsJustAboveTheLargestNormOnAFineGrid(int seed) {
        Model model = new Model(Space.SPHERE, Activation.hermite(0, 0, 0, 0, 1), Teacher.singleIndex(4));
        Coupling run = Simulation.of(model)
                .width(18)
                .seed(seed)
                .limit(Limit.particles(40))
                .time(TimeGrid.until(4, 2))
                .run();
        double[] found = Parallel.withThreads(3, () -> Stability.logJMax(run, Progress.NONE));
        double[] fine = TimeGrid.until(4, 80).times();
        PairNorms pairs = run.propagators().pairNorms(fine, Progress.NONE);
        double largest = 0;
        for (int later = 0; later < fine.length; later++) {
            for (int earlier = 0; earlier <= later; earlier++) {
                largest = Math.max(largest, pairs.logJ(later, earlier));
            }
            if (later % 40 == 0) {
                assertThat(found[later / 40]).isBetween(largest - 1e-5, largest + 3e-3);
            }
        }
        assertThat(Parallel.withThreads(1, () -> Stability.logJMax(run, Progress.NONE)))
                .isEqualTo(found);
    }

    private static double[] search(DoubleFunction<Matrix> drift, double... times) {
        LocalPropagator j = new LocalPropagator(drift, 0, times[times.length - 1], TOLERANCE / 100);
        return GrowthSearch.raise(new double[times.length], j, times, TOLERANCE);
    }

    private static Matrix rotated(double angle, Matrix matrix) {
        double cos = Math.cos(angle);
        double sin = Math.sin(angle);
        Matrix rotation = Matrix.of(new double[] {cos, -sin}, new double[] {sin, cos});
        return rotation.times(matrix).times(rotation.transpose());
    }
}
