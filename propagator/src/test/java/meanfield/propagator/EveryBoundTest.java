package meanfield.propagator;

import static meanfield.propagator.Systems.square;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Parallel;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.bound.Status;
import meanfield.propagator.search.Conjecture;
import meanfield.propagator.search.Counterexample;
import meanfield.propagator.search.CounterexampleSearch;
import meanfield.propagator.system.DraftExamples;
import meanfield.propagator.system.FunctionSystem;
import meanfield.propagator.system.Interpolation;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.TabulatedSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The promise that no bound is below the truth. Bounds are called directly, since an analysis would round them up. */
class EveryBoundTest {
    private static final Matrix ZERO = Matrix.diagonal(0, 0);
    private static final String[] COROLLARIES = {"cor4_1", "cor4_2", "cor5_1", "cor5_2"};
    private static final Matrix ONES = square(1, 1, 1, 1);

    static Stream<Bound> bounds() {
        return Bounds.all().stream();
    }

    @Test
    void noBoundIsBelowTheTruthAndEachGivesManyResults() {
        Map<String, Integer> results = new HashMap<>();
        for (int seed = 0; seed < 80; seed++) {
            AwkwardSystem awkward = AwkwardSystem.of(seed);
            boundsAboveTheTruth(awkward.system(), awkward.end()).forEach(key -> results.merge(key, 1, Integer::sum));
        }
        Map<String, Integer> least =
                Map.of("burton", 7, "cor4_1", 39, "cor4_2", 73, "cor5_1", 51, "cor5_2", 73, "delocalised", 37);
        for (Bound bound : Bounds.all()) {
            assertThat(results.get(bound.key()))
                    .as(bound.key())
                    .isGreaterThanOrEqualTo(least.getOrDefault(bound.key(), 80));
        }
    }

    @ParameterizedTest
    @EnumSource(Interpolation.class)
    void anInteractionThatRoundingLeftIndefiniteKeepsItsNormsAndBoundsOverALongTime(Interpolation interpolation) {
        Matrix h = roundedRankOne(5);
        double rate = -Spectrum.valuesOf(h)[4];
        assertThat(rate).isGreaterThan(1e-9);
        // With D = 0, J = I and ‖Ψ‖ = e^(rate · t), which bounds that took H ⪰ 0 on trust would put at 1.
        Matrix zero = h.times(0);
        double end = 1e7;
        LinearSystem system = TabulatedSystem.builder()
                .interpolation(interpolation)
                .at(0, zero, h)
                .at(end, zero, h)
                .build();
        assertThat(Propagators.of(system).j(end, 0).logNorm()).isZero();
        for (Bound bound : Bounds.all()) {
            if (bound != Bounds.BURTON) {
                assertThat(bound.evaluate(system, TimeGrid.until(end, 1))
                                .logBound()
                                .orElseThrow())
                        .as(bound.key())
                        .isGreaterThan(rate * end * (1 - 1e-6));
            }
        }
        LinearSystem functions = FunctionSystem.of(5, time -> zero, time -> h.times(time / end));
        assertThat(Bounds.GRONWALL
                        .evaluate(functions, TimeGrid.until(end, 1))
                        .logBound()
                        .orElseThrow())
                .isCloseTo(rate * end / 2, within(1e-6));
    }

    @Test
    void roundingAnInteractionOfLowRankLeavesCorollaryFiveAsItWas() {
        Matrix d = Matrix.diagonal(1, -1, 0.5, 0, 0.2, -0.4);
        LinearSystem rounded = TabulatedSystem.constant(d, roundedRankOne(6));
        assertThat(rounded.blockSize()).isEqualTo(1);
        assertAllAboveTheTruth(rounded, 2, "cor4_2", "cor5_1", "cor5_2");
        for (Bound bound : List.of(Bounds.COR5_1, Bounds.COR5_2)) {
            BoundResult exact = bound.evaluate(TabulatedSystem.constant(d, rankOne(6)), TimeGrid.until(2, 1));
            assertThat(bound.evaluate(rounded, TimeGrid.until(2, 1)).logBound().orElseThrow())
                    .isCloseTo(exact.logBound().orElseThrow(), within(1e-5));
        }
    }

    @Test
    void aRangeThatChangesGivesNoBoundWhereAPseudoInverseGivesAFalseOne() {
        LinearSystem system = TabulatedSystem.builder()
                .at(0, Matrix.diagonal(-1, 0), ZERO)
                .at(2, ZERO, ONES.times(0.5))
                .at(4, Matrix.diagonal(1, 0), ZERO)
                .build();
        assertAllAboveTheTruth(system, 6, "cor4_2", "cor5_2");
        assertRefused(system, 6, "leaves the range", Bounds.COR4_1, Bounds.COR5_1);
    }

