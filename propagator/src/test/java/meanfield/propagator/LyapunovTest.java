package meanfield.propagator;

import static meanfield.propagator.Systems.square;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleFunction;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;
import meanfield.propagator.lyapunov.Gauge;
import meanfield.propagator.lyapunov.Gauged;
import meanfield.propagator.lyapunov.Metrics;
import meanfield.propagator.lyapunov.Relaxation;
import meanfield.propagator.system.DraftExamples;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.TabulatedSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LyapunovTest {
    private static final LinearSystem HUMP = TabulatedSystem.constant(square(-1, 5, 0, -2), square(0.1, 0, 0, 0));

    @Test
    void theOptimalMetricIsAdmissibleAndGivesTheSquareOfTheNorm() {
        double truth = Propagators.of(HUMP).psi(1, 0).logNorm();
        DoubleFunction<Matrix> metric = Metrics.optimal(HUMP, 1, 1e-10);
        assertThat(Math.log(metric.apply(0).topEigenvalue())).isCloseTo(2 * truth, within(1e-10));
        Metrics.Check check = Metrics.check(HUMP, metric, new TimeGrid(0, 1, 50, 1e-12));
        assertThat(check.admissible()).isTrue();
        assertThat(check.logBound()).isBetween(truth, truth + 1e-7);
    }

    @Test
    void aMetricInWhichSolutionsGrowIsRejectedAndPaysForIt() {
        Metrics.Check check = Metrics.check(HUMP, time -> Matrix.identity(2).times(3), TimeGrid.until(1, 1000));
        double logarithmicNorm = -1.55 + Math.hypot(0.45, 2.5);
        assertThat(check.admissible()).isFalse();
        assertThat(check.largestRate()).isCloseTo(logarithmicNorm, within(1e-4));
        assertThat(check.logBound()).isCloseTo(logarithmicNorm, within(1e-3));
        assertThatThrownBy(() -> Metrics.check(HUMP, time -> Matrix.diagonal(1, -1), TimeGrid.until(1, 1)))
                .hasMessageContaining("positive definite");
    }

    @Test
    void theDiagonalRelaxationIsExactWhenHIsDiagonal() {
        LinearSystem system = TabulatedSystem.builder()
                .at(0, Matrix.diagonal(1, -0.5, 0.2), Matrix.diagonal(0.1, 0.3, 0))
                .at(1, Matrix.diagonal(-1, 1, 0.1), Matrix.diagonal(0, 0.2, 0.5))
                .at(2, Matrix.diagonal(0.5, -1, 0.9), Matrix.diagonal(0.4, 0, 0.1))
                .build();
        assertThat(Relaxation.DIAGONAL.optimise(system, 0, 3).logBound()).isBetween(0.6, 0.603);
    }

    @Test
    void optimisedGaugesComeCloseToTheTruthWhereThoseByHandDoNot() {
        LinearSystem system = DraftExamples.riseAndFall(32, 1.0 / 32);
        double end = 32 * Math.log(32);
        Gauged best = Relaxation.DIAGONAL.optimise(system, 0, end);
        assertThat(best.logBound()).isBetween(Propagators.of(system).psi(end, 0).logNorm(), 3.52);
        assertThat(Relaxation.DIAGONAL.cost(system, Gauge.following(system, 0, end, 1), end))
                .isCloseTo(6.7, within(0.05));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void theCostOfAGaugeIsThatOfAPlainQuadratureWithOrWithoutAFactor(int seed) {
        Random random = new Random(seed * 7919L);
        int block = 1 + seed % 2;
        Matrix d = Matrix.from(12, 12, (i, j) -> i / block == j / block ? random.nextGaussian() : 0);
        Matrix factor = Matrix.from(12, 3, (i, j) -> random.nextGaussian() * seed / 4);
        LinearSystem system = new Factored(BlockDiagonal.of(d, block), factor);
        Gauged best = Relaxation.DIAGONAL.optimise(system, 0, 1);
        double plain = plainCost(d.minus(system.h(0).toMatrix()), best.gauge(), block);
        assertThat(best.logBound()).isBetween(plain, plain + 2e-3);
        LinearSystem dense =
                Systems.storedOrNot(TabulatedSystem.constant(d, system.h(0).toMatrix()), block == 1);
        assertThat(Relaxation.DELOCALISED.cost(system, best.gauge(), 1)).isGreaterThan(plain);
        if (block == 1) {
            assertThat(Relaxation.DIAGONAL.optimise(dense, 0, 1).logBound()).isCloseTo(best.logBound(), within(0.01));
        }
    }

    @Test
    void theDelocalisedCostOfALinearGaugeHasAClosedForm() {
        // R = t diag(1, −1) and H = 11ᵀ/2: the cost is 1 + 0 + ∫sinh² t, under either split.
        LinearSystem system = TabulatedSystem.constant(Matrix.diagonal(1, -1), square(0.5, 0.5, 0.5, 0.5));
        double exact = 1 + Math.sinh(2) / 4 - 0.5;
        assertThat(Relaxation.DELOCALISED.cost(system, Gauge.following(system, 0, 1, 1), 1))
                .isBetween(exact, exact + 1e-3);
        assertThatThrownBy(() -> Relaxation.DELOCALISED.optimise(HUMP, 0, 1)).hasMessageContaining("commute");
    }

    @Test
    void aPeriodicSystemRepeatsItsGauge() {
        LinearSystem system = DraftExamples.alternating(0);
        double truth = Propagators.of(system).psi(1e7, 0).logNorm();
        assertThat(Relaxation.DIAGONAL.optimise(system, 0, 1e7).logBound()).isBetween(truth, 1.03 * truth);
    }

    /** The midpoint rule errs downward, since the integrand is convex. */
    private static double plainCost(Matrix a, Gauge gauge, int block) {
        double[] times = gauge.times();
        double cost = Arrays.stream(gauge.at(1)).max().orElseThrow();
        for (int k = 1; k < times.length; k++) {
            double length = times[k] - times[k - 1];
            double[] from = gauge.at(times[k - 1]);
            double[] to = gauge.at(times[k]);
            for (int step = 0; step < 16; step++) {
                double[] r = gauge.at(times[k - 1] + length * (step + 0.5) / 16);
                Matrix gauged = Matrix.from(
                        a.rows(),
                        a.rows(),
                        (i, j) -> a.get(i, j) * Math.exp(r[j / block] - r[i / block])
                                - (i == j ? (to[i / block] - from[i / block]) / length : 0));
                cost += length / 16 * gauged.topEigenvalue();
            }
        }
        return cost;
    }

    private record Factored(BlockDiagonal local, Matrix factor) implements LinearSystem {
        @Override
        public int size() {
            return local.rows();
        }

        @Override
        public int blockSize() {
            return local.blockSize();
        }

        @Override
        public BlockDiagonal d(double time) {
            return local;
        }

        @Override
        public Matrix h(double time) {
            return factor.times(factor.transpose());
        }

        @Override
        public Optional<Matrix> hFactor(double time) {
            return Optional.of(factor);
        }

        @Override
        public boolean isStored() {
            return false;
        }

        @Override
        public boolean isPiecewiseConstant() {
            return true;
        }
    }
}
