package meanfield.propagator.lyapunov;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.Piece;

/**
 * A costly function of time with several values, sampled until straight lines between the samples follow it. A line
 * lies below the function by at most h² max(−f″)/8 on a cell of length h. Second differences estimate that, and
 * {@link #fromAbove} adds twice the estimate.
 */
final class Samples {
    /** So many neighbouring times make one task, in which each can start from what the last has found. */
    private static final int RUN = 24;

    private static final double MOST_NUMBERS = 3e7;
    private static final int MOST_LEVELS = 30;

    private final List<Node> nodes;
    private final double[][] values;
    private final double[] times;

    /** For each cell and value, how far the line may lie below the function. */
    private final double[][] errors;

    private Samples(List<Node> nodes, double[][] values) {
        this.nodes = nodes;
        this.values = values;
        times = nodes.stream().mapToDouble(Node::time).toArray();
        errors = new double[times.length - 1][];
        double[] before = concavity(0);
        for (int cell = 0; cell < errors.length; cell++) {
            double[] after = concavity(cell + 1);
            double length = times[cell + 1] - times[cell];
            errors[cell] = Vectors.larger(before, after);
            Vectors.scale(length * length / 4, errors[cell]);
            before = after;
        }
    }

    /**
     * Samples the function at the nodes, of which each piece has its ends and at least one more, and halves each cell
     * whose error times its length exceeds the tolerance.
     */
    static Samples of(
            Function function,
            int width,
            List<Node> first,
            double tolerance,
            DoubleConsumer progress,
            Checkpoint checkpoint) {
        Samples samples = new Samples(first, evaluate(function, width, first, 0, share(progress, 0), checkpoint));
        for (int level = 1; level < MOST_LEVELS; level++) {
            Samples coarse = samples;
            int[] cells = IntStream.range(0, coarse.errors.length)
                    .filter(cell -> coarse.isTooCoarse(cell, tolerance))
                    .toArray();
            if (cells.length == 0) {
                break;
            }
            List<Node> middles = IntStream.of(cells)
                    .mapToObj(cell -> coarse.nodes.get(cell).halfwayTo(coarse.nodes.get(cell + 1)))
                    .toList();
            double[][] rows =
                    evaluate(function, width, middles, coarse.times.length, share(progress, level), checkpoint);
            samples = coarse.with(cells, middles, rows);
        }
        return samples;
    }

    /** Returns nodes that cut the pieces into about so many equal cells in all, and each into at least so many. */
    static List<Node> evenNodes(List<Piece> pieces, int cells, int leastInEach) {
        double span = pieces.get(pieces.size() - 1).end() - pieces.get(0).start();
        List<Node> nodes = new ArrayList<>();
        for (Piece piece : pieces) {
            nodes.add(new Node(piece, piece.start()));
            piece.cut(Math.min(span / cells, piece.length() / leastInEach))
                    .forEach(part -> nodes.add(new Node(piece, part.end())));
        }
        return nodes;
    }

    List<Node> nodes() {
        return nodes;
    }

    /** Returns the function at a node. The array must not be changed. */
    double[] value(int node) {
        return values[node];
    }

    /** Returns an estimate from above of the function at a time, or just after it at a break. */
    double[] fromAbove(double time) {
        int cell = cellAt(time);
        double length = times[cell + 1] - times[cell];
        double part = length > 0 ? (time - times[cell]) / length : 0;
        // The error of a line is 0 at its ends and a parabola in between.
        return Vectors.combination(
                new double[] {1 - part, part, 4 * part * (1 - part)},
                new double[][] {values[cell], values[cell + 1], errors[cell]});
    }

    /** Returns the integral of the first value of {@link #fromAbove}, from the first node to any time. */
    DoubleUnaryOperator integralFromAbove() {
        double[] before = new double[times.length];
        for (int cell = 0; cell < errors.length; cell++) {
            before[cell + 1] = before[cell] + integralWithin(cell, times[cell + 1]);
        }
        return time -> before[cellAt(time)] + integralWithin(cellAt(time), time);
    }

    private double integralWithin(int cell, double time) {
        double covered = time - times[cell];
        if (covered == 0) {
            return 0;
        }
        double part = covered / (times[cell + 1] - times[cell]);
        double line = (1 - part / 2) * values[cell][0] + part / 2 * values[cell + 1][0];
        return covered * (line + errors[cell][0] * part * (2 - 4 * part / 3));
    }

