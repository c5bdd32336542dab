package meanfield.core.ode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CorrectedSlopeTest {
    @Test
    void aCheapChangeThatMissesLittleSavesMostSecondEvaluations() {
        Spiral told = new Spiral(1, time -> 0.01);
        Spiral untold = new Spiral(0, time -> 0.01);
        assertThat(told.solve(1e-7, 20)).containsExactly(spiral(20, 0.2), within(1e-6));
        assertThat(untold.solve(1e-7, 20)).containsExactly(spiral(20, 0.2), within(1e-6));
        assertThat(told.evaluations).isLessThan(untold.evaluations * 3 / 4);
    }

    /** The damping rises from nothing within a fraction of a turn, and is sech² so that its integral is known. */
    @ParameterizedTest
    @CsvSource({"1, 1e-5", "1, 1e-10", "0, 1e-5", "-1, 1e-7", "3, 1e-7"})
    void aMissedRateThatAppearsAtOnceOrAWrongCheapChangeCostsNoAccuracy(double share, double tolerance) {
        Spiral field = new Spiral(share, time -> 4 * Math.pow(Math.cosh(4 * (time - 5)), -2));
        double[] expected = spiral(10, 2 * Math.tanh(20));
        assertThat(field.solve(tolerance, 10)).containsExactly(expected, within(5 * tolerance * Math.exp(-2)));
    }

    private static double[] spiral(double angle, double decay) {
        return new double[] {Math.exp(-decay) * Math.cos(angle), Math.exp(-decay) * Math.sin(angle)};
    }

    /** A rotation with damping, whose cheap change is a multiple of the rotation alone. */
    private static final class Spiral implements Field {
        private final double share;
        private final DoubleUnaryOperator damping;
        int evaluations;

        Spiral(double share, DoubleUnaryOperator damping) {
            this.share = share;
            this.damping = damping;
        }

        double[] solve(double tolerance, double end) {
            Stepper stepper = new Stepper(Method.ADAMS, this, 0, new double[] {1, 0}, Accuracy.relative(tolerance, 2));
            stepper.advanceTo(end);
            return stepper.state();
        }

        @Override
        public void slope(double time, double[] y, double[] slope) {
            evaluations++;
            slope[0] = -y[1] - damping.applyAsDouble(time) * y[0];
            slope[1] = y[0] - damping.applyAsDouble(time) * y[1];
        }

        @Override
        public void addCheapChange(double time, double[] move, double[] slope) {
            slope[0] -= share * move[1];
            slope[1] += share * move[0];
        }
    }
}
