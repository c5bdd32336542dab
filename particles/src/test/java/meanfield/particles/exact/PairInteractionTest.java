package meanfield.particles.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import meanfield.core.function.GaussRule;
import meanfield.particles.activation.Activation;
import meanfield.particles.pair.PairKernel;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairInteractionTest {
    /** Beside three dimensions t is uniform, so neurons at (0.6, 0.8) have E f² = ∫ (0.36 + 0.64 t)^degree dt / 2. */
    @ParameterizedTest
    @ValueSource(ints = {6, 7})
    void theRuleForTheCosineResolvesEvenAndOddKernels(int degree) {
        double[] coefficients = new double[degree + 1];
        coefficients[degree] = 1;
        Activation activation = Activation.hermite(coefficients);
        PairKernel kernel = PairKernel.gaussian(activation, activation, true, 1e-12);
        Nodes one = new Nodes(List.of(List.of(GaussRule.ofAngle(0, 0, 1, 1))));
        PairInteraction interaction = new PairInteraction(kernel, one, PairInteraction.cosines(kernel, 3, 16, 1e-10));
        assertThat(interaction.square(new double[] {0.6, 0.8}))
                .isCloseTo((1 - Math.pow(-0.28, degree + 1)) / (1.28 * (degree + 1)), within(1e-12));
    }
}
