package meanfield.particles.exact;

import java.util.Arrays;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Vectors;

/**
 * Many short vectors, with one array for each coordinate, so that loops run along the vectors and not within them. The
 * arrays are padded with zeros to whole groups of {@link Tile#SIZE}.
 */
final class Columns {
    private final int count;
    private final double[][] columns;

    /** Makes that many zeros. */
    Columns(int count, int dimension) {
        this.count = count;
        columns = new double[dimension][groups() * Tile.SIZE];
    }

    static Columns of(Points points) {
        return gather(points.data(), 0, points.offset(1), points.count(), points.dimension());
    }

    /** Takes reduced neurons that stand one after another, at length 1, which steps only nearly keep. */
    static Columns onSphere(double[] neurons, int dimension, int from, int to) {
        int count = to - from;
        Columns result = gather(neurons, from * dimension, dimension, count, dimension);
        double[] factors = result.dots(result);
        for (int i = 0; i < count; i++) {
            factors[i] = 1 / Math.sqrt(factors[i]);
        }
        for (double[] column : result.columns) {
            Vectors.multiply(factors, column, column, count);
        }
        return result;
    }

    int count() {
        return count;
    }

    int groups() {
        return (count + Tile.SIZE - 1) / Tile.SIZE;
    }

    int dimension() {
        return columns.length;
    }

    double[] column(int coordinate) {
        return columns[coordinate];
    }

    /** Returns a copy of one coordinate without its padding. */
    double[] values(int coordinate) {
        return Arrays.copyOf(columns[coordinate], count);
    }

    /** Takes from each vector its part along its counterpart, which has length 1. */
    void projectOff(Columns units) {
        double[] along = dots(units);
        for (int k = 0; k < columns.length; k++) {
            double[] column = columns[k];
            double[] unit = units.columns[k];
            for (int i = 0; i < count; i++) {
                column[i] -= along[i] * unit[i];
            }
        }
    }

    void add(Points points) {
        Columns other = of(points);
        for (int k = 0; k < columns.length; k++) {
            Vectors.addScaled(1, other.columns[k], columns[k]);
        }
    }

    Points toPoints() {
        Points points = new Points(count, dimension());
        scatter(points.data(), 0, points.offset(1));
        return points;
    }

    /** Writes the vectors one after another, from the place of this one on. */
    void copyTo(double[] values, int first) {
        scatter(values, first * dimension(), dimension());
    }

    private double[] dots(Columns other) {
        double[] dots = new double[count];
        for (int k = 0; k < columns.length; k++) {
            double[] first = columns[k];
            double[] second = other.columns[k];
            for (int i = 0; i < count; i++) {
                dots[i] += first[i] * second[i];
            }
        }
        return dots;
    }

    private static Columns gather(double[] values, int offset, int stride, int count, int dimension) {
        Columns result = new Columns(count, dimension);
        for (int k = 0; k < dimension; k++) {
            double[] column = result.columns[k];
            for (int i = 0; i < count; i++) {
                column[i] = values[offset + i * stride + k];
            }
        }
        return result;
    }

    private void scatter(double[] values, int offset, int stride) {
        for (int k = 0; k < columns.length; k++) {
            double[] column = columns[k];
            for (int i = 0; i < count; i++) {
                values[offset + i * stride + k] = column[i];
            }
        }
    }
}
