package meanfield.flow.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Parallel;
import org.assertj.core.data.Percentage;
import org.hipparchus.util.ArithmeticUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class WassersteinTest {
    /** A relative 1e-12: the rounding of a sum of some thousand terms. */
    private static final Percentage ROUNDING = withinPercentage(1e-10);

    static IntStream seeds() {
        return IntStream.range(0, 60);
    }

    /** Odd seeds put the points on a small lattice, which gives repeats, shared points and ties. */
    private static double[][] points(int count, int dimension, boolean lattice, SplittableRandom random) {
        return Stream.generate(() -> random.doubles(dimension, 0, 4)
                        .map(x -> lattice ? Math.floor(x) : x)
                        .toArray())
                .limit(count)
                .toArray(double[][]::new);
    }

    /** Repeats the points up to a common size, so that an optimal plan is a matching. */
    private static double[][] matchingCosts(double[][] first, double[][] second) {
        int size = ArithmeticUtils.lcm(first.length, second.length);
        double[][] costs = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                for (int axis = 0; axis < first[0].length; axis++) {
                    double gap = first[i % first.length][axis] - second[j % second.length][axis];
                    costs[i][j] = Math.hypot(costs[i][j], gap);
                }
            }
        }
        return costs;
    }

    /** Tries every matching, by way of the cheapest for each subset of columns. */
    private static double bruteForce(double[][] costs) {
        double[] best = new double[1 << costs.length];
        for (int used = 1; used < best.length; used++) {
            best[used] = Double.POSITIVE_INFINITY;
            for (int j = 0; j < costs.length; j++) {
                if ((used >> j & 1) == 1) {
                    best[used] = Math.min(best[used], best[used ^ 1 << j] + costs[Integer.bitCount(used) - 1][j]);
                }
            }
        }
        return best[best.length - 1] / costs.length;
    }

    /** The Hungarian method, by shortest augmenting paths. Column n is where each path starts. */
    private static double hungarian(double[][] costs) {
        int n = costs.length;
        double[] rowPrices = new double[n];
        double[] columnPrices = new double[n + 1];
        int[] rowOf = new int[n + 1];
        Arrays.fill(rowOf, -1);
        for (int row = 0; row < n; row++) {
            double[] reach = new double[n + 1];
            Arrays.fill(reach, Double.POSITIVE_INFINITY);
            int[] from = new int[n];
            boolean[] done = new boolean[n + 1];
            int column = n;
            for (rowOf[n] = row; rowOf[column] >= 0; ) {
                done[column] = true;
                int next = n;
                for (int j = 0; j < n; j++) {
                    double slack = costs[rowOf[column]][j] - rowPrices[rowOf[column]] - columnPrices[j];
                    if (!done[j] && slack < reach[j]) {
                        reach[j] = slack;
                        from[j] = column;
                    }
                    next = !done[j] && reach[j] < reach[next] ? j : next;
                }
                double rise = reach[next];
                for (int j = 0; j <= n; j++) {
                    if (done[j]) {
                        rowPrices[rowOf[j]] += rise;
                        columnPrices[j] -= rise;
                    } else {
                        reach[j] -= rise;
                    }
                }
                column = next;
            }
            for (; column != n; column = from[column]) {
                rowOf[column] = rowOf[from[column]];
            }
        }
        return IntStream.range(0, n).mapToDouble(j -> costs[rowOf[j]][j]).sum() / n;
    }

    private static double[][] plus(double[][] points, double[]... more) {
        return Stream.concat(Arrays.stream(points), Arrays.stream(more)).toArray(double[][]::new);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void equalsBruteForceOnSmallSets(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] sizes = new int[][] {{1, 9}, {3, 4}, {6, 4}, {12, 12}, {5, 3}, {2, 7}, {14, 7}}[seed % 7];
        double[][] first = points(sizes[0], 1 + seed % 3, seed % 2 == 1, random);
        double[][] second = points(sizes[1], 1 + seed % 3, seed % 2 == 1, random);
        assertThat(Wasserstein.distance(first, second)).isCloseTo(bruteForce(matchingCosts(first, second)), ROUNDING);
    }

    @ParameterizedTest
    @CsvSource({"600,600,2,false", "300,200,3,false", "500,10,2,false", "400,400,5,true", "150,600,40,false"})
    void equalsTheHungarianMethodOnSetsThatAreCoarsened(int n, int m, int dimension, boolean lattice) {
        SplittableRandom random = new SplittableRandom(n);
        double[][] first = points(n, dimension, lattice, random);
        double[][] second = points(m, dimension, lattice, random);
        double distance = Wasserstein.distance(first, second);
        assertThat(distance).isCloseTo(hungarian(matchingCosts(first, second)), ROUNDING);
        assertThat(Parallel.withThreads(3, () -> Wasserstein.distance(first, second)))
                .isEqualTo(distance);
    }

    @Test
    void pointsOnASlantedLineAreAsFarApartAsOnTheAxis() {
        SplittableRandom random = new SplittableRandom(1);
        double[][] first = points(701, 1, false, random);
        double[][] second = points(523, 1, false, random);
        assertThat(Wasserstein.distance(slanted(first), slanted(second)))
                .isCloseTo(5 * Wasserstein.distance(first, second), ROUNDING);
    }

    private static double[][] slanted(double[][] points) {
        return Arrays.stream(points).map(x -> new double[] {3 * x[0], 4 * x[0]}).toArray(double[][]::new);
    }

    @Test
    void aSharedFarPointLeavesTheOthersMatched() {
        double[][] first = {{0, 0}, {1, 0}, {0, 1e16}};
        double[][] second = {{1, 1}, {0, 1}, {0, 1e16}};
        assertThat(Wasserstein.distance(first, second)).isEqualTo(2.0 / 3);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e8, 1e16, 1e40, 1e250})
    void farPointsThatPairUpAddOnlyTheirOwnGaps(double far) {
        SplittableRandom random = new SplittableRandom(2);
        double[][] first = points(200, 2, false, random);
        double[][] second = points(200, 2, false, random);
        double near = 200 * hungarian(matchingCosts(first, second));
        double distance = Wasserstein.distance(
                plus(first, new double[] {0, far}, new double[] {-Math.sqrt(far), 0}),
                plus(second, new double[] {3, far}, new double[] {-Math.sqrt(far), 0.5}));
        assertThat(distance).isCloseTo((near + 3.5) / 202, ROUNDING);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-300, 1e-160, 1e160, 1e279})
    void scalesWithThePoints(double scale) {
        double[][] first = {{0, 0}, {scale, 0}};
        double[][] second = {{scale, scale}, {0, scale}};
        assertThat(Wasserstein.distance(first, second)).isCloseTo(scale, ROUNDING);
    }

    @Test
    void signedZerosAreOnePoint() {
        assertThat(Wasserstein.distance(new double[][] {{0.0, 0}}, new double[][] {{-0.0, 0}}))
                .isZero();
    }

    @Test
    void refusesWhatHasNoDistance() {
        double[][] plane = {{0, 0}};
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Wasserstein.distance(plane, new double[][] {{1}}))
                .withMessageContaining("1 coordinates");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Wasserstein.distance(plane, new double[][] {{1, Double.NaN}}))
                .withMessageContaining("NaN");
        assertThatIllegalArgumentException().isThrownBy(() -> Wasserstein.distance(plane, new double[0][]));
        SplittableRandom random = new SplittableRandom(1);
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> Wasserstein.distance(points(50_001, 2, false, random), points(50_001, 2, false, random)))
                .withMessageContaining("limit");
    }
}
