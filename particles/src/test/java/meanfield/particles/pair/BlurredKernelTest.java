package meanfield.particles.pair;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tiles;
import meanfield.core.linear.Matrix;
import meanfield.particles.Model;
import meanfield.particles.Space;
import meanfield.particles.Teacher;
import meanfield.particles.activation.Activation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BlurredKernelTest {
    private static final int[][] ORDERS = {{0, 0}, {1, 1}, {2, 0}, {0, 2}, {2, 2}, {3, 1}, {1, 3}, {4, 0}};

    static Stream<Object[]> pairs() {
        List<Activation> all = List.of(Activation.tanh(), Activation.erf(), Activation.softplus(2), Activation.relu());
        return all.stream()
                .flatMap(target -> all.stream()
                        .filter(source -> target.isSmooth() || source.isSmooth())
                        .map(source -> new Object[] {target, source}));
    }

    /** The two share nothing: one takes closed forms, and the other quadrature of the activation itself. */
    @ParameterizedTest
    @MethodSource("pairs")
    void everyDerivativeAgreesWithTheHermiteSeries(Activation target, Activation source) {
        Points points = Points.copyOf(new Random(1).doubles(3 * 83, -1.5, 1.5).toArray(), 0, 83, 3);
        PairKernel.Values series = new SeriesKernel(target, source, 1e-15).between(points, points);
        for (double error : new double[] {1e-6, 1e-10}) {
            PairKernel.Values blurred =
                    BlurredKernel.of(target, source, error).orElseThrow().between(points, points);
            Tiles.forAllPairs(points, points, tile -> {
                tile.innerProducts(points, points, tile.buffer(0));
                for (int[] orders : ORDERS) {
                    series.fill(orders[0], orders[1], tile, tile.buffer(0), tile.buffer(1));
                    blurred.fill(orders[0], orders[1], tile, tile.buffer(0), tile.buffer(2));
                    double worst = 0;
                    for (int at = 0; at < tile.length(); at++) {
                        double expected = tile.buffer(1)[at];
                        double gap = Math.abs(tile.buffer(2)[at] - expected) / (1 + Math.abs(expected));
                        worst = Math.max(worst, at % tile.stride() < tile.columns() ? gap : 0);
                    }
                    // The error asked for is that of the loss and the velocity. Hessians are held to 100 tolerances.
                    assertThat(worst)
                            .as("E_%d%d", orders[0], orders[1])
                            .isLessThan(orders[0] + orders[1] < 4 ? error : 100 * error);
                }
            });
        }
    }

    /** Beside its own sign, tanh(rG) has E (tanh − sign)² = (4 log 2 − 2) φ(0)/r + O(r⁻³), and the teacher is longer yet. */
    @Test
    void aVeryLongNeuronIsNearlyASign() {
        Teacher sign = Teacher.of(Matrix.of(new double[] {1e12, 0}));
        double loss =
                new Model(Space.EUCLIDEAN, Activation.tanh(), sign).dynamics().loss(Matrix.of(new double[] {1000, 0}));
        assertThat(loss).isCloseTo((4 * Math.log(2) - 2) / Math.sqrt(2 * Math.PI) / 1000, within(1e-9));
    }
}