    @Test
    void aRangeThatLeaksGivesNoBoundHoweverLittleItLeaks() {
        for (double tilt : new double[] {0.0158, 1e-7, 1e-15}) {
            Matrix h = square(tilt * tilt, tilt, tilt, 1).times(0.125);
            double turn = 4 - Math.log(tilt);
            LinearSystem system = TabulatedSystem.builder()
                    .at(0, Matrix.diagonal(-1, 0), h)
                    .at(turn, Matrix.diagonal(1, 0), h)
                    .build();
            assertAllAboveTheTruth(system, 2 * turn, "cor4_2", "cor5_1", "cor5_2");
            assertRefused(system, 2 * turn, "leaves the range", Bounds.COR4_1);
        }
    }

    @Test
    void aLargeInteractionDoesNotBreakCorollaryFive() {
        LinearSystem system = TabulatedSystem.builder()
                .at(0, Matrix.diagonal(100, 0), ONES.times(100))
                .at(0.005, Matrix.diagonal(0, 100), ONES.times(100))
                .build();
        assertAllAboveTheTruth(system, 0.01, "cor4_2", "cor5_1", "cor5_2");
        assertThat(Bounds.COR5_1.evaluate(system, TimeGrid.until(0.01, 1)).status())
                .isEqualTo(Status.HOLDS);
    }

    @Test
    void burtonGivesNoBoundWhenItsConditionFails() {
        LinearSystem system = turns(ONES.plusIdentity(0.01));
        BoundResult result = Bounds.BURTON.evaluate(system, TimeGrid.until(100, 1));
        assertThat(result.status()).isEqualTo(Status.FAILS);
        assertThat(result.logBound()).isEmpty();
        assertAllAboveTheTruth(system, 100, COROLLARIES);
    }

    @Test
    void aJumpOfTheInteractionRestartsTheBound() {
        Matrix weak = Matrix.diagonal(0.001, 0.001);
        LinearSystem system = TabulatedSystem.builder()
                .at(0, Matrix.diagonal(-1, 0), weak)
                .at(0.7, ZERO, weak.plusTimes(0.5, ONES))
                .at(1.4, Matrix.diagonal(1, 0), weak)
                .period(2.1)
                .build();
        assertAllAboveTheTruth(system, 63, COROLLARIES);
    }

    @Test
    void aPartOfTheInteractionThatLooksLikeRoundingIsNotIgnored() {
        Matrix h = square(1, 1, 0, 1, 1, 0, 0, 0, 1e14);
        LinearSystem system = TabulatedSystem.builder()
                .at(0, Matrix.diagonal(1, -1, 0), h)
                .at(1, Matrix.diagonal(-1, 1, 0), h)
                .period(2)
                .build();
        assertAllAboveTheTruth(system, 40);
        for (Bound bound : List.of(Bounds.COR4_1, Bounds.COR5_1, Bounds.COR5_2)) {
            assertThat(bound.evaluate(system, TimeGrid.until(40, 1)).reason().orElseThrow())
                    .contains("rounding");
        }
    }

    @Test
    void aDriftThatVanishesAtEveryWholeTimeIsSeenAndGauged() {
        LinearSystem system = FunctionSystem.of(
                2, time -> Matrix.diagonal(2, -2).times(Math.sin(Math.PI * time)), time -> ONES.plusIdentity(0.01));
        assertAllAboveTheTruth(system, 32, COROLLARIES);
        // The truth is 9.06, and R = 0 costs 21.36.
        assertThat(Bounds.DIAGONAL
                        .evaluate(system, TimeGrid.until(32, 1))
                        .logBound()
                        .orElseThrow())
                .isLessThan(9.5);
    }

    @Test
    void anInteractionThatVanishesAtEveryWholeTimeIsSeen() {
        // J shrinks and regrows the first coordinate, and H feeds it from the second in between.
        LinearSystem system = FunctionSystem.of(
                2,
                time -> Matrix.diagonal((time - 16) / 70, 0),
                time -> ONES.times(Math.max(0, Math.pow(Math.sin(Math.PI * time), 2) - 0.5)));
        assertAllAboveTheTruth(system, 32);
    }

    @Test
    void aTableOfLowRankIsBoundedInItsRankLikeASystemThatGivesItsFactor() {
        int size = 420;
        LinearSystem relay = DraftExamples.relay(size);
        var builder = TabulatedSystem.builder();
        IntStream.range(0, 2)
                .forEach(k -> builder.at(k, relay.d(k).toMatrix(), relay.h(k).toMatrix()));
        LinearSystem table = builder.build();
        for (Bound bound : List.of(Bounds.COR5_1, Bounds.COR5_2, Bounds.DIAGONAL, Bounds.DELOCALISED)) {
            assertThat(bound.evaluate(table, TimeGrid.until(2, 1)).logBound().orElseThrow())
                    .as(bound.key())
                    .isCloseTo(
                            bound.evaluate(relay, TimeGrid.until(2, 1))
                                    .logBound()
                                    .orElseThrow(),
                            within(0.01));
        }
    }

