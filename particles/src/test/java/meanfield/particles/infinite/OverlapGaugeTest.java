package meanfield.particles.infinite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;
import meanfield.particles.InfiniteWidth;
import meanfield.particles.Linearisation;
import meanfield.particles.Model;
import meanfield.particles.Simulation;
import meanfield.particles.Space;
import meanfield.particles.Teacher;
import meanfield.particles.activation.Activation;
import meanfield.propagator.TimeGrid;
import org.junit.jupiter.api.Test;

/**
 * In three dimensions the overlap is uniform, so a network on a grid of overlaps and five azimuths is a quadrature for a
 * kernel of degree 2. Its dense D and H owe nothing to harmonics or cells.
 */
class OverlapGaugeTest {
    private static final Model MODEL = new Model(Space.SPHERE, Activation.hermite(0, 0.6, 0.8), Teacher.singleIndex(3));
    private static final TimeGrid GRID = TimeGrid.until(1, 4);
    private static final Flow FLOW =
            InfiniteWidth.run(MODEL, GRID).blocks().get(0).flow().facingTeacher();
    private static final Cells CELLS = new Cells(FLOW, GRID.times(), part -> {}, Checkpoint.NONE);

    private static final Grid NETWORK = new Grid(32, 5);
    private static final Grid MERIDIAN = new Grid(1000, 1);

    /** The midpoint rule on 32 overlaps and Simpson's rule in time err by about 1e-3. */
    @Test
    void theDiagonalPriceIsThatOfADenseNetwork() {
        double integral = integral(time -> {
            double[] r = NETWORK.r(time);
            Matrix d = NETWORK.system.d(time).toMatrix();
            Matrix rates = d.minus(NETWORK.system.h(time).toMatrix());
            Matrix gauged = Matrix.from(
                    d.rows(),
                    d.rows(),
                    (i, j) -> rates.get(i, j) * Math.exp(r[j / 2] - r[i / 2]) - (i == j ? NETWORK.slope(i / 2, d) : 0));
            return Math.max(0, gauged.topEigenvalue());
        });
        assertThat(integral).isGreaterThan(0.02);
        assertThat(price(DiagonalPenalty::new) - supremum()).isBetween(integral - 1e-3, integral + 5e-3);
    }

    /** The grid misses the poles, where the eigenfunctions and r are largest, by a few percent. */
    @Test
    void theDelocalisedPriceIsThatOfADenseNetwork() {
        double integral = integral(time -> {
            double[] r = NETWORK.r(time);
            double mean = Arrays.stream(r).average().orElseThrow();
            double spread = Arrays.stream(r)
                    .map(each -> Math.pow(Math.sinh(each - mean), 2))
                    .sum();
            var range = Arrays.stream(MERIDIAN.r(time)).summaryStatistics();
            double weak = Math.pow(Math.sinh((range.getMax() - range.getMin()) / 2), 2);
            Spectrum h = Spectrum.of(NETWORK.system.h(time).toMatrix());
            double[] shares = new double[r.length];
            double least = h.value(0) * weak;
            for (int k = 0; k < 8; k++) {
                double[] vector = h.vector(k);
                Arrays.setAll(shares, i -> shares[i] + Math.pow(vector[2 * i], 2) + Math.pow(vector[2 * i + 1], 2));
                double strong = h.value(0) * Arrays.stream(shares).max().orElseThrow();
                least = Math.min(least, strong * spread + h.value(k + 1) * weak);
            }
            return least;
        });
        assertThat(integral).isGreaterThan(0.1);
        assertThat(price(DelocalisedPenalty::new) - supremum()).isBetween(integral - 1e-3, 1.05 * integral);
    }

