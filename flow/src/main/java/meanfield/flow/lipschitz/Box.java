package meanfield.flow.lipschitz;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import meanfield.core.kernel.Vectors;

/** A box around the origin, with points that cover it, faces included, and the edges between neighbours. */
final class Box {
    private static final int LEAST_GRID_SIDE = 5;

    /** The half width on each axis. */
    private final double[] radii;

    final double[][] points;

    /** Pairs of indices into {@link #points}. */
    final List<int[]> edges;

    /** The typical distance between neighbours along one axis. */
    final double spacing;

    /** Covers [−radius, radius]^d with at most {@code count} points: a grid in few dimensions, else a fixed random set. */
    Box(int dimension, double radius, int count) {
        radii = new double[dimension];
        Arrays.fill(radii, radius);
        edges = new ArrayList<>();
        int side = (int) (Math.pow(count, 1.0 / dimension) + 1e-9);
        side -= 1 - side % 2;
        spacing = 2 * radius / Math.max(side - 1, 2);
        points = side >= LEAST_GRID_SIDE ? grid(dimension, side) : scatter(dimension, count);
        for (int i = 0; i < points.length; i++) {
            for (int other : nearest(points, points[i], 1 + Math.min(2 * dimension, 6))) {
                if (other > i) {
                    edges.add(new int[] {i, other});
                }
            }
        }
    }

    /** Stretches a box, with its points, to these half widths. */
    Box(Box box, double[] radii) {
        this.radii = radii;
        edges = box.edges;
        spacing = box.spacing * (Vectors.largest(radii) / Vectors.largest(box.radii));
        points = new double[box.points.length][radii.length];
        for (int i = 0; i < points.length; i++) {
            double[] point = box.points[i];
            Arrays.setAll(points[i], axis -> point[axis] * (radii[axis] / box.radii[axis]));
        }
    }

    private double[][] grid(int dimension, int side) {
        double[][] grid = new double[(int) Math.pow(side, dimension)][dimension];
        for (int i = 0; i < grid.length; i++) {
            for (int axis = 0, rest = i; axis < dimension; axis++, rest /= side) {
                grid[i][axis] = radii[axis] * (2.0 * (rest % side) / (side - 1) - 1);
            }
        }
        return grid;
    }

    /** Scales vary, since in many dimensions uniform points would all lie far from both the centre and the corners. */
    private double[][] scatter(int dimension, int count) {
        SplittableRandom random = new SplittableRandom(1);
        double[][] scatter = new double[count][];
        Arrays.setAll(scatter, i -> {
            double reach = 2.5 * radii[0] * i / count;
            return clamp(random.doubles(dimension, -1, 1).map(u -> reach * u).toArray());
        });
        return scatter;
    }

    /** Returns the indices of the points nearest to x. */
    static int[] nearest(double[][] points, double[] x, int count) {
        double[] distances = new double[points.length];
        for (int i = 0; i < points.length; i++) {
            distances[i] = distance(points[i], x);
        }
        int[] nearest = new int[Math.min(count, points.length)];
        for (int rank = 0; rank < nearest.length; rank++) {
            for (int i = 0; i < distances.length; i++) {
                nearest[rank] = distances[i] < distances[nearest[rank]] ? i : nearest[rank];
            }
            distances[nearest[rank]] = Double.POSITIVE_INFINITY;
        }
        return nearest;
    }

    /** Returns the least factor by which a box with these half widths must grow to hold x. */
    static double excess(double[] x, double[] radii) {
        return IntStream.range(0, x.length)
                .mapToDouble(axis -> Math.abs(x[axis]) / radii[axis])
                .max()
                .orElseThrow();
    }

    boolean isOnFace(double[] x) {
        return excess(x, radii) == 1;
    }

    double[] clamp(double[] x) {
        double[] inside = new double[x.length];
        Arrays.setAll(inside, axis -> Math.max(-radii[axis], Math.min(radii[axis], x[axis])));
        return inside;
    }

    static double distance(double[] from, double[] to) {
        double squared = 0;
        for (int axis = 0; axis < from.length; axis++) {
            squared += (from[axis] - to[axis]) * (from[axis] - to[axis]);
        }
        return Math.sqrt(squared);
    }

    static double[] midpoint(double[] from, double[] to) {
        double[] middle = new double[from.length];
        Arrays.setAll(middle, axis -> (from[axis] + to[axis]) / 2);
        return middle;
    }
}
