package meanfield.particles.exact;

import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import meanfield.core.Parallel;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Vectors;

/** Work on reduced neurons that stand one after another, in parts that stay in cache and that the cores share. */
final class Parts {
    private static final int SIZE = 16 * Tile.SIZE;

    /** With fewer parts, the cores are better used by the work within a single one. */
    private static final int LEAST_COUNT = 8;

    private Parts() {}

    /** Writes the vector that the function gives for each neuron. */
    static void map(double[] neurons, int dimension, UnaryOperator<Columns> function, double[] out) {
        int count = neurons.length / dimension;
        Parallel.forRanges(
                count,
                size(count),
                Double.MAX_VALUE,
                (from, to) -> function.apply(Columns.onSphere(neurons, dimension, from, to))
                        .copyTo(out, from));
    }

    /** Adds up what the function gives for each part and its masses. */
    static double[] sum(double[] neurons, double[] masses, BiFunction<Columns, double[], double[]> function) {
        int size = size(masses.length);
        double[][] sums = new double[(masses.length + size - 1) / size][];
        Parallel.forRanges(masses.length, size, Double.MAX_VALUE, (from, to) -> {
            Columns part = Columns.onSphere(neurons, neurons.length / masses.length, from, to);
            sums[from / size] = function.apply(part, Arrays.copyOfRange(masses, from, to));
        });
        return total(sums);
    }

    static double[] total(double[][] sums) {
        return Vectors.combination(
                DoubleStream.generate(() -> 1).limit(sums.length).toArray(), sums);
    }

    private static int size(int count) {
        return count < LEAST_COUNT * SIZE ? count : SIZE;
    }
}
