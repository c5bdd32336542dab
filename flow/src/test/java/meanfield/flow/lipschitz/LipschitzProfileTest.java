package meanfield.flow.lipschitz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.flow.RandomTargets;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.Schedule;
import meanfield.flow.law.Gaussian;
import meanfield.flow.law.Mixture;
import meanfield.flow.law.Ridge;
import meanfield.flow.law.Ridges;
import meanfield.flow.law.Samples;
import meanfield.flow.law.Target;
import meanfield.flow.law.Uniform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LipschitzProfileTest {
    private static final Ridges LOG_CONCAVE = Ridges.of(new Ridge(Ridge.Shape.LOGCOSH, 1.5, new double[] {1.2}, 0.4));
    private static final Ridges PERTURBED = Ridges.of(new Ridge(Ridge.Shape.COS, 0.5, new double[] {1.5, 0.5}, 0.3));
    private static final Uniform UNIT = new Uniform(new double[] {0}, new double[] {1});

    private static LipschitzProfile profile(Target target, Schedule schedule) {
        return LipschitzProfile.of(new ExactField(target, ProbabilityPath.of(schedule)), 3, Progress.NONE);
    }

    private static void assertIntegrals(LipschitzProfile profile, double integral, double oneSided) {
        assertThat(profile.integral()).isCloseTo(integral, within(1e-3));
        assertThat(profile.oneSidedIntegral()).isCloseTo(oneSided, within(1e-3));
    }

    /** The expected values come from dense grids in x and t. */
    @Test
    void integralsMatchDenseGrids() {
        Mixture gaussian = Mixture.of(new Gaussian(new double[] {1, -1}, new double[][] {{2, 0.6}, {0.6, 0.5}}));
        Mixture twoModes = new Mixture(
                new double[] {0.3, 0.7},
                List.of(Gaussian.round(Math.sqrt(0.1), -1.5), Gaussian.round(Math.sqrt(0.2), 1.0)));
        assertIntegrals(profile(gaussian, Schedule.geometric(0.01)), 2.285237, 0.396625);
        assertIntegrals(profile(twoModes, Schedule.linear(0.05)), 4.822626, 4.247718);
        assertIntegrals(profile(LOG_CONCAVE, Schedule.geometric(0.001)), 2.648477, -0.036509);
        assertIntegrals(profile(UNIT, Schedule.geometric(0.01)), 4.583106, -0.918939);
    }

    /** Between two points Δ apart the variance reaches Δ²/4, which integrates to Δ²/8σ_min² + log σ_min. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void findsTheSheetBetweenTwoPointsThoughItIsFarThinnerThanTheGrid(int dimension) {
        SplittableRandom random = new SplittableRandom(dimension);
        double[][] rows = {RandomTargets.vector(dimension, random), RandomTargets.vector(dimension, random)};
        double expected = Math.pow(Box.distance(rows[0], rows[1]) / 1e-4, 2) / 8 + Math.log(1e-4);
        assertThat(profile(new Samples(rows), Schedule.geometric(1e-4)).oneSidedIntegral())
                .isCloseTo(expected, withinPercentage(0.1));
    }

    /** The border between two distant rows can be short, and lie between the edges of any grid. */
    @ParameterizedTest
    @ValueSource(ints = {0, 8, 10})
    void noBorderBetweenTwoRowsBeatsTheSearch(int seed) {
        double[][] rows = Mixture.of(Gaussian.round(1, 0, 0)).draw(40, new SplittableRandom(seed));
        var field = new ExactField(new Samples(rows), new ProbabilityPath(Schedule.geometric(0.01), 2));
        List<double[]> borders = middlesOfBorders(rows);
        for (Slice slice : LipschitzProfile.of(field, 1.5, Progress.NONE).slices()) {
            double signal = field.path().at(slice.time()).signal();
            double steepest = borders.stream()
                    .map(y -> new double[] {signal * y[0], signal * y[1]})
                    .filter(x -> Math.max(Math.abs(x[0]), Math.abs(x[1])) <= 1.5)
                    .mapToDouble(x -> field.jacobian(slice.time(), x).norm())
                    .max()
                    .orElseThrow();
            assertThat(slice.lipschitz()).isGreaterThan(0.99 * steepest);
        }
    }

    /** Cuts each bisector down to the part that is nearer to no third row. */
    private static List<double[]> middlesOfBorders(double[][] rows) {
        List<double[]> middles = new ArrayList<>();
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < i; j++) {
                double[] centre = Box.midpoint(rows[i], rows[j]);
                double[] along = {rows[i][1] - rows[j][1], rows[j][0] - rows[i][0]};
                double low = -10;
                double high = 10;
                for (double[] third : rows) {
                    double lead = Math.pow(Box.distance(centre, third), 2) - Math.pow(Box.distance(centre, rows[i]), 2);
                    double loss = 2 * (along[0] * (third[0] - rows[i][0]) + along[1] * (third[1] - rows[i][1]));
                    low = loss < -1e-12 ? Math.max(low, lead / loss) : low;
                    high = loss > 1e-12 ? Math.min(high, lead / loss) : high;
                }
                if (low < high) {
                    Vectors.addScaled((low + high) / 2, along, centre);
                    middles.add(centre);
                }
            }
        }
        return middles;
    }

    /** With u = t Δ and σ ≈ 1, the border at u/2 adds u/4 until it leaves the box at u = 6: 4.5, and then a tail. */
    @ParameterizedTest
    @ValueSource(doubles = {1e4, 1e16})
    void aDistantRowCountsWhileItsBorderCrossesTheBox(double distance) {
        double tail = IntStream.range(0, 100_000)
                .mapToDouble(k -> 6 + (k + 0.5) * 1e-4)
                .map(u -> 1e-4 * u / Math.pow(2 * Math.cosh(u * (u / 2 - 3) / 2), 2))
                .sum();
        assertThat(profile(new Samples(new double[][] {{0}, {distance}}), Schedule.linear(0.1))
                        .oneSidedIntegral())
                .isCloseTo(4.5 + tail + Math.log(0.1), within(0.01));
    }

    @ParameterizedTest
    @MethodSource("meanfield.flow.RandomTargets#seeds")
    void theorem32HoldsAndNoRandomPointBeatsTheSearch(int seed) {
        ExactField field = RandomTargets.field(seed, 2);
        List<Slice> slices = LipschitzProfile.of(field, 2, Progress.NONE).slices();
        SplittableRandom random = new SplittableRandom(seed);
        for (Slice slice : slices) {
            assertThat(slice.lipschitz()).isBetween(slice.lowerSide() * (1 - 1e-12), slice.upperSide() * (1 + 1e-12));
            for (int trial = 0; trial < 40; trial++) {
                Matrix jacobian =
                        field.jacobian(slice.time(), random.doubles(2, -2, 2).toArray());
                assertThat(jacobian.norm()).isLessThanOrEqualTo(1.005 * slice.lipschitz() + 1e-3);
                assertThat(Math.abs(jacobian.get(0, 1)))
                        .isLessThanOrEqualTo(1.005 * slice.entries().get(0, 1) + 1e-3);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 1e-3, 1e-9})
    void lemma33HoldsForEverySchedule(double sigmaMin) {
        for (Schedule schedule :
                List.of(Schedule.geometric(sigmaMin), Schedule.linear(sigmaMin), Schedule.cosine(sigmaMin))) {
            assertThat(LipschitzProfile.noiseRateIntegral(ProbabilityPath.of(schedule)))
                    .isCloseTo(-Math.log(sigmaMin), within(1e-5));
        }
    }

    @Test
    void theIntegralStaysBoundedInTheorem35AndGrowsLikeTheLogInExample37() {
        for (Target smooth : List.of(LOG_CONCAVE, PERTURBED)) {
            assertThat(profile(smooth, Schedule.linear(1e-8)).integral())
                    .isCloseTo(profile(smooth, Schedule.linear(1e-4)).integral(), within(0.01));
        }
        assertThat(profile(UNIT, Schedule.linear(1e-8)).integral()
                        - profile(UNIT, Schedule.linear(1e-4)).integral())
                .isCloseTo(Math.log(1e4), within(0.01));
    }

    /** For N(0, 1), ∇v is the rate of change of log √(t² + σ²), which falls to its least value and comes back. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-2, 1e-6, 1e-12})
    void theGeometricScheduleIsUnboundedEvenForAGaussian(double sigmaMin) {
        double least = IntStream.range(0, 10_000)
                .mapToDouble(k -> Math.hypot(k / 1e4, Math.pow(sigmaMin, k / 1e4)))
                .min()
                .orElseThrow();
        assertThat(profile(Mixture.of(Gaussian.round(1, 0.0)), Schedule.geometric(sigmaMin))
                        .integral())
                .isCloseTo(-2 * Math.log(least), within(1e-3));
    }

    @Test
    void theLooseRuleOfASearchKeepsFourDigits() {
        Ridges coupled = Ridges.of(
                new Ridge(Ridge.Shape.COS, 1, new double[] {1.5, 0.5}, 0.3),
                new Ridge(Ridge.Shape.LOGCOSH, 2, new double[] {0.5, 2}, 0));
        ExactField field = new ExactField(coupled, ProbabilityPath.of(Schedule.linear(0.01)));
        assertThat(field.loosened().target().termsPerPosterior()).isLessThan(coupled.termsPerPosterior() / 3);
        for (double time : new double[] {0.1, 0.5, 0.9, 1}) {
            assertThat(field.loosened().jacobian(time, 0.3, -1).data())
                    .containsExactly(field.jacobian(time, 0.3, -1).data(), within(1e-4));
        }
    }

    /** For a smooth density Cov = τ² I + τ⁴ ∇² log p + ..., while the uniform's variance collapses outside its box. */
    @Test
    void assumption34HoldsForAPerturbedGaussianAndFailsForTheUniform() {
        CovarianceDecay smooth = profile(PERTURBED, Schedule.geometric(1e-3)).decay();
        assertThat(smooth.offDiagonalRate().orElseThrow()).isCloseTo(4, within(0.01));
        assertThat(smooth.varianceRate().orElseThrow()).isCloseTo(2, within(0.01));
        assertThat(smooth.covarianceConstant())
                .isBetween(1.0, PERTURBED.covarianceBound().orElseThrow());
        CovarianceDecay flat = profile(UNIT, Schedule.geometric(1e-3)).decay();
        assertThat(flat.offDiagonalRate()).isEmpty();
        assertThat(flat.varianceRate().orElseThrow()).isCloseTo(0, within(0.01));
        assertThat(flat.varianceConstant()).isCloseTo(1e3, within(1.0));
        assertThat(flat.covarianceConstant()).isCloseTo(1.0 / 12, within(1e-12));
    }

    @Test
    void theProfileDoesNotDependOnTheNumberOfThreads() {
        ExactField field = RandomTargets.field(4, 2);
        assertThat(Parallel.withThreads(
                        3, () -> LipschitzProfile.of(field, 3, Progress.NONE).slices()))
                .isEqualTo(Parallel.withThreads(
                        1, () -> LipschitzProfile.of(field, 3, Progress.NONE).slices()));
    }
}
