package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MeasurementsTest {
    /** The limit widens with the network. Slopes from 12 seeds at each width are good to about 0.1. */
    @ParameterizedTest
    @EnumSource(Space.class)
    void duhamelsRemainderFallsLikeOneOverTheWidthAndTheGapsLikeItsRoot(Space space) {
        Model model = new Model(space, Activation.hermite(0, 0.5, 0.5), Teacher.singleIndex(4));
        double[] logGaps = new double[2];
        double[] logRemainders = new double[2];
        for (int k = 0; k < 2; k++) {
            int width = 16 << (4 * k);
            for (int seed = 1; seed <= 12; seed++) {
                Duhamel duhamel = Simulation.of(model)
                        .width(width)
                        .seed(seed)
                        .limit(Limit.particles(2 * width))
                        .time(new TimeGrid(0, 1, 1, 1e-6))
                        .run()
                        .duhamel();
                logGaps[k] += Math.log(duhamel.actual()[1]) / 12;
                logRemainders[k] += Math.log(duhamel.remainder()[1]) / 12;
            }
        }
        assertThat((logGaps[1] - logGaps[0]) / Math.log(16)).isCloseTo(-0.5, within(0.1));
        assertThat((logRemainders[1] - logRemainders[0]) / Math.log(16)).isCloseTo(-1, within(0.2));
    }

    @Test
    void overlapsAreCosinesWithTheSpanAndWithEachTeacher() {
        Matrix teachers = Matrix.of(new double[] {2, 0, 0}, new double[] {1, 1, 0}, new double[] {0, -3, 0});
        Overlaps overlaps = Simulation.of(new Model(Space.EUCLIDEAN, Activation.erf(), Teacher.of(teachers)))
                .neurons(Matrix.of(new double[] {-3, 0, 4}, new double[] {0.8, 0.6, 0}))
                .time(TimeGrid.until(0.1, 1))
                .runAlone()
                .overlaps()
                .orElseThrow();
        assertThat(overlaps.mean()[0]).isCloseTo(0.8, within(1e-14));
        assertThat(overlaps.largest()[0]).isCloseTo(1, within(1e-14));
        assertThat(overlaps.nearest()[0]).isCloseTo((0.6 + 1.4 / Math.sqrt(2)) / 2, within(1e-14));
        assertThat(overlaps.coverage()[0]).isCloseTo(0.6, within(1e-14));
    }

    /** On the cube, parities are orthonormal, and a linear neuron is a sum of those of one coordinate. */
    @Test
    void theLossOnTheCubeIsTheDistanceBetweenFourierCoefficients() {
        Parities staircase = Parities.in(5).plus(0.25, 1).plus(0.75, 1, 2, 3, 4);
        Matrix neuron = Matrix.of(new double[] {1, 0, 0, 0, 0});
        assertThat(linearLoss(staircase.wholeCube(), neuron)).isCloseTo(2 * 0.75 * 0.75, within(1e-14));
        assertThat(linearLoss(staircase.draw(20_000, 1), neuron)).isCloseTo(2 * 0.75 * 0.75, within(0.03));
        assertThatThrownBy(() -> staircase.plus(1, 2, 2)).hasMessageContaining("different coordinates");
    }

    private static double linearLoss(Samples samples, Matrix neuron) {
        return new Model(Space.SPHERE, Activation.hermite(0, 1), samples)
                .dynamics()
                .loss(neuron);
    }
}
