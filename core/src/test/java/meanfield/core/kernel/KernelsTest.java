package meanfield.core.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.Parallel;
import org.hipparchus.special.Erf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class KernelsTest {
    private static final Kernels VECTOR = Kernels.get();
    private static final Kernels PLAIN = new PlainKernels();

    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    @Test
    void theDistanceBetweenTwoSetsDoesNotDependOnTheirPadding() {
        for (int seed = 0; seed < 20; seed++) {
            double[] values = new Random(seed).doubles(2 * 150).toArray();
            double[] padded = new double[2 * 50 * 17];
            for (int point = 0; point < 2 * 50; point++) {
                System.arraycopy(values, 3 * point, padded, 17 * point, 3);
            }
            assertThat(Points.copyOf(values, 0, 50, 3).distanceTo(Points.copyOf(values, 150, 50, 3)))
                    .isEqualTo(Points.copyOf(padded, 0, 50, 17).distanceTo(Points.copyOf(padded, 50 * 17, 50, 17)));
        }
        assertThat(Points.copyOf(new double[] {3, 4, 0, 5}, 0, 2, 2).distanceTo(new Points(2, 2)))
                .isEqualTo(5);
    }

    @Test
    void theTestsRunOnTheVectorKernels() {
        assertThat(VECTOR.description()).endsWith("-bit vector kernels");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void productsMatchTheDefinitionAndTheirTwinExactly(int seed) {
        Random random = new Random(seed * 7919L);
        int rows = seed % 10 == 1 ? Tile.SIZE : 1 + random.nextInt(seed % 3 == 0 ? 200 : 23);
        int columns = 1 + random.nextInt(seed % 11 == 0 ? 2000 : 90);
        int depth = seed % 10 == 0 ? Tile.SIZE : 1 + random.nextInt(40);
        double[] a = gaussian(random, 3 + rows * depth);
        double[] b = gaussian(random, depth * (columns + 2));
        double[] start = gaussian(random, rows * (columns + 1));
        boolean add = seed % 4 < 2;
        Panel left =
                seed % 2 == 0 ? Panel.of(a, 3, depth) : Panel.of(a, 3, rows).transpose();
        double[] vector = start.clone();
        double[] plain = start.clone();
        Panel right = Panel.of(b, 1, columns + 2);
        VECTOR.multiply(
                rows,
                columns,
                depth,
                left,
                seed % 7 < 3 ? VECTOR.prepared(depth, columns, right) : right,
                Panel.of(vector, 0, columns + 1),
                add);
        PLAIN.multiply(rows, columns, depth, left, right, Panel.of(plain, 0, columns + 1), add);

        double[] expected = start.clone();
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                expected[i * (columns + 1) + j] *= add ? 1 : 0;
                for (int k = 0; k < depth; k++) {
                    expected[i * (columns + 1) + j] += a[left.index(i, k)] * b[1 + k * (columns + 2) + j];
                }
            }
        }
        assertThat(vector).containsExactly(plain).containsExactly(expected, within(1e-13));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void elementwiseKernelsMatchTheirTwinsExactly(int seed) {
        Random random = new Random(seed * 7919L);
        int rows = 1 + random.nextInt(9);
        int columns = 1 + random.nextInt(40);
        int length = rows * columns;
        double[] x = gaussian(random, length);
        double[] coefficients = gaussian(random, 1 + seed % 7);
        for (int k = coefficients.length - 2; k >= 0 && seed % 2 == 0; k -= 2) {
            coefficients[k] = 0;
        }
        Panel left = Panel.of(gaussian(random, 5 * rows), 0, rows);
        Panel right = Panel.of(gaussian(random, 5 * columns), 0, columns);
        List<BiConsumer<Kernels, double[]>> kernels = List.of(
                (on, y) -> on.polynomial(Polynomial.of(coefficients), y, y, length),
                (on, y) -> on.pairPolynomial(rows, columns, 5, left, right, y, y),
                (on, y) -> on.copySign(y, x, length),
                (on, y) -> on.multiplyRows(
                        rows,
                        columns - 1,
                        Panel.of(x, 1, columns),
                        Panel.of(x, 0, 0),
                        Panel.of(y, 1, seed % 4 < 2 ? 0 : columns),
                        seed % 2 == 0),
                (on, y) -> on.tanh(0.7, y, y, length),
                (on, y) -> on.tanh(0.7, y, y, y, length),
                (on, y) -> on.arcsin(0.3, 2, x, y, length),
                (on, y) -> on.exp(y, length));
        for (var kernel : kernels) {
            double[] vector = gaussian(random, length);
            Vectors.scale(seed % 3 == 0 ? 500 : 1, vector);
            double[] plain = vector.clone();
            kernel.accept(VECTOR, vector);
            kernel.accept(PLAIN, plain);
            assertThat(vector).containsExactly(plain);
        }
    }

    @Test
    void aProductThatOverrunsItsArrayIsRefused() {
        Panel small = Panel.of(new double[63], 0, 8);
        assertThatThrownBy(() -> VECTOR.multiply(8, 8, 8, small, small, small, false))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void longInnerProductsMatchTheDefinitionAndTheirTwinExactly(int seed) {
        double[] x = gaussian(new Random(seed), 1200);
        int length = 500 + 17 * seed;
        double expected =
                IntStream.range(0, length).mapToDouble(i -> x[1 + i] * x[5 + i]).sum();
        assertThat(Vectors.dot(x, 1, x, 5, length)).isCloseTo(expected, within(1e-12));
        int whole = seed % 30 * Kernels.PARTIAL_SUMS;
        assertThat(VECTOR.partialDots(x, 1, x, 5, whole)).containsExactly(PLAIN.partialDots(x, 1, x, 5, whole));
    }

    @Test
    void specialFunctionsMatchTheLibraries() {
        double[] wide = IntStream.rangeClosed(-4000, 4000)
                .mapToDouble(i -> Math.sinh(i / 500.0))
                .toArray();
        double[] unit = IntStream.rangeClosed(-4000, 4000)
                .mapToDouble(i -> Math.sin(i * Math.PI / 8000))
                .toArray();
        assertClose((x, out, length) -> Kernels.get().tanh(0.5, x, out, length), x -> Math.tanh(x / 2), wide);
        double[] tiny = {1e-300, -1e-20, 1e-9, -1e-3, 0};
        double[] tangents = new double[tiny.length];
        Kernels.get().tanh(1, tiny, tangents, tiny.length);
        for (int i = 0; i < tiny.length; i++) {
            assertThat(tangents[i]).isCloseTo(Math.tanh(tiny[i]), within(1e-15 * Math.abs(tiny[i])));
        }
        assertClose(Elementwise::erf, Erf::erf, wide);
        assertClose(Elementwise::gaussian, x -> Math.exp(-x * x), wide);
        assertClose(Elementwise::softplus, x -> Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x))), wide);
        assertClose(KernelsTest::arcsin, Math::asin, unit);
        assertClose(KernelsTest::arcsin, x -> Math.copySign(Math.PI / 2, x), new double[] {1 + 2e-16, -1 + 2e-16});
    }

    @Test
    void anEconomisedPolynomialIsShorterAndWithinItsError() {
        Polynomial series = Polynomial.of(IntStream.range(0, 200)
                .mapToDouble(k -> Math.exp(-3 * Math.sqrt(k)))
                .toArray());
        Polynomial shorter = series.economised(1e-11);
        assertThat(shorter.degree()).isLessThan(40);
        for (int i = -100; i <= 100; i++) {
            assertThat(shorter.at(i / 100.0)).isCloseTo(series.at(i / 100.0), within(1e-11));
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 3", "79, 3", "81, 3", "333, 3", "1001, 3", "5300, 3", "250, 11", "250, 130", "250, 500"})
    void bothLoopsOverTilesGiveTheSumOverAllPairs(int count, int dimension) {
        Points points = Points.copyOf(gaussian(new Random(count), dimension * count), 0, count, dimension);
        Points once = new Points(count, dimension);
        Points mirrored = new Points(count, dimension);
        Tiles.forAllPairs(points, points, tile -> {
            tile.innerProducts(points, points, tile.buffer(0));
            tile.sumOverSources(tile.buffer(0), points, once);
        });
        Tiles.forUnorderedPairs(points, tile -> {
            tile.innerProducts(points, points, tile.buffer(0));
            tile.sumOverSources(tile.buffer(0), points, mirrored);
            if (tile.firstSource() != tile.firstTarget()) {
                tile.sumOverTargets(tile.buffer(0), points, mirrored);
            }
        });
        double[] w = points.data();
        double[] expected = new double[w.length];
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < count; j++) {
                double product = Vectors.dot(w, points.offset(i), w, points.offset(j), dimension);
                Vectors.addScaled(product, w, points.offset(j), expected, points.offset(i), dimension);
            }
        }
        assertThat(once.data()).containsExactly(expected, within(1e-13 * count * dimension / 3));
        assertThat(mirrored.data()).containsExactly(expected, within(1e-13 * count * dimension / 3));
    }

    /** Empty meetings make threads overtake one another. The limit of time only turns a deadlock into a failure. */
    @Test
    @Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void everyLoopOverPairsEnds() {
        Points points = new Points(3 * Tile.SIZE, 8);
        LongAdder tiles = new LongAdder();
        long visited = Parallel.withThreads(4, () -> {
            for (int loop = 0; loop < 100_000; loop++) {
                Tiles.forUnorderedPairs(points, tile -> tiles.increment());
            }
            return tiles.sum();
        });
        assertThat(visited).isEqualTo(600_000);
    }

    @Test
    void aFailureInOneTileEndsTheLoopOnEveryThread() {
        Points points = new Points(4000, 3);
        assertThatThrownBy(() -> Parallel.withThreads(4, () -> {
                    Tiles.forUnorderedPairs(points, tile -> Checks.require(tile.firstSource() != 400, "broken"));
                    return 0;
                }))
                .hasMessage("broken");
    }

    private static void arcsin(double[] x, double[] out, int length) {
        Kernels.get().arcsin(1, 0, x, out, length);
    }

    private static void assertClose(ArrayFunction function, DoubleUnaryOperator reference, double[] x) {
        double[] values = new double[x.length];
        function.apply(x, values, x.length);
        for (int i = 0; i < x.length; i++) {
            double expected = reference.applyAsDouble(x[i]);
            assertThat(values[i]).as("at %s", x[i]).isCloseTo(expected, within(5e-15 * Math.max(1, expected)));
        }
    }

    private static double[] gaussian(Random random, int length) {
        return DoubleStream.generate(random::nextGaussian).limit(length).toArray();
    }

    private interface ArrayFunction {
        void apply(double[] x, double[] out, int length);
    }
}
