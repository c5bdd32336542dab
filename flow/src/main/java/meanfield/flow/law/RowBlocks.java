package meanfield.flow.law;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import meanfield.core.kernel.MultiplyAdd;
import meanfield.core.kernel.Vectors;

/** A table cut into blocks of nearby rows, so that a posterior can skip the blocks that carry no weight. */
final class RowBlocks {
    private static final int MOST_ROWS = 64;

    /** Covers the rounding of a squared distance. */
    private static final double SLACK = 1 + 1e-12;

    /** By column, for loops that vectorise, with the rows of each block together. */
    private final double[][] columns;

    /** The first row of each block, and then the number of rows. */
    private final int[] starts;

    // The blocks' bounding boxes, by axis and block.
    private final double[][] lows;
    private final double[][] highs;

    RowBlocks(double[][] rows) {
        double[][] sorted = rows.clone();
        List<Integer> ends = new ArrayList<>(List.of(0));
        split(sorted, 0, sorted.length, ends);
        starts = ends.stream().mapToInt(Integer::intValue).toArray();
        columns = new double[rows[0].length][];
        lows = new double[columns.length][starts.length - 1];
        highs = new double[columns.length][starts.length - 1];
        Arrays.setAll(
                columns,
                axis -> Arrays.stream(sorted).mapToDouble(row -> row[axis]).toArray());
        for (int axis = 0; axis < columns.length; axis++) {
            for (int block = 0; block + 1 < starts.length; block++) {
                var range = Arrays.stream(columns[axis], starts[block], starts[block + 1])
                        .summaryStatistics();
                lows[axis][block] = range.getMin();
                highs[axis][block] = range.getMax();
            }
        }
    }

    /** Halves the rows across their widest axis until the parts are small, and lists where each part ends. */
    private static void split(double[][] rows, int from, int to, List<Integer> ends) {
        if (to - from <= MOST_ROWS) {
            ends.add(to);
            return;
        }
        double[] low = rows[from].clone();
        double[] widths = rows[from].clone();
        for (int row = from; row < to; row++) {
            for (int axis = 0; axis < low.length; axis++) {
                low[axis] = Math.min(low[axis], rows[row][axis]);
                widths[axis] = Math.max(widths[axis], rows[row][axis]);
            }
        }
        Vectors.addScaled(-1, low, widths);
        int widest = Moments.indexOfLargest(widths);
        Arrays.sort(rows, from, to, Comparator.comparingDouble(row -> row[widest]));
        int middle = (from + to) >>> 1;
        split(rows, from, middle, ends);
        split(rows, middle, to, ends);
    }

    /**
     * Returns, by column, rows that include each y whose |x − signal y|² is within the margin of the least. Callers
     * must not change the arrays.
     */
    double[][] near(double signal, double[] x, double margin) {
        if (starts.length == 2) {
            return columns;
        }
        double[] gaps = new double[starts.length - 1];
        for (int axis = 0; axis < x.length; axis++) {
            addSquaredGaps(signal, x[axis], lows[axis], highs[axis], gaps);
        }
        int nearest = 0;
        for (int block = 1; block < gaps.length; block++) {
            nearest = gaps[block] < gaps[nearest] ? block : nearest;
        }
        double reach = SLACK * (leastSquare(nearest, signal, x) + margin);
        int[] blocks = new int[gaps.length];
        int count = 0;
        for (int block = 0; block < gaps.length; block++) {
            blocks[count] = block;
            count += gaps[block] <= reach ? 1 : 0;
        }
        return gather(Arrays.copyOf(blocks, count));
    }

    /** At most one side is positive, and a + |a| picks it out in a way that the compiler vectorises. */
    private static void addSquaredGaps(double signal, double x, double[] lows, double[] highs, double[] sums) {
        for (int block = 0; block < sums.length; block++) {
            double below = MultiplyAdd.precise(signal, lows[block], -x);
            double above = MultiplyAdd.precise(-signal, highs[block], x);
            double gap = 0.5 * ((below + Math.abs(below)) + (above + Math.abs(above)));
            sums[block] += gap * gap;
        }
    }

    private double leastSquare(int block, double signal, double[] x) {
        double least = Double.POSITIVE_INFINITY;
        for (int row = starts[block]; row < starts[block + 1]; row++) {
            double square = 0;
            for (int axis = 0; axis < x.length; axis++) {
                double gap = MultiplyAdd.precise(signal, columns[axis][row], -x[axis]);
                square += gap * gap;
            }
            least = Math.min(least, square);
        }
        return least;
    }

    private double[][] gather(int[] blocks) {
        int count = 0;
        for (int block : blocks) {
            count += starts[block + 1] - starts[block];
        }
        if (count > 0.75 * columns[0].length) {
            return columns;
        }
        double[][] gathered = new double[columns.length][];
        for (int axis = 0; axis < columns.length; axis++) {
            gathered[axis] = new double[count];
            int filled = 0;
            for (int block : blocks) {
                int size = starts[block + 1] - starts[block];
                System.arraycopy(columns[axis], starts[block], gathered[axis], filled, size);
                filled += size;
            }
        }
        return gathered;
    }
}
