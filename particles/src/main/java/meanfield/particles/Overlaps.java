package meanfield.particles;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;

/**
 * How a network's neurons line up with the teacher's, at each output time. All are cosines, from 0 to 1: lengths and signs
 * do not count, and a vector of length 0 has cosine 0 with any other.
 */
public final class Overlaps {
    /** How many of the first neurons are followed one by one. */
    public static final int MOST_FOLLOWED = 32;

    /** With very many output times, fewer are followed, so that they keep no more numbers than this. */
    private static final int MOST_KEPT = 1 << 21;

    /** A unit vector with less than this outside a span adds only rounding to it. */
    private static final double DEPENDENT = 1e-10;

    private static final int RANGE = 1024;

    private final List<double[]> teachers;
    private final List<double[]> span = new ArrayList<>();
    private final double[] mean;
    private final double[] largest;
    private final double[] nearest;
    private final double[] coverage;

    /** By neuron, and then by output time. */
    private final double[][] single;

    Overlaps(Matrix directions, int width, int outputs) {
        teachers = IntStream.range(0, directions.rows())
                .mapToObj(k -> unit(directions, k))
                .toList();
        teachers.forEach(this::extendSpan);
        mean = new double[outputs];
        largest = new double[outputs];
        nearest = new double[outputs];
        coverage = new double[outputs];
        single = new double[Math.min(Math.min(width, MOST_FOLLOWED), MOST_KEPT / outputs)][outputs];
    }

    /** Returns the mean over the neurons of the cosine with the teacher's span: for one teacher neuron, of |α|. */
    public double[] mean() {
        return mean.clone();
    }

    /** Returns the largest cosine of a neuron with the teacher's span. */
    public double[] largest() {
        return largest.clone();
    }

    /** Returns the mean over the neurons of the cosine with the nearest teacher neuron. */
    public double[] nearest() {
        return nearest.clone();
    }

    /** Returns the least, over the teacher's neurons, of the cosine with the nearest neuron: 1 when all are found. */
    public double[] coverage() {
        return coverage.clone();
    }

    /** Returns how many of the first neurons are followed. */
    public int followed() {
        return single.length;
    }

    /** Returns the cosine of one of those, counted from 0, with the teacher's span. */
    public double[] of(int neuron) {
        return single[neuron].clone();
    }

    State series() {
        return State.of(mean, largest, nearest, coverage).and(State.of(single));
    }

    void see(int output, Matrix neurons) {
        int width = neurons.rows();
        int dimension = neurons.columns();
        double[] withSpan = new double[width];
        double[] withNearest = new double[width];
        double[][] found = new double[(width - 1) / RANGE + 1][teachers.size()];
        Parallel.forRanges(width, RANGE, 8.0 * teachers.size() * neurons.data().length, (from, to) -> {
            double[] best = found[from / RANGE];
            for (int i = from; i < to; i++) {
                double length = Math.max(Vectors.norm(neurons.data(), i * dimension, dimension), Double.MIN_NORMAL);
                double squares = 0;
                for (double[] axis : span) {
                    double cosine = Vectors.dot(axis, 0, neurons.data(), i * dimension, dimension) / length;
                    squares += cosine * cosine;
                }
                withSpan[i] = Math.min(1, Math.sqrt(squares));
                for (int k = 0; k < best.length; k++) {
                    double product = Vectors.dot(teachers.get(k), 0, neurons.data(), i * dimension, dimension);
                    double cosine = Math.min(1, Math.abs(product) / length);
                    withNearest[i] = Math.max(withNearest[i], cosine);
                    best[k] = Math.max(best[k], cosine);
                }
            }
        });
        for (int i = 0; i < single.length; i++) {
            single[i][output] = withSpan[i];
        }
        mean[output] = Vectors.sum(withSpan) / width;
        largest[output] = Vectors.largest(withSpan);
        nearest[output] = Vectors.sum(withNearest) / width;
        coverage[output] = Arrays.stream(
                        Arrays.stream(found).reduce(Vectors::larger).orElseThrow())
                .min()
                .orElse(0);
    }

    /** Gram–Schmidt, twice, because one pass leaves a nearly dependent vector far from orthogonal. */
    private void extendSpan(double[] teacher) {
        double[] rest = teacher.clone();
        for (int pass = 0; pass < 2; pass++) {
            span.forEach(axis -> Vectors.addScaled(-Vectors.dot(axis, rest), axis, rest));
        }
        if (Vectors.normalise(rest) > DEPENDENT) {
            span.add(rest);
        }
    }

    private static double[] unit(Matrix vectors, int row) {
        double[] vector = vectors.row(row);
        Vectors.normalise(vector);
        return vector;
    }
}
