package meanfield.experiments.sweep.scaling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import meanfield.experiments.sweep.grid.Grid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest {
    private static final List<Integer> WIDTHS = List.of(1, 4, 16);
    private static final int TRIALS = 1000;

    @Test
    void aMeanHasTheUsualStandardErrorAndStudentsInterval() {
        Estimate mean = of(4, 1, (width, seed, draw) -> seed).means().get(0).estimate();

        assertThat(mean.value()).isEqualTo(1.5);
        assertThat(mean.standardError()).isCloseTo(Math.sqrt(5.0 / 3 / 4), within(1e-14));
        // The table of Student's t for three degrees of freedom.
        assertThat((mean.high() - 1.5) / mean.standardError()).isCloseTo(3.1824, within(1e-4));
    }

    @Test
    void oneSeedGivesAnExponentAndNoInterval() {
        Scaling fit = of(1, 1, (width, seed, draw) -> 3.0 / (width * width))
                .scalings()
                .get(0);

        assertThat(fit.exponent().value()).isCloseTo(-2, within(1e-14));
        assertThat(fit.logFactor()).isCloseTo(Math.log(3), within(1e-14));
        assertThat(fit.exponent().hasInterval()).isFalse();
    }

    @Test
    void luckThatASeedBringsToEveryWidthLeavesTheExponentCertain() {
        Estimate exponent = of(8, 1, (width, seed, draw) -> (1.0 + seed) / width)
                .scalings()
                .get(0)
                .exponent();
        assertThat(exponent.standardError()).isLessThan(1e-14);
    }

    @Test
    void theExponentIsThatOfTheMeansAndNotOfTheLogarithms() {
        // The mean is 1 / width, while the spread about it shrinks.
        Statistics found = of(2, 1, (width, seed, draw) -> (1 + (seed - 0.5) / width) / width);
        assertThat(found.scalings().get(0).exponent().value()).isCloseTo(-1, within(1e-14));
    }

    @Test
    void meansThatAreNotPositiveHaveNoExponent() {
        assertThat(of(2, 1, (width, seed, draw) -> width - 2.0).scalings()).isEmpty();
    }

    /**
     * Skewed noise that is partly shared between widths and shrinks with the width. The share of 1,000 trials has a
     * standard deviation of 0.007, so the limits are 95% less and more than four of them.
     */
    @ParameterizedTest
    @CsvSource({"4, 0", "4, 0.8", "32, 0", "32, 0.8"})
    void intervalsCoverTheTrueExponent(int seeds, double shared) {
        var random = new Random(seeds);
        assertThat(coverage(() -> {
                    double[] luck = random.doubles(seeds).map(u -> -Math.log(u)).toArray();
                    return of(seeds, 1, (width, seed, draw) -> {
                        double own = 1 + (-Math.log(random.nextDouble()) - 1) / Math.sqrt(width);
                        return (shared * luck[seed] + (1 - shared) * own) / width;
                    });
                }))
                .isBetween(0.92, 0.98);
    }

    @Test
    void manySeedsOfTheNetworkDoNotHideThatTheDataHasFew() {
        var random = new Random(1);
        assertThat(coverage(() -> {
                    double[] tilt = random.doubles(3)
                            .map(u -> 0.05 * random.nextGaussian())
                            .toArray();
                    return of(
                            8,
                            3,
                            (width, seed, draw) ->
                                    Math.pow(width, tilt[draw] - 1) * (1 + 0.01 * random.nextGaussian()));
                }))
                .isGreaterThan(0.92);
    }

    private static double coverage(Supplier<Statistics> trial) {
        return IntStream.range(0, TRIALS)
                        .mapToObj(k -> trial.get().scalings().get(0).exponent())
                        .filter(exponent -> exponent.low() <= -1 && -1 <= exponent.high())
                        .count()
                / (double) TRIALS;
    }

    private static Statistics of(int seeds, int draws, Law law) {
        var grid = new Grid(
                Path.of("test"),
                Map.of(
                        "sweep",
                        new TreeMap<>(Map.of("width", WIDTHS, "network.seed", upTo(seeds), "data.seed", upTo(draws)))));
        return new Statistics(
                grid.axes(),
                IntStream.range(0, grid.size())
                        .mapToObj(grid::combination)
                        .map(at -> new Observation(
                                at,
                                Map.of(
                                        "error",
                                        law.at(
                                                (int) at.values().get("width"),
                                                (int) at.values().get("network.seed"),
                                                (int) at.values().get("data.seed")))))
                        .toList());
    }

    private static List<Integer> upTo(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    private interface Law {
        double at(int width, int seed, int draw);
    }
}
