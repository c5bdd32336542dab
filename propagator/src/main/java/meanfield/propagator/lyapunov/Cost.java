package meanfield.propagator.lyapunov;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import meanfield.core.Checks;
import meanfield.core.NumericalException;
import meanfield.core.Parallel;
import meanfield.core.function.Integral;
import meanfield.propagator.system.Phase;
import meanfield.propagator.system.Piece;
import org.jspecify.annotations.Nullable;

/** The unsmoothed cost max_i r_i(T) + ∫rate of a gauge, from above. This, and not the search, makes the bound. */
final class Cost {
    /** Roughly how many rates a cell takes. */
    static final int SAMPLES_PER_CELL = 16;

    private static final double TOLERANCE = 1e-4;

    /** What the barrier of the eigenvalues adds over the whole interval. */
    private static final double SLACK = 1e-6;

    private static final int MOST_STEPS = 1024;
    private static final double CHEAP_WORK = 5e8;

    private final Landscape landscape;
    private final Gauge gauge;
    private final double barrier;
    private final double span;
    private final double tolerance;

    private Cost(Landscape landscape, Gauge gauge, double span, double tolerance) {
        this.tolerance = tolerance;
        this.landscape = landscape;
        this.gauge = gauge;
        this.span = span;
        barrier = SLACK / (landscape.system().size() * span);
    }

    /** Returns the cost from the gauge's first time to the end. */
    static double of(Landscape landscape, Gauge gauge, double end) {
        return of(landscape, gauge, end, TOLERANCE);
    }

    /** Does the same with fewer samples where D and H are constant, for a result up to about this much higher. */
    static double of(Landscape landscape, Gauge gauge, double end, double tolerance) {
        double[] times = gauge.times();
        double start = times[0];
        double last = times[times.length - 1];
        Checks.requireSize("each row of the gauge", gauge.width(), landscape.width());
        Checks.require(end > start, "end must be after the gauge's first time, " + start + ", not " + end);
        Cost cost = new Cost(landscape, gauge, last - start, tolerance);
        if (end <= last) {
            return cost.upTo(end);
        }
        double period = landscape.system().period().orElse(Double.NaN);
        double periods = Math.rint((last - start) / period);
        Checks.require(
                Math.abs(periods * period - (last - start)) <= 4 * Math.ulp(Math.abs(start) + Math.abs(last)),
                "the gauge ends at " + last + ", before " + end + ", and does not span whole periods of the system");
        Phase phase = Phase.of(end - start, periods * period);
        double rest = Math.min(last, start + phase.within());
        return phase.turns() * cost.upTo(last) + (rest > start ? cost.upTo(rest) : 0);
    }

    private double upTo(double end) {
        double[] times = gauge.times();
        List<Cell> cells = new ArrayList<>();
        int next = 1;
        for (Piece piece : Piece.between(landscape.system(), times[0], end)) {
            Rate constant = landscape.system().isPiecewiseConstant() ? landscape.at(piece, piece.start()) : null;
            for (double from = piece.start(); from < piece.end(); ) {
                double to = Math.min(piece.end(), times[next]);
                cells.add(new Cell(piece, constant, from, to));
                next += to == times[next] ? 1 : 0;
                from = to;
            }
        }
        double[] parts = new double[cells.size()];
        Parallel.forEach(parts.length, 1e5 * parts.length, k -> parts[k] = over(cells.get(k), parts.length));
        double cost = Arrays.stream(gauge.at(end)).max().orElseThrow()
                + DoubleStream.of(parts).sum();
        return Double.isNaN(cost) ? Double.POSITIVE_INFINITY : cost;
    }

    private double over(Cell cell, int cells) {
        double[] slope = gauge.slopeAt(cell.from);
        Rate constant = cell.constant;
        Resolvent.Hint hint = new Resolvent.Hint();
        if (constant != null) {
            int mostSteps = (int) Math.max(4, Math.min(MOST_STEPS, CHEAP_WORK / (constant.work() * cells)));
            return convexIntegral(time -> constant.fromAbove(gauge.at(time), slope, barrier, hint), cell, mostSteps);
        }
        double length = cell.to - cell.from;
        double noise = Math.max(
                landscape.at(cell.piece, cell.from).rounding(),
                landscape.at(cell.piece, cell.to).rounding());
        try {
            Integral integral = Integral.of(
                    time -> landscape.at(cell.piece, time).fromAbove(gauge.at(time), slope, barrier, hint),
                    cell.from,
                    cell.to,
                    TOLERANCE,
                    1.0 / cells + length * (1 / span + 10 * noise / TOLERANCE));
            return integral.valueTo(cell.to) + integral.errorTo(cell.to);
        } catch (NumericalException overflow) {
            return Double.POSITIVE_INFINITY;
        }
    }

    /** With D and H constant and R linear the rate is convex in time, so the trapezoid rule errs upward. */
    private double convexIntegral(DoubleUnaryOperator rate, Cell cell, int mostSteps) {
        double length = cell.to - cell.from;
        double mean = 0.5 * (rate.applyAsDouble(cell.from) + rate.applyAsDouble(cell.to));
        double gain = Double.POSITIVE_INFINITY;
        for (int steps = 1; steps < mostSteps && gain * span > tolerance; steps *= 2) {
            double middles = 0;
            for (int k = 0; k < steps; k++) {
                middles += rate.applyAsDouble(cell.from + length * (k + 0.5) / steps) / steps;
            }
            gain = 0.5 * (mean - middles);
            mean = 0.5 * (mean + middles);
        }
        return length * mean;
    }

    private record Cell(Piece piece, @Nullable Rate constant, double from, double to) {}
}
