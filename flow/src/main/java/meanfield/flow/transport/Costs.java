package meanfield.flow.transport;

import java.util.Arrays;
import meanfield.core.Memory;
import org.jspecify.annotations.Nullable;

/** The distances from sources to sinks in a unit that is a power of two: singly, or a row at a time as floats. */
final class Costs {
    /** The share of the heap that may go to keeping rows between scans. */
    private static final double HEAP_SHARE = 0.3;

    private static final int STRIP = 256;

    private final Cloud sources;
    private final Cloud sinks;
    private final double scale;

    /** The sinks' coordinates by strip, axis and sink, so that the loops over a strip vectorise. */
    private final double[][][] strips;

    private final float[] @Nullable [] keptRows;

    Costs(Cloud sources, Cloud sinks, double scale) {
        this.sources = sources;
        this.sinks = sinks;
        this.scale = scale;
        strips = new double[(sinks.size() + STRIP - 1) / STRIP][sinks.dimension()][STRIP];
        for (int sink = 0; sink < sinks.size(); sink++) {
            for (int axis = 0; axis < sinks.dimension(); axis++) {
                strips[sink / STRIP][axis][sink % STRIP] = sinks.point(sink)[axis];
            }
        }
        double rowsThatFit = HEAP_SHARE * Memory.limit() / Float.BYTES / sinks.size();
        keptRows = new float[(int) Math.min(sources.size(), rowsThatFit)][];
    }

    double between(int source, int sink) {
        return scale * Cloud.distance(sources.point(source), sinks.point(sink));
    }

    /** Returns the costs from some sources to every sink, each to float precision. Threads ask for different rows. */
    float[][] rows(int[] chosen) {
        float[][] rows = new float[chosen.length][];
        if (chosen[chosen.length - 1] < keptRows.length && keptRows[chosen[0]] != null) {
            Arrays.setAll(rows, r -> keptRows[chosen[r]]);
            return rows;
        }
        Arrays.setAll(rows, r -> new float[sinks.size()]);
        double[] squares = new double[STRIP];
        for (int strip = 0; strip < strips.length; strip++) {
            for (int r = 0; r < chosen.length; r++) {
                sumSquares(sources.point(chosen[r]), strips[strip], squares);
                takeRoots(squares, chosen[r], strip * STRIP, rows[r]);
            }
        }
        for (int r = 0; r < chosen.length && chosen[r] < keptRows.length; r++) {
            keptRows[chosen[r]] = rows[r];
        }
        return rows;
    }

    private static void sumSquares(double[] point, double[][] strip, double[] squares) {
        Arrays.fill(squares, 0);
        for (int axis = 0; axis < point.length; axis++) {
            double coordinate = point[axis];
            double[] others = strip[axis];
            for (int i = 0; i < squares.length; i++) {
                double gap = coordinate - others[i];
                squares[i] += gap * gap;
            }
        }
    }

    private void takeRoots(double[] squares, int source, int firstSink, float[] row) {
        for (int i = 0; i < Math.min(STRIP, row.length - firstSink); i++) {
            double cost =
                    Cloud.isSafeSquare(squares[i]) ? scale * Math.sqrt(squares[i]) : between(source, firstSink + i);
            row[firstSink + i] = (float) cost;
        }
    }
}
