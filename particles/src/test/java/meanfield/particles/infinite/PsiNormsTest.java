package meanfield.particles.infinite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.particles.InfiniteWidth;
import meanfield.particles.Model;
import meanfield.particles.Space;
import meanfield.particles.Teacher;
import meanfield.particles.activation.Activation;
import meanfield.propagator.Propagators;
import meanfield.propagator.TimeGrid;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PsiNormsTest {
    /** The other solver applies Ψ to vectors by explicit steps, or multiplies dense matrices. */
    @ParameterizedTest
    @CsvSource({"2, 1, 3, 2", "5, 1, 3, 2", "4, 6, 0.5, 2", "3, 1, 1, 30"})
    void theNormsOnTheNodesAreThoseOfTheGeneralSolver(int dimension, double size, double end, int steps) {
        Model model = new Model(
                Space.SPHERE,
                Activation.hermite(0, 0.5 * size, 0.7 * size, 0.5 * size),
                Teacher.singleIndex(dimension).withActivation(Activation.hermite(0, 0.8, 0.4, 0.3)));
        TimeGrid grid = TimeGrid.until(end, steps);
        double[] noFloors = new double[steps + 1];
        Arrays.fill(noFloors, Double.NEGATIVE_INFINITY);
        for (HarmonicBlock block : InfiniteWidth.run(model, grid).blocks()) {
            assertThat(PsiNorms.atLeast(noFloors, block, grid, Progress.NONE))
                    .containsExactly(Propagators.of(block).norms(grid.times()).logPsi(), within(1e-5));
        }
    }

    /** The matrix is 2 I plus a multiple of all ones, with the norm 2.3, though no entry is above 2.01. */
    @ParameterizedTest
    @ValueSource(doubles = {1, 2.02, 2.299, 2.301, 5})
    void aFloorHidesNoNormAboveIt(double floor) {
        Matrix psi = Matrix.from(30, 30, (i, j) -> i == j ? 2.01 : 0.01);
        assertThat(PsiNorms.atLeast(Math.log(floor), psi, 1e-8))
                .isCloseTo(Math.log(Math.max(floor, 2.3)), within(1e-7));
    }
}
