package meanfield.flow.transport;

import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Vectors;

/** A run of neighbouring sinks, which gives quick lower bounds on their costs from other points. */
final class Strip {
    static final int WIDTH = 64;
    static final int FEW_DIMENSIONS = 12;

    /** Scaled coordinates are cut off here, which shortens distances and keeps their squares finite. */
    private static final double FAR = 1e150;

    final int first;
    final int count;

    private final double scale;
    private final double[] centre;
    private final double[] low;
    private final double[] high;

    /** The sinks' scaled offsets from the centre, one row for each axis. */
    private final double[] offsets;

    private final double[] squaredLengths = new double[WIDTH];

    /** One less the relative error that rounding can leave in a squared distance. */
    private final double safety;

    Strip(Cloud sinks, int first, double scale) {
        int dimension = sinks.dimension();
        this.first = first;
        this.scale = scale;
        count = Math.min(WIDTH, sinks.size() - first);
        centre = sinks.point(first + count / 2);
        low = new double[dimension];
        high = new double[dimension];
        offsets = new double[dimension * WIDTH];
        safety = 1 - (dimension + 8) * Math.ulp(1.0);
        for (int j = 0; j < count; j++) {
            for (int axis = 0; axis < dimension; axis++) {
                double offset = offset(sinks.point(first + j), axis);
                offsets[axis * WIDTH + j] = offset;
                squaredLengths[j] += safety * offset * offset;
                low[axis] = Math.min(low[axis], offset);
                high[axis] = Math.max(high[axis], offset);
            }
        }
    }

    private double offset(double[] point, int axis) {
        double offset = scale * (point[axis] - centre[axis]);
        return Math.abs(offset) > FAR ? Math.copySign(FAR, offset) : offset;
    }

    /** Writes a point's offset as one of several rows, and returns a lower bound on all its costs to the strip. */
    double load(double[] point, double[] rows, int row) {
        double squared = 0;
        for (int axis = 0; axis < point.length; axis++) {
            rows[row * point.length + axis] = offset(point, axis);
        }
        // In many dimensions a bounding box is near to everything.
        for (int axis = 0; point.length <= FEW_DIMENSIONS && axis < point.length; axis++) {
            double offset = rows[row * point.length + axis];
            double outside = Math.max(low[axis] - offset, offset - high[axis]) - 1e-15 * Math.abs(offset);
            squared += outside > 0 ? outside * outside : 0;
        }
        return Math.sqrt(safety * squared);
    }

    /** Writes, for each loaded row, {@link #WIDTH} lower bounds on its costs, from |x|² + |y|² − 2 x · y. */
    void boundCosts(double[] rows, int rowCount, double[] bounds) {
        int dimension = centre.length;
        Kernels.get()
                .multiply(
                        rowCount,
                        WIDTH,
                        dimension,
                        Panel.of(rows, 0, dimension),
                        Panel.of(offsets, 0, WIDTH),
                        Panel.of(bounds, 0, WIDTH),
                        false);
        for (int row = 0; row < rowCount; row++) {
            double own = safety * Vectors.dot(rows, row * dimension, rows, row * dimension, dimension);
            for (int j = 0, at = row * WIDTH; j < WIDTH; j++, at++) {
                double squared = own + squaredLengths[j] - 2 * bounds[at];
                bounds[at] = squared > 0 ? squared : 0;
            }
        }
        for (int at = 0; at < rowCount * WIDTH; at++) {
            bounds[at] = Math.sqrt(bounds[at]);
        }
    }
}