    @Test
    void aTableWhoseLowRankChangesStaysAboveTheTruth() {
        Random random = new Random(1);
        var builder = TabulatedSystem.builder().period(1.5);
        for (int rank = 0; rank < 3; rank++) {
            Matrix factor = Matrix.from(34, rank + 1, (i, j) -> random.nextGaussian() / 6)
                    .times(rank);
            Matrix d = Matrix.diagonal(random.doubles(34, -1, 1).toArray());
            builder.at(0.5 * rank, d, factor.times(factor.transpose()));
        }
        LinearSystem table = builder.build();
        assertThat(table.hFactor(0)).isPresent();
        assertAllAboveTheTruth(table, 2, "cor4_2", "cor5_2");
    }

    @Test
    void aWeakPartOfATableIsNotLostToAFactor() {
        Matrix h = Matrix.from(40, 40, (i, j) -> i != j || i > 1 ? 0 : i == 0 ? 1 : 1e-20);
        assertThat(TabulatedSystem.constant(h, h).hFactor(0)).isEmpty();
    }

    @Test
    void aGaugeThatFollowsTheDriftIsExactWithoutInteraction() {
        LinearSystem system = TabulatedSystem.builder()
                .at(0, Matrix.diagonal(1, -1), ZERO)
                .at(1, Matrix.diagonal(-2, 0.5), ZERO)
                .build();
        assertThat(Bounds.DELOCALISED
                        .evaluate(system, TimeGrid.until(2, 1))
                        .logBound()
                        .orElseThrow())
                .isCloseTo(-0.5, within(1e-9));
    }

    @Test
    void aRefusalAtTheStartNamesTimeZero() {
        LinearSystem system = FunctionSystem.of(2, time -> ZERO, time -> ONES.plusIdentity(time));
        assertRefused(system, 1, "at t = 0 H is singular", Bounds.BURTON);
    }

    /** The first two H are invertible throughout, so their conditions are finite. The last does lose its rank. */
    @Test
    void aRankThatChangesOnlyByRoundingIsNotCalledAnInfiniteCondition() {
        LinearSystem faint =
                FunctionSystem.of(2, time -> ZERO, time -> Matrix.diagonal(1, 1e-13 + 5e-10 * Math.sqrt(time)));
        BoundResult result = Bounds.COR5_2.evaluate(faint, TimeGrid.until(1, 1));
        assertThat(result.status()).isEqualTo(Status.UNDECIDED);
        assertThat(result.reason().orElseThrow()).contains("rounding");
        LinearSystem applied = Systems.storedOrNot(TabulatedSystem.constant(ZERO, Matrix.diagonal(1, 1e-13)), false);
        assertThat(Bounds.BURTON.evaluate(applied, TimeGrid.until(1, 1)).status())
                .isEqualTo(Status.UNDECIDED);
        LinearSystem vanishing = FunctionSystem.of(2, time -> ZERO, time -> Matrix.diagonal(1, time * time));
        assertRefused(vanishing, 1, "changes its rank", Bounds.COR5_2);
    }

    @Test
    void growthBeyondADoubleIsNeverLost() {
        LinearSystem system = TabulatedSystem.builder()
                .at(0, Matrix.diagonal(-1, -0.1), ZERO)
                .at(740, Matrix.diagonal(1, 0), ZERO)
                .build();
        double truth = Propagators.of(system).psi(1480, 0).logNorm();
        assertThat(Bounds.COR5_2
                        .evaluate(system, TimeGrid.until(1480, 1))
                        .logBound()
                        .orElseThrow())
                .isGreaterThanOrEqualTo(truth);
    }

    @Test
    void aSystemTooLargeForABoundIsToldWhatItWouldNeed() {
        LinearSystem matrixFree =
                Systems.storedOrNot(TabulatedSystem.constant(Matrix.identity(401), Matrix.identity(401)), false);
        for (Bound bound : Bounds.all().subList(2, 7)) {
            assertThat(bound.evaluate(matrixFree, TimeGrid.until(1, 1)).reason().orElseThrow())
                    .contains("it needs 401")
                    .endsWith("take a smaller system");
        }
        BoundResult endless = Bounds.COR5_2.evaluate(turns(ONES.plusIdentity(1)), TimeGrid.until(1e9, 1));
        assertThat(endless.reason().orElseThrow()).contains("quadrature nodes");
        assertThat(endless.status()).isEqualTo(Status.FAILS);
        assertThatThrownBy(() -> NotApplicableException.requireWithin(1.0001e10, 1e10, "operations"))
                .hasMessageContaining("needs 1.1e+10 operations, and the limit is 1.0e+10");
    }

