package meanfield.propagator.lyapunov;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import meanfield.core.Parallel;
import meanfield.core.function.QuasiNewton;
import meanfield.core.kernel.Vectors;
import meanfield.propagator.system.Piece;
import org.jspecify.annotations.Nullable;

/**
 * The cost of the gauges that are linear on given cells, by the trapezoid rule and with each maximum smoothed. The
 * variables are R at the end of each cell, one time after another.
 */
final class SmoothedCost {
    private static final int CELLS_PER_TASK = 8;

    private final List<Cell> cells = new ArrayList<>();
    private final int width;
    private final int size;
    private final double[] times;
    private final double work;

    /** Cuts each piece into so many equal cells. */
    SmoothedCost(Landscape landscape, List<Piece> pieces, int[] counts) {
        width = landscape.width();
        size = landscape.system().size();
        for (int p = 0; p < counts.length; p++) {
            Piece piece = pieces.get(p);
            double from = piece.start();
            Rate left = landscape.at(piece, from);
            for (int k = 1; k <= counts[p]; k++) {
                double to = k == counts[p] ? piece.end() : piece.start() + piece.length() * k / counts[p];
                if (to > from) {
                    Rate right = landscape.system().isPiecewiseConstant() ? left : landscape.at(piece, to);
                    cells.add(new Cell(to - from, to, left, right, new Resolvent.Hint(), new Resolvent.Hint()));
                    from = to;
                    left = right;
                }
            }
        }
        times = new double[cells.size() + 1];
        Arrays.setAll(times, k -> k == 0 ? pieces.get(0).start() : cells.get(k - 1).end);
        work = cells.stream().mapToDouble(cell -> 2 * cell.left.work()).sum();
    }

    /** Returns roughly how many multiply-adds one evaluation takes. */
    double work() {
        return work;
    }

    double[] variablesOf(Gauge gauge) {
        return Vectors.join(Arrays.stream(times).skip(1).mapToObj(gauge::at).toArray(double[][]::new));
    }

    Gauge gaugeOf(double[] variables) {
        double[][] values = new double[times.length][];
        Arrays.setAll(values, k -> row(variables, k));
        return new Gauge(times, values);
    }

    /** Returns the cost smoothed so that its minimiser is within about {@code gap} of the least unsmoothed cost. */
    QuasiNewton.Objective withGap(double gap) {
        return variables -> new Evaluation(variables, gap);
    }

    /** Returns the cost by the same rule, from above and within about half the gap. */
    double unsmoothed(double[] variables, double gap) {
        double[] values = new double[cells.size()];
        Parallel.forEach(values.length, work, k -> {
            Cell cell = cells.get(k);
            double barrier = barrier(cell, gap);
            double[] slope = slope(variables, k);
            values[k] = 0.5
                    * cell.length
                    * (cell.left.fromAbove(row(variables, k), slope, barrier, cell.leftHint)
                            + cell.right.fromAbove(row(variables, k + 1), slope, barrier, cell.rightHint));
        });
        return Arrays.stream(values).sum()
                + Arrays.stream(row(variables, values.length)).max().orElseThrow();
    }

    private double barrier(Cell cell, double gap) {
        return 0.5 * gap / size / cells.size() / cell.length;
    }

    private double[] slope(double[] variables, int cell) {
        double[] slope = row(variables, cell + 1);
        Vectors.addScaled(-1, row(variables, cell), slope);
        Vectors.scale(1 / cells.get(cell).length, slope);
        return slope;
    }

    private double[] row(double[] variables, int time) {
        return time == 0 ? new double[width] : Arrays.copyOfRange(variables, (time - 1) * width, time * width);
    }

    private record Cell(
            double length, double end, Rate left, Rate right, Resolvent.Hint leftHint, Resolvent.Hint rightHint) {}

    private final class Evaluation implements QuasiNewton.Evaluation {
        private final int length = cells.size() * width;
        private final double[] gradient = new double[length];
        private final double[] springs = new double[length];
        private final double[] ties = new double[length];
        private final double[] atEnd = new double[width];
        private final double value;
        private @Nullable Chains chains;

        Evaluation(double[] variables, double gap) {
            double[] values = new double[cells.size()];
            double[] atStarts = new double[length];
            double[] tiesAtStarts = new double[length];
            Parallel.forRanges(values.length, CELLS_PER_TASK, work, (from, to) -> {
                for (int k = from; k < to; k++) {
                    values[k] = addCell(variables, k, gap, atStarts, tiesAtStarts);
                }
            });
            Vectors.addScaled(1, atStarts, width, gradient, 0, length - width);
            Vectors.addScaled(1, tiesAtStarts, width, ties, 0, length - width);
            value = Arrays.stream(values).sum() + addEnd(row(variables, cells.size()), 0.5 * gap / width);
        }

        private double addCell(double[] variables, int k, double gap, double[] atStarts, double[] tiesAtStarts) {
            Cell cell = cells.get(k);
            double[] first = row(variables, k);
            double[] last = row(variables, k + 1);
            double[] slope = slope(variables, k);
            double barrier = barrier(cell, gap);
            Smoothed left = cell.left.smoothed(first, slope, barrier, cell.leftHint);
            Smoothed right = cell.right.smoothed(last, slope, barrier, cell.rightHint);
            double half = 0.5 * cell.length;
            double softest = 1e-3 * barrier * cell.length;
            for (int i = 0, at = k * width; i < width; i++, at++) {
                double pull = 0.5 * (left.bySlope()[i] + right.bySlope()[i]);
                atStarts[at] = half * left.byValue()[i] - pull;
                gradient[at] = half * right.byValue()[i] + pull;
                tiesAtStarts[at] = half * left.valueCurvature()[i];
                ties[at] = half * right.valueCurvature()[i];
                springs[at] = softest + Math.abs(left.slopeCurvature()[i] + right.slopeCurvature()[i]) * (0.25 / half);
            }
            return half * (left.value() + right.value());
        }

        private double addEnd(double[] last, double barrier) {
            Smoothed largest = new Woodbury(last).smoothed(barrier, new Resolvent.Hint());
            for (int i = 0; i < width; i++) {
                gradient[length - width + i] -= largest.bySlope()[i];
                atEnd[i] = Math.abs(largest.slopeCurvature()[i]);
            }
            return largest.value();
        }

        @Override
        public double value() {
            return value;
        }

        @Override
        public double[] gradient() {
            return gradient;
        }

        @Override
        public void precondition(double[] vector) {
            chains = chains == null ? new Chains(springs, ties, atEnd) : chains;
            chains.solve(vector);
        }
    }
}
