package meanfield.flow.transport;

import java.util.Arrays;
import java.util.Comparator;

/** Points with whole, positive masses: one side of a transport problem. */
final class Cloud {
    /** How many neighbours a coarser cloud merges into one point. */
    static final int GROUP = 4;

    private final double[][] points;
    private final long[] masses;

    private Cloud(double[][] points, long[] masses) {
        this.points = points;
        this.masses = masses;
    }

    /** Returns the points in the order of a k-d tree, in which neighbours in the list are near each other. */
    static Cloud of(double[][] points, long[] masses) {
        Integer[] order = new Integer[points.length];
        Arrays.setAll(order, i -> i);
        arrange(points, order, 0, order.length);
        double[][] arranged = new double[order.length][];
        long[] arrangedMasses = new long[order.length];
        for (int i = 0; i < order.length; i++) {
            arranged[i] = points[order[i]];
            arrangedMasses[i] = masses[order[i]];
        }
        return new Cloud(arranged, arrangedMasses);
    }

    private static void arrange(double[][] points, Integer[] order, int from, int to) {
        if (to - from <= GROUP) {
            return;
        }
        int widest = 0;
        double width = -1;
        for (int axis = 0; axis < points[0].length; axis++) {
            double low = Double.POSITIVE_INFINITY;
            double high = Double.NEGATIVE_INFINITY;
            for (int i = from; i < to; i++) {
                low = Math.min(low, points[order[i]][axis]);
                high = Math.max(high, points[order[i]][axis]);
            }
            if (high - low > width) {
                width = high - low;
                widest = axis;
            }
        }
        int axis = widest;
        Arrays.sort(order, from, to, Comparator.comparingDouble(i -> points[i][axis]));
        // Splitting at a power of two keeps every group, at every level of coarsening, within one cell.
        int middle = from + Integer.highestOneBit(to - from - 1);
        arrange(points, order, from, middle);
        arrange(points, order, middle, to);
    }

    /** Returns the cloud in which each run of {@code group} points is merged at its centre of mass. */
    Cloud coarsened(int group) {
        int count = (size() + group - 1) / group;
        double[][] centres = new double[count][dimension()];
        long[] totals = new long[count];
        for (int i = 0; i < size(); i++) {
            double[] centre = centres[i / group];
            totals[i / group] += masses[i];
            double share = (double) masses[i] / totals[i / group];
            for (int axis = 0; axis < centre.length; axis++) {
                centre[axis] += share * (points[i][axis] - centre[axis]);
            }
        }
        return new Cloud(centres, totals);
    }

    int size() {
        return points.length;
    }

    int dimension() {
        return points[0].length;
    }

    double[] point(int index) {
        return points[index];
    }

    long mass(int index) {
        return masses[index];
    }

    /** Returns the Euclidean distance, also where its square would overflow or underflow. */
    static double distance(double[] from, double[] to) {
        double squared = 0;
        for (int axis = 0; axis < from.length; axis++) {
            double gap = from[axis] - to[axis];
            squared += gap * gap;
        }
        if (isSafeSquare(squared)) {
            return Math.sqrt(squared);
        }
        double length = 0;
        for (int axis = 0; axis < from.length; axis++) {
            length = Math.hypot(length, from[axis] - to[axis]);
        }
        return length;
    }

    /** Tells whether a sum of squares lost nothing to overflow or underflow. */
    static boolean isSafeSquare(double squared) {
        return squared > 1e-280 && squared < 1e280;
    }
}
