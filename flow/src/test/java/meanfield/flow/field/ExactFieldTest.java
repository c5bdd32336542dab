package meanfield.flow.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import meanfield.core.linear.Matrix;
import meanfield.flow.RandomTargets;
import meanfield.flow.field.ProbabilityPath.Coefficients;
import meanfield.flow.law.Gaussian;
import meanfield.flow.law.Mixture;
import meanfield.flow.law.Posterior;
import meanfield.flow.law.Ridge;
import meanfield.flow.law.Ridges;
import meanfield.flow.law.Samples;
import meanfield.flow.law.Target;
import meanfield.flow.law.Uniform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExactFieldTest {
    /** At t = 1 it has σ′/σ = −1e8, so the defining formulas would lose eight digits. */
    private static final ProbabilityPath SHARP = ProbabilityPath.of(Schedule.linear(1e-8));

    private static void assertNear(double actual, double expected, double relative) {
        assertThat(actual).isCloseTo(expected, within(relative * Math.abs(expected)));
    }

    private static void assertField(Target target, double t, double x, double velocity, double slope, double variance) {
        ExactField field = new ExactField(target, SHARP);
        assertNear(field.velocity(t, x)[0], velocity, 1e-9);
        assertNear(field.jacobian(t, x).get(0, 0), slope, 1e-9);
        assertNear(field.posterior(t, x).covariance()[0][0], variance, 1e-8);
    }

    /** The truncated normal's closed form, in mpmath with 120 digits. */
    @ParameterizedTest
    @CsvSource({
        "0, 0.3, 0.200000003, -0.99999999, 0.0833333333333333",
        "1e-09, 2, -1.49999998133333, -0.999999990916667, 0.0833333333333333",
        "0.5, 0.25, 0.5, -1.67764335105065, 0.0805891546550131",
        "0.5, -1000, 2000.00095999951, -1.99999896000149, 2.49999635000759e-7",
        "1, 1000000.0, -99999899000000.0, -99999999.0, 1.000002000003e-44",
        "1, 0.5, 0.5, 1.0, 1.0e-16",
        "1, 1, 0.202115439197135, -63661976.2367581, 3.63380227632419e-17",
        "1, 1.00000003, -2.28309862862222, -92944080.3339735, 7.05591866602651e-18",
        "0.999, -0.004, 4.22579484477569, -953.270194621342, 4.67679736587729e-8"
    })
    void uniformFieldIsRightInTheTailsAndAtBothEnds(
            double t, double x, double velocity, double slope, double variance) {
        assertField(new Uniform(new double[] {0}, new double[] {1}), t, x, velocity, slope, variance);
    }

    /** The posterior's moments by mpmath's quadrature with 40 digits. */
    @ParameterizedTest
    @CsvSource({
        "COS, 6, 3, 0.4, 0, 1, -0.97586806776107, -0.99999999, 1.17064985880267",
        "COS, 6, 3, 0.4, 0.6, 0.3, 1.2269140713227, -0.772661238609179, 0.184249469506247",
        "COS, 6, 3, 0.4, 0.8, -300, -265.071159499244, -3.51231660559202, 0.0148768332292997",
        "COS, 6, 3, 0.4, 1, 0.7, 0.700000100724986, 0.999999557382448, 9.99999999999996e-17",
        "LOGCOSH, 20, 2, -3, 0, 1, 0.480540575244014, -0.99999999, 0.012985828978556",
        "LOGCOSH, 20, 2, -3, 0.6, 0.3, 2.88171539351542, -2.38104319416135, 0.012688719860448",
        "LOGCOSH, 20, 2, -3, 0.8, -300, -252.94117216263, 0.882352928200692, 0.0588235338408305",
        "LOGCOSH, 20, 2, -3, 1, 0.7, 0.700000361667422, 0.999999869578339, 9.99999999999999e-17",
        "LOGCOSH, -2, 1.5, 0.2, 0, 1, 0.128253075917013, -0.99999999, 8.63550255959971",
        "LOGCOSH, -2, 1.5, 0.2, 0.6, 0.3, 1.96854809450356, 2.41359941464184, 0.524117287813741",
        "LOGCOSH, -2, 1.5, 0.2, 1, 0.7, 0.700000018448509, 1.00000000261867, 1.0e-16"
    })
    void steepRidgesAreRightInTheTailsAndAtBothEnds(
            Ridge.Shape shape,
            double amplitude,
            double direction,
            double shift,
            double t,
            double x,
            double velocity,
            double slope,
            double variance) {
        assertField(
                Ridges.of(new Ridge(shape, amplitude, new double[] {direction}, shift)),
                t,
                x,
                velocity,
                slope,
                variance);
    }

    @Test
    void mixtureIsRightWhereEveryWeightUnderflows() {
        Mixture target = Mixture.of(
                new Gaussian(new double[] {-2, 0}, new double[][] {{0.01, 0}, {0, 0.02}}),
                new Gaussian(new double[] {2, 1}, new double[][] {{0.02, 0.01}, {0.01, 0.02}}));
        ExactField field = new ExactField(target, new ProbabilityPath(Schedule.cosine(0.001), 2));
        // From automatic differentiation of the log density.
        assertThat(field.velocity(0.99, 40, -25))
                .containsExactly(new double[] {-11.37071200032, 30.58555496297}, within(1e-9));
        assertThat(field.jacobian(0.99, 40, -25).row(0))
                .containsExactly(new double[] {0.2072349258301, 0.8935257035929}, within(1e-9));
    }

    @Test
    void aFarCoordinateThatAllPointsShareLeavesTheWeightsAlone() {
        Target[] twoPoints = {
            new Samples(new double[][] {{-1, 0}, {1, 0}}), Mixture.of(Gaussian.round(0, -1, 0), Gaussian.round(0, 1, 0))
        };
        for (Target target : twoPoints) {
            assertNear(target.posterior(0.5, 0.5, new double[] {0.2, 1e12}).mean()[0], Math.tanh(0.4), 1e-14);
        }
    }

    @ParameterizedTest
    @MethodSource("meanfield.flow.RandomTargets#seeds")
    void stableFormsEqualTheDefinitionsAndTheJacobianIsTheDerivative(int seed) {
        ExactField field = RandomTargets.field(seed, 3);
        double[] x = RandomTargets.vector(3, new SplittableRandom(seed + 100));
        for (double t : new double[] {0, 0.2, 0.7, 1}) {
            Coefficients at = field.path().at(t);
            double shrink = at.noiseRate() / at.noise();
            double pull = at.signalRate() - at.signal() * shrink;
            Posterior posterior = field.posterior(t, x);
            Matrix jacobian = field.jacobian(t, x);
            for (int j = 0; j < 3; j++) {
                assertThat(field.velocity(t, x)[j])
                        .isCloseTo(shrink * x[j] + pull * posterior.mean()[j], within(1e-11));
                double[] ahead = x.clone();
                double[] behind = x.clone();
                ahead[j] += 1e-6;
                behind[j] -= 1e-6;
                for (int i = 0; i < 3; i++) {
                    double spread = pull
                            * at.signal()
                            / Math.pow(at.noise(), 2)
                            * posterior.covariance()[i][j];
                    assertThat(jacobian.get(i, j)).isCloseTo((i == j ? shrink : 0) + spread, within(1e-9));
                    double difference = (field.velocity(t, ahead)[i] - field.velocity(t, behind)[i]) / 2e-6;
                    assertThat(jacobian.get(i, j)).isCloseTo(difference, within(1e-5));
                }
            }
        }
    }

    @Test
    void aScheduleOfOnesOwnMustStartAtOneFallAndMatchItsDerivative() {
        assertThat(new Schedule(t -> 1 / (1 + 99 * t), t -> -99 / Math.pow(1 + 99 * t, 2)).sigmaMin())
                .isEqualTo(0.01);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Schedule(t -> 2 - t, t -> -1))
                .withMessageContaining("start");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Schedule(t -> 1 - t, t -> -1))
                .withMessageContaining("positive");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Schedule(t -> 1 + t, t -> 1))
                .withMessageContaining("rise");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Schedule(t -> 1 - t / 2, t -> -1))
                .withMessageContaining("derivative");
    }
}
