package meanfield.core.kernel;

import java.util.Arrays;
import java.util.function.IntConsumer;
import meanfield.core.Memory;
import meanfield.core.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * Points of R^d laid out for {@link Tile}: in groups of {@link Tile#SIZE}, each point padded with zeros to whole
 * vectors. A set is filled first, and must not change once a tile has read it, unless as sums.
 */
public final class Points {
    private static final int LANES = Kernels.get().lanes();

    private final int count;
    private final int dimension;
    private final int stride;
    private final double[] data;
    private volatile double @Nullable [] transposed;

    /** By group, its rows and then its columns. Threads that race to prepare one make equal, unchanging panels. */
    private final @Nullable Panel[] prepared;

    /** Makes that many points at the origin. */
    public Points(int count, int dimension) {
        this.count = count;
        this.dimension = dimension;
        stride = dimension == 1 ? 1 : Panel.padded(dimension, LANES);
        data = Memory.doubles((double) count * stride, "a set of points");
        prepared = new Panel[2 * groups()];
    }

    /** Copies points that stand one after another in an array. */
    public static Points copyOf(double[] values, int offset, int count, int dimension) {
        Points points = new Points(count, dimension);
        if (points.stride == dimension) {
            System.arraycopy(values, offset, points.data, 0, points.data.length);
        } else {
            points.forEach(
                    i -> System.arraycopy(values, offset + i * dimension, points.data, points.offset(i), dimension));
        }
        return points;
    }

    /** Writes the points one after another into an array. */
    public void copyTo(double[] values, int offset) {
        if (stride == dimension) {
            System.arraycopy(data, 0, values, offset, data.length);
        } else {
            forEach(i -> System.arraycopy(data, offset(i), values, offset + i * dimension, dimension));
        }
    }

    public int count() {
        return count;
    }

    public int dimension() {
        return dimension;
    }

    /** Returns the storage itself: coordinate k of point i is at {@code offset(i) + k}. */
    public double[] data() {
        return data;
    }

    public int offset(int point) {
        return point * stride;
    }

    public int groups() {
        return (count + Tile.SIZE - 1) / Tile.SIZE;
    }

    /** Returns the number of points in a group. Only the last may have fewer than {@link Tile#SIZE}. */
    public int groupSize(int group) {
        return Math.min(Tile.SIZE, count - group * Tile.SIZE);
    }

    /** Returns a copy of the points from {@code from} up to but not including {@code to}. */
    public Points slice(int from, int to) {
        Points slice = new Points(to - from, dimension);
        System.arraycopy(data, offset(from), slice.data, 0, slice.data.length);
        return slice;
    }

    /** Returns a copy with each point multiplied by its factor. */
    public Points scaledBy(double[] factors) {
        Points scaled = slice(0, count);
        forEach(i -> Vectors.scale(factors[i], scaled.data, offset(i), dimension));
        return scaled;
    }

    public double length(int point) {
        return Vectors.norm(data, offset(point), dimension);
    }

    public double[] lengths() {
        double[] lengths = new double[count];
        Arrays.setAll(lengths, this::length);
        return lengths;
    }

    /** Returns the inner product of one point with its counterpart in another set. */
    public double dot(int point, Points other) {
        return Vectors.dot(data, offset(point), other.data, offset(point), dimension);
    }

    /**
     * Returns the root mean square distance of the points from their counterparts in another set. A sum over {@link #data}
     * would round differently with the padding, which depends on the processor.
     */
    public double distanceTo(Points other) {
        double sum = 0;
        for (int point = 0; point < count; point++) {
            double square = 0;
            for (int at = offset(point); at < offset(point) + dimension; at++) {
                double gap = data[at] - other.data[at];
                square += gap * gap;
            }
            sum += square;
        }
        return Math.sqrt(sum / count);
    }

    /** Adds to one point a multiple of its counterpart in another set. */
    public void addScaled(int point, double factor, Points other) {
        Vectors.addScaled(factor, other.data, offset(point), data, offset(point), dimension);
    }

    /** Copies a group into {@code out} with one coordinate in each row of {@link Tile#SIZE} numbers, padded with zeros. */
    public void copyGroupTransposed(int group, double[] out) {
        int size = groupSize(group);
        for (int k = 0; k < dimension; k++) {
            for (int i = 0, from = offset(group * Tile.SIZE) + k; i < size; i++, from += stride) {
                out[k * Tile.SIZE + i] = data[from];
            }
            Arrays.fill(out, k * Tile.SIZE + size, (k + 1) * Tile.SIZE, 0);
        }
    }

    /** Adds to a group what is laid out as {@link #copyGroupTransposed} writes it. */
    public void addGroupTransposed(int group, double[] values) {
        for (int i = 0; i < groupSize(group); i++) {
            for (int k = 0, at = offset(group * Tile.SIZE + i); k < dimension; k++) {
                data[at + k] += values[k * Tile.SIZE + i];
            }
        }
    }

    /** Runs the action for each point, on several threads if there are many. */
    public void forEach(IntConsumer action) {
        Parallel.forRanges(count, 4 * Tile.SIZE, 16.0 * data.length, (from, to) -> {
            for (int point = from; point < to; point++) {
                action.accept(point);
            }
        });
    }

    /** Returns the columns of a tile with so many targets. Its products are shallow, and fastest on pairs of vectors. */
    static int tileWidth(int targets) {
        return Panel.padded(targets, targets <= LANES ? LANES : 2 * LANES);
    }

    int stride() {
        return stride;
    }

    /** Returns a group with one point in each row. */
    Panel rows(int group) {
        return Panel.of(data, offset(group * Tile.SIZE), stride);
    }

    /** Returns a group with one point in each column, padded with zeros. */
    Panel columns(int group) {
        double[] ready = transposed;
        return Panel.of(ready == null ? transpose() : ready, group * dimension * groupWidth(), groupWidth());
    }

    /** Returns {@link #rows} as the B of many products. */
    Panel preparedRows(int group) {
        Panel rows = prepared[2 * group];
        if (rows == null) {
            rows = Kernels.get().prepared(groupSize(group), stride, rows(group));
            prepared[2 * group] = rows;
        }
        return rows;
    }

    /** Returns {@link #columns} as the B of many products. */
    Panel preparedColumns(int group) {
        Panel columns = prepared[2 * group + 1];
        if (columns == null) {
            columns = Kernels.get().prepared(dimension, tileWidth(groupSize(group)), columns(group));
            prepared[2 * group + 1] = columns;
        }
        return columns;
    }

    private int groupWidth() {
        return Math.min(Tile.SIZE, tileWidth(count));
    }

    private synchronized double[] transpose() {
        double[] ready = transposed;
        if (ready != null) {
            return ready;
        }
        int width = groupWidth();
        double[] columns = new double[groups() * dimension * width];
        Parallel.forEach(groups(), 4.0 * data.length, group -> {
            for (int i = 0; i < groupSize(group); i++) {
                int from = offset(group * Tile.SIZE + i);
                for (int k = 0; k < dimension; k++) {
                    columns[(group * dimension + k) * width + i] = data[from + k];
                }
            }
        });
        transposed = columns;
        return columns;
    }
}
