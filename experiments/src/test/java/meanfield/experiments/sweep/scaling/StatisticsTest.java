package meanfield.experiments.sweep.scaling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.experiments.sweep.grid.Grid;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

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

    static Stream<Arguments> laws() {
        List<Integer> doublings = List.of(8, 16, 32, 64, 128);
        return Stream.of(
                law(doublings, x -> 1.57 * Math.log(x), Law.POWER, false),
                law(doublings, x -> 1.57 * Math.log(x) + 2 / x, Law.POWER, false),
                law(doublings, x -> 0.7 * x - 3, Law.EXPONENTIAL, true),
                law(doublings, x -> -0.1 * x, Law.EXPONENTIAL, true),
                law(doublings, x -> x + Math.log(x), Law.EXPONENTIAL, true),
                law(doublings, Math::sqrt, Law.NEITHER, false),
                law(doublings, x -> x * x, Law.NEITHER, true),
                law(doublings, x -> Math.log(0.1 + 8 / (x * x)), Law.NEITHER, false),
                law(doublings, x -> 1, Law.EITHER, false),
                law(List.of(8, 128), x -> x, Law.EITHER, false),
                law(List.of(10, 11, 12), x -> x, Law.EXPONENTIAL, true));
    }

    @ParameterizedTest
    @MethodSource("laws")
    void aPowerIsToldFromAnExponentialAndFromNeither(
            List<Integer> widths, DoubleUnaryOperator log, Law law, boolean byRate) {
        Scaling found = of(widths, "network.seed", 1, (width, seed) -> Map.of("log_psi", log.applyAsDouble(width)))
                .scalings()
                .get(0);

        assertThat(found.law()).isEqualTo(law);
        assertThat(found.fit().exponential()).isEqualTo(byRate);
    }

    @ParameterizedTest
    @CsvSource({"4, 0", "32, 0.9"})
    void noiseSeldomMakesAPowerAnotherLaw(int seeds, double leastShareOfPowers) {
        var random = new Random(seeds);
        List<Law> laws = Stream.generate(() ->
                        of(seeds, 1, (width, seed, draw) -> Math.exp(0.4 * random.nextGaussian()) / width))
                .limit(200)
                .map(found -> found.scalings().get(0).law())
                .toList();

        assertThat(laws)
                .filteredOn(law -> law == Law.EXPONENTIAL || law == Law.NEITHER)
                .hasSizeLessThan(10);
        assertThat(laws).filteredOn(Law.POWER::equals).hasSizeGreaterThanOrEqualTo((int) (200 * leastShareOfPowers));
    }

    @ParameterizedTest
    @CsvSource({
        "network.seed, error_standard_error, 0.05",
        "training.seed, error_standard_error, 0.1",
        "network.seed, error_uncertainty, 0.1"
    })
    void onlyErrorsOfIndependentSamplesAverageOut(String seedKey, String column, double expected) {
        Statistics found = of(WIDTHS, seedKey, 4, (width, seed) -> Map.of("error", 1.0, column, 0.1));

        assertThat(found.means()).hasSize(3).allSatisfy(mean -> {
            assertThat(mean.quantity()).isEqualTo("error");
            assertThat(mean.estimate().standardError()).isCloseTo(expected, within(1e-14));
        });
    }

    @Test
    void anErrorThatTheScatterHoldsIsNotCountedTwice() {
        Estimate mean = of(WIDTHS, "network.seed", 4, (width, seed) -> Map.of("e", 1.0 * seed, "e_standard_error", 0.5))
                .means()
                .get(0)
                .estimate();
        assertThat(mean.standardError()).isCloseTo(Math.sqrt(5.0 / 3 / 4), within(1e-14));
    }

    @Test
    void anErrorBelowTheFourthDigitGivesNoInterval() {
        Statistics found =
                of(WIDTHS, "network.seed", 1, (width, seed) -> Map.of("e", 1.0 / width, "e_uncertainty", 1e-9));
        assertThat(found.scalings().get(0).exponent().hasInterval()).isFalse();
    }

    /** One stand-in serves all runs, and errs in opposite directions at the two ends, which is the worst for the exponent. */
    @ParameterizedTest
    @CsvSource({"network.seed, 1", "training.seed, 8"})
    void intervalsCoverTheErrorOfASharedStandIn(String seedKey, int seeds) {
        var random = new Random(seeds);
        assertThat(coverage(() -> {
                    double shared = 0.05 * random.nextGaussian();
                    return of(WIDTHS, seedKey, seeds, (width, seed) -> {
                        double error = (width == 1 ? -shared : shared) + 0.01 * random.nextGaussian();
                        return Map.of("e", (1 + error) / width, "e_standard_error", 0.05 / width);
                    });
                }))
                .isBetween(0.92, 0.98);
    }

    @ParameterizedTest
    @CsvSource({"e, -0.01", "e, 0", "e, 0.015", "e_at_least, 5"})
    void aMeanWithoutAKnownLogarithmIsKeptButNotFitted(String column, double last) {
        Statistics found = of(
                WIDTHS,
                "network.seed",
                1,
                (width, seed) -> width < 16
                        ? Map.of("e", 1.0 / width, "e_standard_error", 0.01)
                        : Map.of(column, last, "e_standard_error", 0.01));

        assertThat(found.curves().get(0).means().get(2).estimate().value()).isEqualTo(last);
        assertThat(found.scalings().get(0).means()).hasSize(2);
        assertThat(found.scalings().get(0).exponent().value()).isCloseTo(-1, within(1e-14));
    }

    @Test
    void oneLowerBoundMakesTheMeanALowerBound() {
        Mean mean = of(WIDTHS, "network.seed", 2, (width, seed) -> Map.of(seed == 0 ? "e" : "e_at_least", 3.0))
                .means()
                .get(0);
        assertThat(mean.reading().show()).isEqualTo("at least 3");
    }

    @Test
    void aNegativeEstimateAtOneSeedLeavesAnInterval() {
        Statistics found =
                of(WIDTHS, "network.seed", 2, (width, seed) -> Map.of("e", width == 16 && seed == 0 ? -0.01 : 1));
        assertThat(found.scalings().get(0).exponent().coversSeeds()).isTrue();
    }

    private static Arguments law(List<Integer> widths, DoubleUnaryOperator log, Law law, boolean byRate) {
        return Arguments.of(widths, log, law, byRate);
    }

    private static Statistics of(
            List<Integer> widths, String seedKey, int seeds, BiFunction<Integer, Integer, Map<String, Double>> run) {
        var grid = new Grid(
                Path.of("test"), Map.of("sweep", new TreeMap<>(Map.of("width", widths, seedKey, upTo(seeds)))));
        return new Statistics(
                grid.axes(),
                IntStream.range(0, grid.size())
                        .mapToObj(grid::combination)
                        .map(at ->
                                new Observation(at, run.apply((int) at.values().get("width"), (int)
                                        at.values().get(seedKey))))
                        .toList());
    }

    private static double coverage(Supplier<Statistics> trial) {
        return IntStream.range(0, TRIALS)
                        .mapToObj(k -> trial.get().scalings().get(0).exponent())
                        .filter(exponent -> exponent.low() <= -1 && -1 <= exponent.high())
                        .count()
                / (double) TRIALS;
    }

    private static Statistics of(int seeds, int draws, Measure law) {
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

    private interface Measure {
        double at(int width, int seed, int draw);
    }
}
