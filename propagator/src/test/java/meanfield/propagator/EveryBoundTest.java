package meanfield.propagator;

import static meanfield.propagator.Systems.square;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Parallel;
import meanfield.core.linear.Matrix;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.bound.Status;
import meanfield.propagator.search.Conjecture;
import meanfield.propagator.search.Counterexample;
import meanfield.propagator.search.CounterexampleSearch;
import meanfield.propagator.system.DraftExamples;
import meanfield.propagator.system.FunctionSystem;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.TabulatedSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The promise that no bound is below the truth. Bounds are called directly, since an analysis would round them up. */
class EveryBoundTest {
    private static final Matrix ZERO = Matrix.diagonal(0, 0);
    private static final Matrix ONES = square(1, 1, 1, 1);

    static IntStream seeds() {
        return IntStream.range(0, 80);
    }

    static Stream<Bound> bounds() {
        return Bounds.all().stream();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noBoundIsBelowTheTruth(int seed) {
        AwkwardSystem awkward = AwkwardSystem.of(seed);
        assertAllAboveTheTruth(awkward.system(), awkward.end());
    }

    @Test
    void aRangeThatChangesGivesNoBoundWhereAPseudoInverseGivesAFalseOne() {
        LinearSystem system = TabulatedSystem.builder()
                .at(0, Matrix.diagonal(-1, 0), ZERO)
                .at(2, ZERO, ONES.times(0.5))
                .at(4, Matrix.diagonal(1, 0), ZERO)
                .build();
        assertAllAboveTheTruth(system, 6);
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
            assertAllAboveTheTruth(system, 2 * turn);
            assertRefused(system, 2 * turn, "leaves the range", Bounds.COR4_1);
        }
    }

    @Test
    void aLargeInteractionDoesNotBreakCorollaryFive() {
        LinearSystem system = TabulatedSystem.builder()
                .at(0, Matrix.diagonal(100, 0), ONES.times(100))
                .at(0.005, Matrix.diagonal(0, 100), ONES.times(100))
                .build();
        assertAllAboveTheTruth(system, 0.01);
        assertThat(Bounds.COR5_1.evaluate(system, TimeGrid.until(0.01, 1)).status())
                .isEqualTo(Status.HOLDS);
    }

    @Test
    void burtonGivesNoBoundWhenItsConditionFails() {
        LinearSystem system = turns(ONES.plusIdentity(0.01));
        BoundResult result = Bounds.BURTON.evaluate(system, TimeGrid.until(100, 1));
        assertThat(result.status()).isEqualTo(Status.FAILS);
        assertThat(result.logBound()).isEmpty();
        assertAllAboveTheTruth(system, 100);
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
        assertAllAboveTheTruth(system, 63);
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
        assertRefused(system, 40, "rounding", Bounds.COR4_1, Bounds.COR5_1, Bounds.COR5_2);
    }

    @Test
    void aDriftThatVanishesAtEveryWholeTimeIsSeenAndGauged() {
        LinearSystem system = FunctionSystem.of(
                2, time -> Matrix.diagonal(2, -2).times(Math.sin(Math.PI * time)), time -> ONES.plusIdentity(0.01));
        assertAllAboveTheTruth(system, 32);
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
        assertAllAboveTheTruth(table, 2);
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
        assertRefused(FunctionSystem.of(2, time -> ZERO, time -> ONES), 1, "at t = 0 H is singular", Bounds.BURTON);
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
        assertRefused(matrixFree, 1, "it needs 401", Bounds.all().subList(2, 9).toArray(Bound[]::new));
        assertRefused(turns(ONES), 1e9, "quadrature nodes", Bounds.BURTON, Bounds.COR5_2);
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
        assertThat(results.get(0)).isEqualTo(results.get(1));
    }

    @ParameterizedTest
    @MethodSource("bounds")
    void theSearchFindsNothingAgainstOurBounds(Bound bound) {
        assertThat(CounterexampleSearch.find(Conjecture.of(bound), 1, 120)).isEmpty();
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

    private static void assertAllAboveTheTruth(LinearSystem system, double end) {
        double truth = Propagators.of(system, 1e-10).psi(end, 0).logNorm();
        for (Bound bound : Bounds.all()) {
            BoundResult result = bound.evaluate(system, TimeGrid.until(end, 1));
            assertThat(result.logBound().isPresent())
                    .as(bound.key())
                    .isNotEqualTo(result.reason().isPresent());
            // Some bounds are exact, and the truth itself is good to about this much.
            assertThat(result.logBound().orElse(truth))
                    .as(bound.key())
                    .isFinite()
                    .isGreaterThanOrEqualTo(truth - 1e-8 * (1 + Math.abs(truth)));
        }
    }

    private static void assertRefused(LinearSystem system, double end, String reason, Bound... bounds) {
        for (Bound bound : bounds) {
            BoundResult result = bound.evaluate(system, TimeGrid.until(end, 1));
            assertThat(result.status()).as(bound.key()).isEqualTo(Status.NOT_APPLICABLE);
            assertThat(result.reason().orElseThrow()).as(bound.key()).contains(reason);
        }
    }
}
