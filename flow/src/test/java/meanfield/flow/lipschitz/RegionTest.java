package meanfield.flow.lipschitz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.Sampler;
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

class RegionTest {
    private static ExactField field(Target target) {
        return new ExactField(target, ProbabilityPath.of(Schedule.linear(0.01)));
    }

    static Stream<Target> distantTargets() {
        return Stream.of(
                Mixture.of(
                        new Gaussian(new double[] {40, -7}, new double[][] {{50, 49}, {49, 50}}),
                        Gaussian.round(0.1, 8, 12)),
                new Uniform(new double[] {8, -300}, new double[] {12, -20}),
                new Samples(new double[][] {{1990, 4}, {2020, -9}, {2001, 30}}),
                Ridges.of(
                        new Ridge(Ridge.Shape.LOGCOSH, -6, new double[] {1, 0}, 0),
                        new Ridge(Ridge.Shape.LOGCOSH, 10, new double[] {0, 1}, -9)));
    }

    @ParameterizedTest
    @MethodSource("distantTargets")
    void pathsFromTheCornersOfTheStartsEndInTheRegion(Target target) {
        Region region = Region.covering(target);
        double r = region.radius();
        double[][] corners = {{r, r}, {r, -r}, {-r, r}, {-r, -r}};
        for (double[] end : Sampler.push(field(target), corners, Progress.NONE)) {
            assertThat(end[0]).isBetween(region.low()[0], region.high()[0]);
            assertThat(end[1]).isBetween(region.low()[1], region.high()[1]);
        }
    }

    /** The middle path is the steepest, and its ψ′ is the ratio of the densities 1/√(2π) and 1/4. */
    @Test
    void aDistantUniformHasTheAmplificationOfANearOne() {
        Target target = new Uniform(new double[] {1e6}, new double[] {1e6 + 4});
        Region region = Region.covering(target);
        double expected = Math.log(4 / Math.sqrt(2 * Math.PI));
        assertThat(LipschitzProfile.of(field(target), region, Progress.NONE).oneSidedIntegral())
                .isCloseTo(expected, within(1e-3));
        assertThat(Amplification.search(field(target), region, Progress.NONE).logNorm())
                .isCloseTo(expected, within(1e-4));
    }

    /** The border of a mode of weight 1e-5 starts at that quantile of the Gaussian. */
    @Test
    void theStartsReachARareMode() {
        Target target = new Mixture(
                new double[] {1e-5, 1 - 1e-5}, List.of(Gaussian.round(0.2, 8.0), Gaussian.round(0.2, 12.0)));
        Amplification found = Amplification.search(field(target), Region.covering(target), Progress.NONE);
        assertThat(found.start()[0]).isCloseTo(-4.264891, within(1e-4));
    }

    /** A repeated row moves the peak of the variance off the middle of the widest gap, but leaves it at 30²/4. */
    @Test
    void aThinPeakInAWideRegionIsClimbedToItsTop() {
        Target years = new Samples(new double[][] {{1990}, {2020}, {2020}, {2021}});
        LipschitzProfile profile = LipschitzProfile.of(field(years), Region.covering(years), Progress.NONE);
        assertThat(profile.oneSidedIntegral()).isCloseTo(900 / 8e-4, withinPercentage(0.02));
        assertThat(profile.resolved()).isTrue();
    }
}
