package meanfield.core.ode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import meanfield.core.checkpoint.Checkpoint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlidingWindowTest {
    private static final double END = 60;

    /** The driven equation is y′ = cos t. With the small gain it would take one step, were that allowed. */
    @ParameterizedTest
    @CsvSource({"ADAMS, false, 1", "ADAMS, true, 1", "HEUN, false, 1", "ADAMS, false, 1e-30", "ADAMS, true, 1e-30"})
    void aWindowDrivesToTheBitsOfTheWholePathAndForgetsThePast(Method method, boolean interpolating, double gain) {
        SlidingWindow window = rotation(method, interpolating);
        Trajectory whole =
                rotation(method, interpolating).recordAll(1e9, Checkpoint.NONE).orElseThrow();
        double driven = drive(window, gain);

        assertThat(driven).isEqualTo(drive(whole, gain));
        assertThat(driven).isCloseTo(gain * Math.sin(END), within(gain == 1 ? 1e-2 : 1e-8));
        double[] times = whole.stepTimes();
        assertThatThrownBy(() -> window.stateAt(times[times.length - 45])).hasMessageContaining("outside the run");
    }

    @Test
    void aPathPastItsMemoryIsNotRecorded() {
        assertThat(rotation(Method.ADAMS, false).recordAll(1000, Checkpoint.NONE))
                .isEmpty();
    }

    private static SlidingWindow rotation(Method method, boolean interpolating) {
        Field field = (time, y, slope) -> {
            slope[0] = -y[1];
            slope[1] = y[0];
        };
        Accuracy accuracy = Accuracy.relative(method == Method.HEUN ? 1e-4 : 1e-9, 2);
        Stepper stepper = new Stepper(method, field, 0, new double[] {1, 0}, accuracy);
        return interpolating
                ? SlidingWindow.interpolating(
                        stepper, END, () -> stepper.state().clone(), time -> {})
                : SlidingWindow.of(stepper, END, time -> {});
    }

    private static double drive(DenseOutput driver, double gain) {
        Field field = new Field() {
            @Override
            public void slope(double time, double[] state, double[] slope) {
                slope[0] = gain * driver.stateAt(time)[0];
            }

            @Override
            public double allowStep(double time, double end) {
                return driver.allowStep(time, end);
            }
        };
        Stepper stepper = new Stepper(Method.ADAMS, field, 0, new double[1], new Accuracy(1e-6, 1, 1));
        stepper.advanceTo(END);
        return stepper.state()[0];
    }
}
