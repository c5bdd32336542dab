package meanfield.benchmarks;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import meanfield.core.Parallel;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Polynomial;
import meanfield.core.kernel.Tiles;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The multiply-adds that the pairwise kernel does in a nanosecond, beside the most that all cores can do. */
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class PeakBenchmark extends Measured {
    private static final int CHAINS = 12;
    private static final int ROUNDS = 1_000_000;
    private static final Polynomial SLOPE = Polynomial.of(0, 0, 0, 4);

    /** A core starts as many multiply-adds of whole vectors as of single numbers, or fewer, so this errs high. */
    @Benchmark
    public double[] peak(Count count) {
        double[] sums = new double[Parallel.threads()];
        Parallel.forEach(sums.length, Double.MAX_VALUE, thread -> sums[thread] = chains(thread + 0.5));
        count.multiplyAdds +=
                (long) sums.length * CHAINS * ROUNDS * Kernels.get().lanes();
        return sums;
    }

    /** The velocity of h₄ over pairs. Each pair counts 3d: one inner product, and a sum for each of its two neurons. */
    @Benchmark
    public Points pairs(Cloud cloud, Count count) {
        Points points = Points.copyOf(cloud.coordinates, 0, cloud.width, cloud.dimension);
        Points sums = new Points(cloud.width, cloud.dimension);
        Tiles.forUnorderedPairs(points, tile -> {
            double[] slopes = tile.buffer(0);
            tile.innerProducts(points, points, slopes);
            Kernels.get().polynomial(SLOPE, slopes, slopes, tile.length());
            tile.sumOverSources(slopes, points, sums);
            if (tile.firstSource() != tile.firstTarget()) {
                tile.sumOverTargets(slopes, points, sums);
            }
        });
        count.multiplyAdds += 3L * cloud.dimension * cloud.width * cloud.width / 2;
        return sums;
    }

    private static double chains(double x) {
        double a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, i = 9, j = 10, k = 11, l = 12;
        for (int round = 0; round < ROUNDS; round++) {
            a = Math.fma(x, x, a);
            b = Math.fma(x, x, b);
            c = Math.fma(x, x, c);
            d = Math.fma(x, x, d);
            e = Math.fma(x, x, e);
            f = Math.fma(x, x, f);
            g = Math.fma(x, x, g);
            h = Math.fma(x, x, h);
            i = Math.fma(x, x, i);
            j = Math.fma(x, x, j);
            k = Math.fma(x, x, k);
            l = Math.fma(x, x, l);
        }
        return a + b + c + d + e + f + g + h + i + j + k + l;
    }

    /** What JMH divides by the time. */
    @State(Scope.Thread)
    @AuxCounters
    public static class Count {
        public long multiplyAdds;
    }

    /** Random points. */
    @State(Scope.Benchmark)
    public static class Cloud {
        @Param("6007")
        public int width;

        @Param({"8", "13", "16", "32", "50", "64", "100", "256"})
        public int dimension;

        double[] coordinates = {};

        @Setup
        public void draw() {
            Random random = new Random(1);
            coordinates = new double[width * dimension];
            Arrays.setAll(coordinates, k -> random.nextGaussian() / Math.sqrt(dimension));
        }
    }
}
