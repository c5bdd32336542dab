package meanfield.particles;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import meanfield.core.Parallel;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;
import meanfield.propagator.Analysis;
import meanfield.propagator.AnalysisResult;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.lyapunov.Gauge;
import meanfield.propagator.lyapunov.Relaxation;
import meanfield.propagator.system.LinearSystem;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The matrix-free gauges of networks, against dense eigenvalues. */
class NetworkGaugeTest {
    private static final Activation H4 = Activation.hermite(0, 0, 0, 0, 1);

    static Stream<Named<Model>> models() {
        return Models.all().filter(model -> !model.getName().contains("misspecified"));
    }

    @ParameterizedTest
    @MethodSource("models")
    void bothBoundsAreAboveTheDensePriceOfTheirGaugeAndTheTruthAtEveryTime(Model model) {
        TimeGrid grid = new TimeGrid(0, 1.5, 3, 1e-6);
        Coupling run = Simulation.of(model)
                .width(6)
                .limit(Limit.particles(model.draw(12, 5)))
                .time(grid)
                .run();
        LinearSystem system = run.linearisation();
        double[] truth = run.propagators().norms(grid.times()).logPsi();
        BoundResult diagonal = Bounds.DIAGONAL.evaluate(system, grid);
        BoundResult delocalised = Bounds.DELOCALISED.evaluate(system, grid);
        for (BoundResult result : new BoundResult[] {diagonal, delocalised}) {
            assertThat(result.logBound().orElseThrow())
                    .isGreaterThan(densePrice(system, result.gauge().orElseThrow()) - 1e-4);
            for (int k = 1; k < truth.length; k++) {
                assertThat(result.logBoundOverTime().orElseThrow()[k]).isGreaterThan(truth[k]);
            }
        }
    }

    /** A gauge that nobody optimised has its top eigenvalue now on one neuron, and now spread over many. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void thePriceOfARandomGaugeIsJustAboveTheDenseOne(int seed) {
        LinearSystem system = Simulation.of(new Model(Space.SPHERE, H4, Teacher.singleIndex(4)))
                .width(24)
                .seed(seed)
                .time(new TimeGrid(0, 2, 1, 1e-6))
                .run()
                .linearisation();
        Random random = new Random(seed);
        double[][] rows = new double[5][24];
        for (int k = 1; k < rows.length; k++) {
            double[] before = rows[k - 1];
            Arrays.setAll(rows[k], i -> before[i] + 0.2 * seed * random.nextGaussian());
        }
        double[] times = {0, 0.5, 1, 1.5, 2};
        Gauge gauge = seed % 2 == 0 ? Gauge.of(times, rows) : Gauge.quadratic(times, rows);
        double dense = densePrice(system, gauge);
        assertThat(Relaxation.DIAGONAL.cost(system, gauge, 2)).isBetween(dense, 1.02 * dense);
        assertThat(Relaxation.DELOCALISED.cost(system, gauge, 2)).isGreaterThan(dense);
    }

    @Test
    void theOptimisedGaugeOfAWiderNetworkIsPricedJustAboveTheDensePrice() {
        TimeGrid grid = new TimeGrid(0, 4, 1, 1e-6);
        LinearSystem system = Simulation.of(new Model(Space.SPHERE, H4, Teacher.singleIndex(5)))
                .width(32)
                .time(grid)
                .run()
                .linearisation();
        BoundResult result = Bounds.DIAGONAL.evaluate(system, grid);
        double dense = densePrice(system, result.gauge().orElseThrow());
        assertThat(result.logBound().orElseThrow()).isBetween(dense, dense + 0.04);
        assertThat(Parallel.withThreads(1, () -> Bounds.DIAGONAL.evaluate(system, grid))
                        .logBound())
                .isEqualTo(result.logBound());
    }

    @Test
    void diagonalIsWithinFivePercentOfTheTruthWhereGronwallIsFarAbove() {
        TimeGrid grid = new TimeGrid(0, 10, 1, 1e-6);
        Coupling run = Simulation.of(new Model(Space.SPHERE, H4, Teacher.singleIndex(12)))
                .width(128)
                .time(grid)
                .run();
        double truth = run.propagators().psi(10, 0).logNorm();
        double gronwall =
                Bounds.GRONWALL.evaluate(run.linearisation(), grid).logBound().orElseThrow();
        assertThat(Bounds.DIAGONAL
                        .evaluate(run.linearisation(), grid)
                        .logBound()
                        .orElseThrow())
                .isBetween(truth, 1.05 * truth);
        assertThat(Bounds.DELOCALISED
                        .evaluate(run.linearisation(), grid)
                        .logBound()
                        .orElseThrow())
                .isBetween(truth, 0.8 * gronwall);
    }

    /** The neurons escape one by one and then rest for long, on cells where a small error in a slack moves R far. */
    @Test
    void aLongRunKeepsMostOfTheGainOverTheLogarithmicNorm() {
        TimeGrid grid = new TimeGrid(0, 50, 1, 1e-6);
        LinearSystem system = Simulation.of(new Model(Space.SPHERE, H4, Teacher.singleIndex(100)))
                .width(32)
                .time(grid)
                .run()
                .linearisation();
        AnalysisResult result = Analysis.of(Bounds.LOG_NORM, Bounds.DIAGONAL).run(system, grid);
        assertThat(result.bounds().get("diagonal").logBound().orElseThrow())
                .isBetween(
                        result.norms().orElseThrow().logPsi()[1],
                        result.bounds().get("log_norm").logBound().orElseThrow() / 5);
    }

    /** The cost (3.9) by the midpoint rule on 240 cells or more. A central difference is exact for a parabola. */
    private static double densePrice(LinearSystem system, Gauge gauge) {
        double[] times = gauge.times();
        int steps = 1 + 240 / (times.length - 1);
        int block = system.blockSize();
        double cost = Arrays.stream(gauge.at(times[times.length - 1])).max().orElseThrow();
        for (int k = 1; k < times.length; k++) {
            double length = (times[k] - times[k - 1]) / steps;
            for (int step = 0; step < steps; step++) {
                double time = times[k - 1] + (step + 0.5) * length;
                double[] r = gauge.at(time);
                double[] before = gauge.at(time - length / 4);
                double[] after = gauge.at(time + length / 4);
                Matrix a = system.d(time).toMatrix().minus(system.h(time).toMatrix());
                Matrix gauged = Matrix.from(
                        a.rows(),
                        a.rows(),
                        (i, j) -> a.get(i, j) * Math.exp(r[j / block] - r[i / block])
                                - (i == j ? 2 * (after[i / block] - before[i / block]) / length : 0));
                cost += length * gauged.topEigenvalue();
            }
        }
        return cost;
    }
}
