package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;
import meanfield.particles.activation.Activation;
import meanfield.particles.infinite.BlockAnalysis;
import meanfield.particles.infinite.HarmonicBlock;
import meanfield.propagator.Analysis;
import meanfield.propagator.AnalysisResult;
import meanfield.propagator.Propagators;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.bound.Status;
import meanfield.propagator.system.Eigenbasis;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InfiniteWidthTest {
    private static final Activation QUARTIC = Activation.hermite(0, 0, 0, 0, 1);

    /** At the start the neurons are independent, so m E (f − f_limit)² is q(1) − E q(w·v). */
    @ParameterizedTest
    @ValueSource(ints = {2, 3, 6, 10_000})
    void theScaledErrorsStartAsThoseOfIndependentNeurons(int d) {
        double end = 1e-5;
        InfiniteWidth run = InfiniteWidth.run(model(QUARTIC, d), TimeGrid.until(end, 1));
        assertThat(run.scaledFunctionError()[0]).isCloseTo(1 - moment(4, d), within(1e-7));
        // One neuron pushes another with 4z³ √(1 − z²), and the mean push is 0.
        double force = 16 * (moment(6, d) - moment(8, d));
        assertThat(run.scaledCouplingError()[1]).isCloseTo(force * end * end, withinPercentage(0.01));
    }

    /** Each mean must be within four of its standard errors, and 3% for the terms in 1/m². */
    @ParameterizedTest
    @CsvSource({"2, true", "3, true", "6, true", "5, false"})
    void meansOverSeedsConvergeToTheScaledErrors(int dimension, boolean polynomial) {
        Model model = new Model(
                Space.SPHERE,
                polynomial ? Models.CUBIC : Activation.erf(),
                Teacher.singleIndex(dimension).withActivation(Activation.hermite(0, 0.8, 0.4, 0.3)));
        TimeGrid grid = new TimeGrid(0, 1.5, 1, 1e-5);
        Dynamics dynamics = new Dynamics(model, grid.tolerance());
        MeanField exact = Limit.exact().solve(dynamics, 1, 1, grid, Progress.NONE);
        int width = 128;
        List<Coupling> runs = IntStream.range(0, 250)
                .mapToObj(seed -> new Coupling(
                        new Network(dynamics, model.draw(width, seed), grid, Optional.empty(), 1),
                        exact,
                        Progress.NONE))
                .toList();
        InfiniteWidth limit = InfiniteWidth.run(model, grid);
        assertMean(runs.stream().mapToDouble(run -> width * run.functionError()[1]), limit.scaledFunctionError()[1]);
        assertMean(
                runs.stream().mapToDouble(run -> width * Math.pow(run.couplingError()[1], 2)),
                limit.scaledCouplingError()[1]);
    }

    /** On the circle, equally spaced neurons are a quadrature too, and they hold both blocks at once. */
    @Test
    void onTheCircleTheBlocksHaveTheSpectrumOfAWideNetwork() {
        Model model = model(Models.CUBIC, 2);
        TimeGrid grid = TimeGrid.until(2, 1);
        Matrix circle = Matrix.from(200, 2, (i, k) -> Math.cos(Math.PI * (i / 100.0 + k / 2.0)));
        Linearisation wide =
                Simulation.of(model).neurons(circle).time(grid).run().linearisation();
        double[] values = InfiniteWidth.run(model, grid).blocks().stream()
                .map(block -> Arrays.copyOf(Spectrum.valuesOf(block.h(2).toMatrix()), block.rank()))
                .flatMapToDouble(Arrays::stream)
                .toArray();
        assertThat(Spectrum.valuesOf(Matrix.diagonal(values)))
                .containsExactly(Arrays.copyOf(Spectrum.valuesOf(wide.h(2).toMatrix()), 6), within(1e-6));
    }

    /** Neurons on a fine grid of overlaps approach the supremum from below, by the square of their spacing. */
    @ParameterizedTest
    @ValueSource(ints = {2, 6})
    void normsAndGronwallsBoundAreSupremaOverAllNeurons(int dimension) {
        Model model = new Model(
                Space.SPHERE,
                Models.CUBIC,
                Teacher.singleIndex(dimension).withActivation(Activation.hermite(0, 0.3, 0.9, 0.6)));
        TimeGrid grid = TimeGrid.until(1.5, 3);
        Matrix arc = Matrix.from(1001, dimension, (i, k) -> k > 1 ? 0 : Math.cos(Math.PI * (i / 1000.0 + k / 2.0)));
        Dynamics dynamics = new Dynamics(model, grid.tolerance());
        Linearisation fine = new Linearisation(
                dynamics, arc, Limit.exact().solve(dynamics, 1, 1, grid, Progress.NONE), grid, Progress.NONE);
        AnalysisResult whole = InfiniteWidth.run(model, grid)
                .analyse(new Analysis(true, true, List.of(Bounds.GRONWALL)))
                .whole();
        double[] times = grid.times();
        for (int start = 0; start < 3; start++) {
            double sampled = Propagators.of(fine).j(1.5, times[start]).logNorm();
            assertThat(sampled).isGreaterThan(0.05);
            assertThat(whole.pairs().orElseThrow().logJ(3, start)).isBetween(sampled - 1e-5, sampled + 1e-3);
        }
        assertThat(whole.bounds().get("gronwall").logBound().orElseThrow())
                .isCloseTo(Bounds.GRONWALL.evaluate(fine, grid).logBound().orElseThrow(), within(2e-3));
    }

    /** The norm comes from a separate program, which maximised over a fine grid. */
    @Test
    void everyBoundOfEveryBlockIsAboveItsNorm() {
        TimeGrid grid = new TimeGrid(0, 1.5, 2, 1e-6);
        BlockAnalysis found =
                InfiniteWidth.run(model(QUARTIC, 6), grid).analyse(new Analysis(true, false, Bounds.all()));
        assertThat(found.whole().norms().orElseThrow().logPsi()[2]).isCloseTo(2.062555, within(3e-4));
        for (String key : List.of("gronwall", "log_norm", "cor5_2", "diagonal", "delocalised")) {
            assertThat(found.blocks())
                    .as(key)
                    .allMatch(block -> block.bounds().get(key).logBound().isPresent());
        }
        assertThat(found.blocks())
                .hasSize(5)
                .allSatisfy(block -> block.bounds()
                        .forEach((key, bound) -> bound.logBound()
                                .ifPresent(log -> assertThat(log)
                                        .isBetween(
                                                block.norms().orElseThrow().logPsi()[2],
                                                found.whole()
                                                        .bounds()
                                                        .get(key)
                                                        .logBound()
                                                        .orElse(log)))));
    }

    /**
     * The high degrees add next to nothing to the scaled errors, which a few nodes therefore resolve. The condition is
     * 13.104 on 28 and on 40 nodes, and 32 on 13.
     */
    @Test
    void corollaryFiveHasNodesForEveryEigenfunction() {
        Model model = model(Activation.hermite(0, 1, 0, 0.1, 0, 0.02, 0, 0.01, 0, 0.01, 0, 0.01), 8);
        TimeGrid grid = TimeGrid.until(1, 1);
        HarmonicBlock block = InfiniteWidth.run(model, grid).blocks().get(0);
        assertThat(Eigenbasis.of(block, 0).rank()).isEqualTo(6);
        assertThat(Bounds.COR5_2.evaluate(block, grid).condition().orElseThrow())
                .isBetween(13.10, 13.2);
    }

    @Test
    void aKernelThatIsCutOffGivesNoWholeConditionAndNoneIsCalledInfinite() {
        AnalysisResult whole = InfiniteWidth.run(model(Activation.erf(), 4), new TimeGrid(0, 1, 1, 1e-3))
                .analyse(new Analysis(false, false, List.of(Bounds.BURTON, Bounds.COR5_2)))
                .whole();
        assertThat(whole.bounds().get("burton").status()).isEqualTo(Status.FAILS);
        assertThat(whole.bounds().get("cor5_2").status()).isEqualTo(Status.UNDECIDED);
        assertThat(whole.bounds().get("cor5_2").reason().orElseThrow()).contains("infinite rank");
    }

    /** Grönwall's bound is far above here, and a bound that had been raised to the norm would equal it. */
    @Test
    void theDiagonalGaugeIsNearlyTightAndIsSavedByStartingOverlap() {
        TimeGrid grid = new TimeGrid(0, 4, 4, 1e-5);
        BlockAnalysis found = InfiniteWidth.run(model(QUARTIC, 8), grid)
                .analyse(Analysis.of(Bounds.GRONWALL, Bounds.DIAGONAL, Bounds.DELOCALISED));
        double[] truth = found.whole().norms().orElseThrow().logPsi();
        BoundResult diagonal = found.whole().bounds().get("diagonal");
        double[] logs = diagonal.logBoundOverTime().orElseThrow();
        IntStream.rangeClosed(1, 4).forEach(k -> assertThat(logs[k]).isGreaterThan(truth[k]));
        assertThat(logs[4]).isLessThan(truth[4] + 0.03);
        assertThat(found.whole().bounds().get("delocalised").logBound().orElseThrow())
                .isStrictlyBetween(
                        logs[4],
                        found.whole().bounds().get("gronwall").logBound().orElseThrow());

        double[] r = diagonal.gauge().orElseThrow().at(4);
        assertThat(Arrays.stream(r).max().orElseThrow()).isBetween(truth[4] - 0.01, logs[4]);
        double[] starts = found.gaugeOverlaps().orElseThrow().row(0);
        assertThat(starts).hasSize(r.length + 2).isSorted().startsWith(0, 0);
        assertThat(starts[r.length + 1]).isCloseTo(1, within(1e-12));
    }

    /** A cubic network sees nothing of a quartic teacher, so U′ is rounding alone and nothing moves. */
    @Test
    void aLimitAtRestAmplifiesNothing() {
        Model model =
                new Model(Space.SPHERE, Models.CUBIC, Teacher.singleIndex(6).withActivation(QUARTIC));
        AnalysisResult whole = InfiniteWidth.run(model, TimeGrid.until(1.5, 1))
                .analyse(Analysis.of(Bounds.GRONWALL))
                .whole();
        assertThat(whole.norms().orElseThrow().logPsi()[1]).isCloseTo(0, within(1e-6));
        assertThat(whole.bounds().get("gronwall").logBound().orElseThrow()).isCloseTo(0, within(1e-6));
    }

    @Test
    void aRunThatTearsTheNodesApartIsRefusedWithItsTime() {
        Model model = new Model(
                Space.SPHERE,
                Activation.hermite(0, 0, 1),
                Teacher.singleIndex(5).withWeights(5));
        assertThatThrownBy(() -> InfiniteWidth.run(model, new TimeGrid(0, 6, 1, 1e-3)))
                .isInstanceOf(NumericalException.class)
                .hasMessageContaining("end earlier");
    }

    private static void assertMean(DoubleStream samples, double expected) {
        double[] values = samples.toArray();
        double mean = Arrays.stream(values).average().orElseThrow();
        double error = Math.sqrt(Arrays.stream(values)
                        .map(value -> (value - mean) * (value - mean))
                        .sum())
                / values.length;
        assertThat(error).isLessThan(0.1 * expected);
        assertThat(mean).isCloseTo(expected, within(4 * error + 0.03 * expected));
    }

    /** Returns E z^power, for z one coordinate of a uniform unit vector. */
    private static double moment(int power, int dimension) {
        return power == 0 ? 1 : moment(power - 2, dimension) * (power - 1) / (dimension + power - 2);
    }

    private static Model model(Activation activation, int dimension) {
        return new Model(Space.SPHERE, activation, Teacher.singleIndex(dimension));
    }
}
