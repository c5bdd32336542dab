package meanfield.core.ode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.checkpoint.Checkpoint;
import org.hipparchus.ode.ODEState;
import org.hipparchus.ode.OrdinaryDifferentialEquation;
import org.hipparchus.ode.nonstiff.DormandPrince853Integrator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class StepperTest {
    private static final Field ROTATION = (time, y, slope) -> {
        slope[0] = -y[1];
        slope[1] = y[0];
    };

    @ParameterizedTest
    @EnumSource(names = {"DORMAND_PRINCE", "ADAMS"})
    void samplesInsideStepsAreAsAccurateAsTheirEnds(Method method) {
        Stepper stepper = stepper(method, ROTATION, 1e-10, 1, 0);
        double[] times =
                IntStream.rangeClosed(0, 500).mapToDouble(i -> i / 50.0).toArray();
        stepper.sample(
                times,
                (index, y) -> assertThat(y)
                        .containsExactly(new double[] {Math.cos(times[index]), Math.sin(times[index])}, within(2e-9)));
        stepper.restart();
        stepper.advanceTo(0);
        assertThat(stepper.state()).containsExactly(new double[] {1, 0}, within(2e-9));
    }

    @ParameterizedTest
    @EnumSource(names = {"DORMAND_PRINCE", "ADAMS"})
    void aTrajectoryGivesStatesAndSlopesAndRefusesOtherTimes(Method method) {
        Trajectory path = Trajectory.record(stepper(method, ROTATION, 1e-10, 1, 0), 5, time -> {});
        for (int i = 0; i <= 500; i++) {
            double time = i / 100.0;
            assertThat(path.stateAt(time)[0]).isCloseTo(Math.cos(time), within(1e-9));
            assertThat(path.slopeAt(time, 1, 2)[0]).isCloseTo(Math.cos(time), within(1e-8));
        }
        assertThatThrownBy(() -> path.stateAt(5.01)).hasMessageContaining("outside the run");
    }

    @ParameterizedTest
    @EnumSource(names = {"DORMAND_PRINCE", "ADAMS"})
    void itAgreesWithHipparchusInFewerEvaluations(Method method) {
        int[] evaluations = {0};
        Field pendulum = (time, y, slope) -> {
            evaluations[0]++;
            slope[0] = y[1];
            slope[1] = Math.cos(time) - Math.sin(y[0]);
        };
        Stepper stepper = stepper(method, pendulum, 1e-11, 1, 0);
        stepper.advanceTo(10);
        int ours = evaluations[0];
        var equation = new OrdinaryDifferentialEquation() {
            @Override
            public int getDimension() {
                return 2;
            }

            @Override
            public double[] computeDerivatives(double time, double[] y) {
                double[] slope = new double[2];
                pendulum.slope(time, y, slope);
                return slope;
            }
        };
        var theirs = new DormandPrince853Integrator(0, 10, 1e-11, 1e-11)
                .integrate(equation, new ODEState(0, new double[] {1, 0}), 10);
        assertThat(stepper.state()).containsExactly(theirs.getPrimaryState(), within(1e-9));
        assertThat(ours).isLessThan(evaluations[0] - ours);
    }

    @ParameterizedTest
    @EnumSource(names = {"DORMAND_PRINCE", "ADAMS"})
    void oneFastGroupAmongManyKeepsItsAccuracy(Method method) {
        double[] start = new double[20_000];
        Arrays.fill(start, 1);
        Stepper stepper = stepper(method, ROTATION, 1e-6, start);
        stepper.advanceTo(Math.PI);
        assertThat(stepper.state()[0]).isCloseTo(-1, within(3e-6));
    }

    @Test
    void adamsInterpolatesAFunctionOfTheStateBetweenItsSteps() {
        Stepper stepper = stepper(Method.ADAMS, ROTATION, 1e-10, 1, 0);
        Trajectory square = SlidingWindow.interpolating(
                        stepper, 5, () -> new double[] {Math.pow(stepper.state()[0], 2)}, time -> {})
                .recordAll(1e9, Checkpoint.NONE)
                .orElseThrow();
        for (int i = 0; i <= 500; i++) {
            assertThat(square.stateAt(i / 100.0)[0])
                    .isCloseTo(Math.pow(Math.cos(i / 100.0), 2), within(i > 50 && i < 400 ? 2e-9 : 1e-6));
        }
        assertThat(square.slopeAt(2, 0, 1)[0]).isCloseTo(-Math.sin(4), within(1e-7));
    }

    @Test
    void adamsCrossesAJumpAndGoesBackToLongSteps() {
        int[] evaluations = {0};
        Field switched = (time, y, slope) -> {
            evaluations[0]++;
            slope[0] = time < 1 ? y[0] : -y[0] / 10;
        };
        Stepper stepper = stepper(Method.ADAMS, switched, 1e-8, 1, 0);
        stepper.advanceTo(11);
        assertThat(stepper.state()[0]).isCloseTo(1, within(1e-8));
        assertThat(evaluations[0]).isLessThan(400);
    }

    /** Logistic growth from a start far below the tolerance. Steps that only met it would leave the solution at 0. */
    @ParameterizedTest
    @CsvSource({"DORMAND_PRINCE, 1", "DORMAND_PRINCE, 50", "ADAMS, 1", "ADAMS, 50"})
    void aSolutionLeavesAnUnstablePointOnTime(Method method, double overrun) {
        double start = 1e-15;
        double halfway = -Math.log(start);
        Field logistic = (time, y, slope) -> slope[0] = y[0] * (1 - y[0]);
        Stepper stepper = new Stepper(method, logistic, 0, new double[] {start}, new Accuracy(1e-8, 1, 1));
        // About a hundred steps, each with a relative error of up to √tolerance.
        assertThat(stepper.reach(halfway, overrun * halfway)[0]).isCloseTo(0.5, within(1e-2));
    }

    @ParameterizedTest
    @EnumSource(names = {"DORMAND_PRINCE", "ADAMS"})
    void roundingAtRestDoesNotKeepStepsShort(Method method) {
        Random random = new Random(1);
        int[] evaluations = {0};
        Field noise = (time, y, slope) -> {
            evaluations[0]++;
            slope[0] = 1e-13 * random.nextGaussian();
        };
        new Stepper(method, noise, 0, new double[] {1}, new Accuracy(1e-8, 1, 1)).advanceTo(100);
        assertThat(evaluations[0]).isLessThan(300);
    }

    @ParameterizedTest
    @EnumSource
    void aFieldThatVanishesAtBothEndsIsNotTakenForZero(Method method) {
        Stepper stepper = stepper(method, (time, y, slope) -> slope[0] = time * (1 - time) * y[0], 1e-8, 1, 0);
        stepper.advanceTo(1);
        assertThat(stepper.state()[0]).isCloseTo(Math.exp(1.0 / 6), within(1e-7));
    }

    @Test
    void heunFollowsASolutionThatSlidesAlongAJump() {
        Field friction = (time, y, slope) -> slope[0] = y[0] > 0 ? -1 : 1;
        Stepper stepper = new Stepper(Method.HEUN, friction, 0, new double[] {1}, new Accuracy(1e-4, 1, 1));
        stepper.sample(
                new double[] {0.5, 2}, (index, y) -> assertThat(y[0]).isCloseTo(index == 0 ? 0.5 : 0, within(3e-4)));
    }

    @ParameterizedTest
    @EnumSource(names = {"DORMAND_PRINCE", "ADAMS"})
    void theFieldIsNeverEvaluatedPastTheLimit(Method method) {
        double[] latest = {0};
        stepper(method, (time, y, slope) -> latest[0] = Math.max(latest[0], time), 1e-8, 1, 1)
                .advanceTo(0.3);
        assertThat(latest[0]).isEqualTo(0.3);
    }

    @ParameterizedTest
    @EnumSource(names = {"DORMAND_PRINCE", "ADAMS"})
    void divergenceAndStiffnessEndWithAMessage(Method method) {
        assertThatThrownBy(() -> stepper(method, (time, y, slope) -> slope[0] = y[0] * y[0], 1e-8, 1, 0)
                        .advanceTo(2))
                .isInstanceOf(NumericalException.class)
                .hasMessageContaining("at t = 1 the solution diverges");
        assertThatThrownBy(() -> stepper(method, (time, y, slope) -> slope[0] = -1e9 * y[0], 1e-8, 1, 1)
                        .advanceTo(2))
                .hasMessageContaining("too stiff");
    }

    private static Stepper stepper(Method method, Field field, double tolerance, double... start) {
        return new Stepper(method, field, 0, start, Accuracy.relative(tolerance, 2));
    }
}
