package meanfield.particles;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;

/**
 * How a network's neurons line up with the teacher's, at each output time. All are cosines, from 0 to 1: lengths and signs
 * do not count, and a vector of length 0 has cosine 0 with any other.
 */
public final class Overlaps {
    /** A unit vector with less than this outside a span adds only rounding to it. */
    private static final double DEPENDENT = 1e-10;

    private final List<double[]> teachers;
    private final List<double[]> span = new ArrayList<>();
    private final double[] mean;
    private final double[] largest;
    private final double[] nearest;
    private final double[] coverage;

    Overlaps(Matrix directions, int outputs) {
        teachers = IntStream.range(0, directions.rows())
                .mapToObj(k -> unit(directions, k))
                .toList();
        teachers.forEach(this::extendSpan);
        mean = new double[outputs];
        largest = new double[outputs];
        nearest = new double[outputs];
        coverage = new double[outputs];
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

    State series() {
        return State.of(mean, largest, nearest, coverage);
    }

    void see(int output, Matrix neurons) {
        double[] found = new double[teachers.size()];
        for (int i = 0; i < neurons.rows(); i++) {
            double[] neuron = unit(neurons, i);
            double withSpan = Math.min(1, Vectors.norm(cosines(span, neuron)));
            double[] withTeachers = cosines(teachers, neuron);
            mean[output] += withSpan / neurons.rows();
            largest[output] = Math.max(largest[output], withSpan);
            nearest[output] += Vectors.largest(withTeachers) / neurons.rows();
            Arrays.setAll(found, k -> Math.max(found[k], withTeachers[k]));
        }
        coverage[output] = Arrays.stream(found).min().orElse(0);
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

    private static double[] cosines(List<double[]> units, double[] neuron) {
        double[] cosines = new double[units.size()];
        Arrays.setAll(cosines, k -> Math.min(1, Math.abs(Vectors.dot(units.get(k), neuron))));
        return cosines;
    }

    private static double[] unit(Matrix vectors, int row) {
        double[] vector = vectors.row(row);
        Vectors.normalise(vector);
        return vector;
    }
}