    @Test
    void theDerivativesOfBothPenaltiesAreThoseOfTheirValues() {
        int count = 12;
        double[] masses = new double[count];
        Arrays.fill(masses, 1.0 / count);
        double[] neurons = Matrix.from(count, 2, (i, k) -> Math.cos((i + 0.5) / 4 - k * Math.PI / 2))
                .data();
        Snapshot nodes = new Snapshot(FLOW, 0.5, neurons, masses);
        double[] r = IntStream.range(0, count).mapToDouble(i -> 2 * Math.sin(i)).toArray();
        double[] slack = IntStream.range(0, count).mapToDouble(i -> 0.1 + i % 3).toArray();
        for (Penalty penalty : new Penalty[] {new DiagonalPenalty(nodes), new DelocalisedPenalty(nodes)}) {
            double[][] slopes = new double[2][count];
            penalty.smoothed(r, slack, slopes[0], slopes[1]);
            for (int kind = 0; kind < 2; kind++) {
                double[][] values = {r.clone(), slack.clone()};
                double[] ends = new double[2];
                for (int side = 0; side < 2; side++) {
                    values[kind][4] += side == 0 ? -0.05 : 0.1;
                    ends[side] = penalty.smoothed(values[0], values[1], new double[count], new double[count]);
                }
                assertThat(slopes[kind][4])
                        .isCloseTo((ends[1] - ends[0]) / 0.1, within(0.01 + 0.1 * Math.abs(slopes[kind][4])));
            }
        }
    }

    private static double price(Function<Snapshot, Penalty> penalty) {
        double[] middles = CELLS.places(0.5);
        double[][] rises = Arrays.stream(GRID.times())
                .mapToObj(time -> IntStream.range(0, CELLS.count())
                        .mapToDouble(cell -> time * slack(Math.tanh(middles[cell])))
                        .toArray())
                .toArray(double[][]::new);
        return new OverlapGauge(FLOW, CELLS, GRID.times(), rises)
                .price(penalty, new double[] {0, 1}, part -> {}, Checkpoint.NONE)[1];
    }

    private static double slack(double startingOverlap) {
        return startingOverlap > 0 ? 2 : 0;
    }

    private static double supremum() {
        return Arrays.stream(MERIDIAN.r(1)).max().orElseThrow();
    }

    /** Simpson's rule. At the start r is 0, and so is the rate. */
    private static double integral(DoubleUnaryOperator rate) {
        return IntStream.rangeClosed(1, 6)
                        .mapToDouble(k -> (k == 6 ? 1 : 2 + 2 * (k % 2)) * rate.applyAsDouble(k / 6.0))
                        .sum()
                / 18;
    }

    /** Neurons at the middles of so many equal intervals of the overlap, each at so many azimuths. */
    private static final class Grid {
        final Linearisation system;
        private final double[] overlaps;

        Grid(int intervals, int azimuths) {
            overlaps = IntStream.range(0, intervals * azimuths)
                    .mapToDouble(i -> (2 * Math.floorDiv(i, azimuths) + 1.0) / intervals - 1)
                    .toArray();
            Matrix neurons = Matrix.from(
                    overlaps.length,
                    3,
                    (i, k) -> k == 0
                            ? overlaps[i]
                            : Math.sqrt(1 - overlaps[i] * overlaps[i])
                                    * Math.cos(2 * Math.PI * i / azimuths + k * Math.PI / 2));
            system = Simulation.of(MODEL).neurons(neurons).time(GRID).run().linearisation();
        }

        /** Returns r′ of a neuron, from a dense D. */
        double slope(int neuron, Matrix d) {
            int at = 2 * neuron;
            return top(d.get(at, at), d.get(at, at + 1), d.get(at + 1, at + 1)) + slack(overlaps[neuron]);
        }

        /** Integrates r′ by the midpoint rule. */
        double[] r(double time) {
            double[] r = Arrays.stream(overlaps)
                    .map(overlap -> time * slack(overlap))
                    .toArray();
            int steps = 100;
            for (int k = 0; k < steps; k++) {
                double[] d = system.d(time * (k + 0.5) / steps).data();
                Arrays.setAll(r, i -> r[i] + time / steps * top(d[4 * i], d[4 * i + 1], d[4 * i + 3]));
            }
            return r;
        }

        private static double top(double first, double mixed, double second) {
            return (first + second) / 2 + Math.hypot((first - second) / 2, mixed);
        }
    }
}
