package meanfield.propagator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.SymmetricOperator;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.lyapunov.Gauge;
import meanfield.propagator.lyapunov.Relaxation;
import meanfield.propagator.system.DraftExamples;
import meanfield.propagator.system.Interaction;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.TabulatedSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gauges of systems that give no more than products with H. */
class MatrixFreeGaugeTest {
    /**
     * With H = c 11ᵀ/n, and r = a on half of the coordinates and 0 on the others, the coupling has the one eigenvalue
     * c (cosh a − 1)/2 above the n − 2 that are 0. A random start holds only 1/√n of its vector.
     */
    @ParameterizedTest
    @ValueSource(doubles = {0.05, 0.5, 5})
    void oneEigenvalueJustAboveThousandsIsFound(double strength) {
        int size = 20_000;
        double[] last = IntStream.range(0, size).mapToDouble(i -> i % 2).toArray();
        Matrix factor = Matrix.from(size, 1, (i, j) -> Math.sqrt(strength / size));
        LinearSystem system = own(size, time -> BlockDiagonal.diagonal(last), time -> Interaction.ofFactor(factor));
        Gauge gauge = Gauge.of(new double[] {0, 1}, new double[][] {new double[size], last});
        double exact = 1 + strength * (Math.sinh(1) - 1) / 2;
        assertThat(Relaxation.DIAGONAL.cost(system, gauge, 1)).isBetween(exact, exact + 0.01);
    }

    @Test
    void theDelocalisedCostFindsTheRankOfAnOperator() {
        // r = ±t on half of the coordinates each and H = 11ᵀ/n: the cost is 1 + 0 + ∫sinh² t.
        int size = 1000;
        double[] signs =
                IntStream.range(0, size).mapToDouble(i -> 2 * (i % 2) - 1).toArray();
        LinearSystem system = own(size, time -> BlockDiagonal.diagonal(signs), time -> mean(size));
        double exact = 1 + Math.sinh(2) / 4 - 0.5;
        assertThat(Relaxation.DELOCALISED.cost(system, Gauge.following(system, 0, 1, 1), 1))
                .isBetween(exact, exact + 1e-3);
    }

    @Test
    void aRelayThatIsNeverStoredComesCloseToItsBestGauge() {
        LinearSystem stored = DraftExamples.riseAndFall(16, 1.0 / 16);
        LinearSystem system = hidden(stored);
        double end = 16 * Math.log(16);
        double best = Relaxation.DIAGONAL.optimise(stored, 0, end).logBound();
        assertThat(Relaxation.DIAGONAL.optimise(system, 0, end).logBound())
                .isBetween(Propagators.of(stored).psi(end, 0).logNorm(), 1.05 * best);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aRandomSystemWithJumpsOrKinksIsBoundedAtEveryTime(int seed) {
        LinearSystem stored = Systems.random(seed, 12);
        TimeGrid grid = TimeGrid.until(3, 7);
        double[] truth = Propagators.of(stored).norms(grid.times()).logPsi();
        for (Bound bound : new Bound[] {Bounds.DIAGONAL, Bounds.DELOCALISED}) {
            double[] bounds =
                    bound.evaluate(hidden(stored), grid).logBoundOverTime().orElseThrow();
            IntStream.range(1, truth.length).forEach(k -> assertThat(bounds[k]).isGreaterThan(truth[k]));
        }
    }

    @Test
    void aStoredSystemTooLargeForDenseRatesHasItsWholeDGauged() {
        int size = 200;
        Random random = new Random(3);
        Matrix links = Matrix.from(size, size, (i, j) -> random.nextGaussian() / size);
        Matrix factor = Matrix.from(size, size, (i, j) -> random.nextGaussian() / size);
        var builder = TabulatedSystem.builder();
        for (int turn = 0; turn < 4; turn++) {
            int rising = turn;
            Matrix d = Matrix.from(size, size, (i, j) -> i == j && i % 4 == rising ? 1 : 0);
            builder.at(turn, d.plus(links), factor.times(factor.transpose()));
        }
        LinearSystem system = builder.build();
        TimeGrid grid = TimeGrid.until(4, 1);
        double logNorm = Bounds.LOG_NORM.evaluate(system, grid).logBound().orElseThrow();
        assertThat(Bounds.DIAGONAL.evaluate(system, grid).logBound().orElseThrow())
                .isBetween(Propagators.of(system).psi(4, 0).logNorm(), logNorm / 2);
    }

    /** A strong H couples six groups only within themselves, so a mode of one group never leads to those of another. */
    @ParameterizedTest
    @ValueSource(ints = {1, 6})
    void theTopEigenvalueIsFoundInAnyOfSeveralUncoupledGroups(int seed) {
        int size = 60;
        Random random = new Random(seed);
        double[] rates = random.doubles(3L * size, -0.4, 0.4).toArray();
        double[] phases = random.doubles(3L * size, 0, 6.3).toArray();
        Matrix factor = Matrix.from(size, size, (i, j) -> i / 6 % 6 == j % 6 ? random.nextDouble(-0.5, 0.5) : 0);
        LinearSystem system = new Own(
                size,
                3,
                time -> BlockDiagonal.wrap(
                        size / 3,
                        3,
                        IntStream.range(0, 3 * size)
                                .mapToDouble(i -> rates[i] * Math.cos(2 * time + phases[i]))
                                .toArray()),
                time -> SymmetricOperator.of(size, Interaction.ofFactor(factor)::apply),
                time -> Double.POSITIVE_INFINITY);
        var found = Relaxation.DIAGONAL.optimise(system, 0, 3);
        double dense = Arrays.stream(found.gauge().at(3)).max().orElseThrow();
        double step = 1.0 / 128;
        for (double time = step / 2; time < 3; time += step) {
            double[] r = found.gauge().at(time);
            double[] before = found.gauge().at(time - step / 2);
            double[] after = found.gauge().at(time + step / 2);
            Matrix a = system.d(time).toMatrix().minus(factor.times(factor.transpose()));
            dense += Matrix.from(
                            size,
                            size,
                            (i, j) -> step * a.get(i, j) * Math.exp(r[j / 3] - r[i / 3])
                                    - (i == j ? after[i / 3] - before[i / 3] : 0))
                    .symmetricPart()
                    .topEigenvalue();
        }
        assertThat(found.logBound()).isBetween(dense, dense + 0.03);
    }

    private static LinearOperator mean(int size) {
        return SymmetricOperator.of(size, (vectors, images, count) -> {
            for (int from = 0; from < count * size; from += size) {
                Arrays.fill(
                        images,
                        from,
                        from + size,
                        Arrays.stream(vectors, from, from + size).sum() / size);
            }
        });
    }

    private static LinearSystem own(int size, DoubleFunction<BlockDiagonal> d, DoubleFunction<LinearOperator> h) {
        return new Own(size, 1, d, h, time -> Double.POSITIVE_INFINITY);
    }

    /** Returns the same system with no word that it is stored, or constant between its breaks. */
    private static LinearSystem hidden(LinearSystem system) {
        return new Own(system.size(), system.blockSize(), system::d, system::h, system::nextBreak);
    }

    private record Own(
            int size,
            int blockSize,
            DoubleFunction<BlockDiagonal> local,
            DoubleFunction<LinearOperator> interaction,
            DoubleFunction<Double> breaks)
            implements LinearSystem {
        @Override
        public BlockDiagonal d(double time) {
            return local.apply(time);
        }

        @Override
        public LinearOperator h(double time) {
            return interaction.apply(time);
        }

        @Override
        public double nextBreak(double time) {
            return breaks.apply(time);
        }
    }
}