    private int cellAt(double time) {
        int found = Arrays.binarySearch(times, time);
        int cell = found >= 0 ? found : -found - 2;
        while (cell + 1 < times.length && times[cell + 1] <= time) {
            cell++;
        }
        return Math.max(0, Math.min(times.length - 2, cell));
    }

    /** Returns max(0, −f″) at a node. At the end of a piece it is |f″| of the next node, since f″ may change sign. */
    private double[] concavity(int node) {
        int middle = isInside(node) ? node : isInside(node + 1) ? node + 1 : node - 1;
        double[] concavity = new double[values[0].length];
        if (isInside(middle)) {
            double left = times[middle] - times[middle - 1];
            double right = times[middle + 1] - times[middle];
            for (int i = 0; i < concavity.length; i++) {
                double fall = (values[middle][i] - values[middle - 1][i]) / left
                        - (values[middle + 1][i] - values[middle][i]) / right;
                concavity[i] = 2 * (middle == node ? Math.max(0, fall) : Math.abs(fall)) / (left + right);
            }
        }
        return concavity;
    }

    private boolean isInside(int node) {
        return node > 0 && node + 1 < times.length && times[node - 1] < times[node] && times[node] < times[node + 1];
    }

    /** A cell far longer than its neighbour is halved too, because its second differences span too much. */
    private boolean isTooCoarse(int cell, double tolerance) {
        double length = times[cell + 1] - times[cell];
        boolean uneven = (isInside(cell) && length > 5 * (times[cell] - times[cell - 1]))
                || (isInside(cell + 1) && length > 5 * (times[cell + 2] - times[cell + 1]));
        return length > 64 * Math.ulp(times[cell + 1])
                && (uneven || length * Vectors.largest(errors[cell]) > tolerance);
    }

    private Samples with(int[] cells, List<Node> middles, double[][] rows) {
        List<Node> merged = new ArrayList<>();
        List<double[]> mergedValues = new ArrayList<>();
        for (int node = 0, next = 0; node < times.length; node++) {
            merged.add(nodes.get(node));
            mergedValues.add(values[node]);
            if (next < cells.length && cells[next] == node) {
                merged.add(middles.get(next));
                mergedValues.add(rows[next++]);
            }
        }
        return new Samples(merged, mergedValues.toArray(double[][]::new));
    }

    private static double[][] evaluate(
            Function function, int width, List<Node> nodes, int held, DoubleConsumer progress, Checkpoint checkpoint) {
        NotApplicableException.requireWithin(
                (held + nodes.size()) * (width + 100.0), MOST_NUMBERS, "numbers to follow the rates over time");
        double[][] rows = new double[nodes.size()][width];
        int runs = (rows.length + RUN - 1) / RUN;
        checkpoint.inRanges("samples", runs, 2 * Parallel.threads(), State.of(rows), (from, to) -> {
            Parallel.forEach(to - from, Double.MAX_VALUE, k -> {
                int start = (from + k) * RUN;
                List<double[]> found = function.along(nodes.subList(start, Math.min(rows.length, start + RUN)));
                for (int j = 0; j < found.size(); j++) {
                    System.arraycopy(found.get(j), 0, rows[start + j], 0, width);
                }
            });
            progress.accept(to / (double) runs);
        });
        return rows;
    }

    /** It is not known which level will be the last, so each stands for 80% of the progress that is left. */
    private static DoubleConsumer share(DoubleConsumer progress, int level) {
        return part -> progress.accept(1 - Math.pow(0.2, level) * (1 - 0.8 * part));
    }

    /** A time within a piece. At a break there are two nodes, one for each side. */
    record Node(Piece piece, double time) {
        /** Returns the time at which to ask the system for this side of a break. */
        double inside() {
            return piece.inside(time);
        }

        Node halfwayTo(Node next) {
            return new Node(piece, time + (next.time - time) / 2);
        }
    }

    /** The function that is sampled. */
    @FunctionalInterface
    interface Function {
        /** Returns the values at each of a few nodes in the order of time. */
        List<double[]> along(List<Node> nodes);
    }
}