    @Test
    void theBitsDoNotDependOnTheThreads() {
        List<List<OptionalDouble>> results = IntStream.of(1, 3)
                .mapToObj(threads -> Parallel.withThreads(
                        threads,
                        () -> bounds().map(bound -> bound.evaluate(
                                                DraftExamples.riseAndFall(8, 0.125), TimeGrid.until(16, 1))
                                        .logBound())
                                .toList()))
                .toList();
        assertThat(results.get(0)).filteredOn(OptionalDouble::isPresent).hasSizeGreaterThanOrEqualTo(7);
        assertThat(results.get(0)).isEqualTo(results.get(1));
    }

    /** None of the systems that the search tries meets Burton's condition. */
    static Stream<Bound> searchedBounds() {
        return bounds().filter(bound -> bound != Bounds.BURTON);
    }

    @ParameterizedTest
    @MethodSource("searchedBounds")
    void theSearchFindsNothingAgainstOurBounds(Bound bound) {
        AtomicInteger results = new AtomicInteger();
        Conjecture counted = (system, end) -> {
            OptionalDouble logBound = Conjecture.of(bound).logBound(system, end);
            logBound.ifPresent(unused -> results.incrementAndGet());
            return logBound;
        };
        assertThat(CounterexampleSearch.find(counted, 1, 120)).isEmpty();
        assertThat(results).hasValueGreaterThan(80);
    }

    @Test
    void theSearchRefutesThatInteractionOnlyHelpsAndRepeatsItself() {
        Conjecture onlyHelps = (system, end) ->
                OptionalDouble.of(Propagators.of(system).j(end, 0).logNorm());
        Counterexample found = CounterexampleSearch.find(onlyHelps, 5, 2000).orElseThrow();
        Norms norms = Propagators.of(found.system()).norms(0, found.end());
        assertThat(norms.logPsi()[1]).isGreaterThan(norms.logJ()[1] + CounterexampleSearch.MARGIN);
        assertThat(CounterexampleSearch.find(onlyHelps, 5, 2000).orElseThrow().toExperiment())
                .isEqualTo(found.toExperiment());
    }

    private static LinearSystem turns(Matrix h) {
        return TabulatedSystem.builder()
                .at(0, Matrix.diagonal(1, -1), h)
                .at(1, Matrix.diagonal(-1, 1), h)
                .period(2)
                .build();
    }

    private static Matrix rankOne(int size) {
        return Matrix.from(size, size, (i, j) -> Math.sin(i + 1) * Math.sin(j + 1));
    }

    private static Matrix roundedRankOne(int size) {
        Matrix exact = rankOne(size);
        return Matrix.from(size, size, (i, j) -> (float) exact.get(i, j));
    }

    /** The bounds with these keys must give a result, as the growth bounds and the gauges always must. */
    private static void assertAllAboveTheTruth(LinearSystem system, double end, String... keys) {
        List<String> given = boundsAboveTheTruth(system, end);
        assertThat(given)
                .contains("gronwall", "log_norm", "diagonal", "delocalised")
                .containsAll(List.of(keys));
    }

    /** Checks every bound, and returns the keys of those that give a result. */
    private static List<String> boundsAboveTheTruth(LinearSystem system, double end) {
        double truth = Propagators.of(system, 1e-10).psi(end, 0).logNorm();
        List<String> given = new ArrayList<>();
        for (Bound bound : Bounds.all()) {
            BoundResult result = bound.evaluate(system, TimeGrid.until(end, 1));
            assertThat(result.logBound().isPresent())
                    .as(bound.key())
                    .isNotEqualTo(result.reason().isPresent());
            assertThat(result.condition().isPresent()
                            != result.conditionAtLeast().isPresent())
                    .as(bound.key())
                    .isEqualTo(Bounds.all().subList(2, 7).contains(bound));
            result.logBound().ifPresent(logBound -> {
                // Some bounds are exact, and the truth itself is good to about this much.
                assertThat(logBound)
                        .as(bound.key())
                        .isFinite()
                        .isGreaterThanOrEqualTo(truth - 1e-8 * (1 + Math.abs(truth)));
                given.add(bound.key());
            });
        }
        return given;
    }

    private static void assertRefused(LinearSystem system, double end, String reason, Bound... bounds) {
        for (Bound bound : bounds) {
            BoundResult result = bound.evaluate(system, TimeGrid.until(end, 1));
            assertThat(result.status()).as(bound.key()).isEqualTo(Status.NOT_APPLICABLE);
            assertThat(result.reason().orElseThrow()).as(bound.key()).contains(reason);
        }
    }
}
