package meanfield.propagator.lyapunov;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import meanfield.core.NumericalException;
import meanfield.core.Parallel;
import meanfield.core.function.Integral;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;

/** Integrates from above the rate of a gauge in a {@link Landscape}, cell by cell. */
final class RateQuadrature {
    /** Roughly how many rates a cell takes. */
    static final int SAMPLES_PER_CELL = 16;

    static final double TOLERANCE = 1e-4;

    /** What the barrier of the eigenvalues adds over the whole interval. */
    private static final double SLACK = 1e-6;

    private static final int MOST_STEPS = 1024;
    private static final double CHEAP_WORK = 5e8;

    private final Landscape landscape;
    private final Gauge gauge;
    private final double barrier;
    private final double span;
    private final double tolerance;

    private RateQuadrature(Landscape landscape, Gauge gauge, double span, double tolerance) {
        this.tolerance = tolerance;
        this.landscape = landscape;
        this.gauge = gauge;
        this.span = span;
        barrier = SLACK / (landscape.system().size() * span);
    }

    /**
     * Returns the gauge with its costs up to each of these times. A larger tolerance takes fewer samples,
     * for a result up to about that much higher.
     */
    static Gauged price(Landscape landscape, Gauge gauge, double tolerance, double... ends) {
        return Cost.of(
                landscape.system(),
                gauge,
                ends,
                interval -> new RateQuadrature(landscape, gauge, interval.length(), tolerance).upTo(interval.end()));
    }

    private DoubleUnaryOperator upTo(double end) {
        List<Piece> cells = gauge.smoothPieces(landscape.system(), end);
        double[] starts = cells.stream().mapToDouble(Piece::start).toArray();
        DoubleUnaryOperator[] parts = new DoubleUnaryOperator[cells.size()];
        LinearSystem system = landscape.system();
        List<Piece> pieces = Piece.between(system, starts[0], end);
        Rate[] constants = new Rate[parts.length];
        for (int k = 0, next = 0; k < parts.length && system.isPiecewiseConstant() && gauge.degree() == 1; k++) {
            boolean first = next < pieces.size() && pieces.get(next).start() == starts[k];
            constants[k] = first ? landscape.at(pieces.get(next++), starts[k]) : constants[k - 1];
        }
        Parallel.forEach(
                parts.length,
                1e5 * parts.length,
                k -> parts[k] = constants[k] == null
                        ? adaptive(cells.get(k), parts.length)
                        : convex(constants[k], cells.get(k), parts.length));
        double[] before = new double[parts.length];
        for (int k = 1; k < parts.length; k++) {
            before[k] = before[k - 1] + parts[k - 1].applyAsDouble(starts[k]);
        }
        return time -> {
            int cell = Math.max(0, Math.abs(Arrays.binarySearch(starts, time) + 1) - 1);
            return before[cell] + (time > starts[cell] ? parts[cell].applyAsDouble(time) : 0);
        };
    }

    private DoubleUnaryOperator adaptive(Piece cell, int cells) {
        Resolvent.Hint hint = new Resolvent.Hint();
        double noise = Math.max(
                landscape.at(cell, cell.start()).rounding(),
                landscape.at(cell, cell.end()).rounding());
        try {
            Integral integral = Integral.of(
                    time -> landscape
                            .at(cell, time)
                            .fromAbove(gauge.at(time), gauge.slopeAt(cell.inside(time)), barrier, hint),
                    cell.start(),
                    cell.end(),
                    Math.min(tolerance, 30 * TOLERANCE),
                    1.0 / cells + cell.length() * (1 / span + 10 * noise / TOLERANCE));
            return time -> integral.valueTo(time) + integral.errorTo(time);
        } catch (NumericalException overflow) {
            return time -> Double.POSITIVE_INFINITY;
        }
    }

    /** With D and H constant and R linear the rate is convex in time, so lines between its samples lie above it. */
    private DoubleUnaryOperator convex(Rate constant, Piece cell, int cells) {
        Resolvent.Hint hint = new Resolvent.Hint();
        double[] slope = gauge.slopeAt(cell.start());
        DoubleUnaryOperator rate = time -> constant.fromAbove(gauge.at(time), slope, barrier, hint);
        int mostSteps = (int) Math.max(4, Math.min(MOST_STEPS, CHEAP_WORK / (constant.work() * cells)));
        double[] samples = {rate.applyAsDouble(cell.start()), rate.applyAsDouble(cell.end())};
        double gain = Double.POSITIVE_INFINITY;
        for (int steps = 1; steps < mostSteps && gain * span > tolerance; steps *= 2) {
            double[] finer = new double[2 * steps + 1];
            for (int k = 0; k < finer.length; k++) {
                finer[k] = k % 2 == 0
                        ? samples[k / 2]
                        : rate.applyAsDouble(cell.start() + cell.length() * k / (2 * steps));
            }
            gain = trapezoids(samples, 1) - trapezoids(finer, 1);
            samples = finer;
        }
        double[] finest = samples;
        return time -> cell.length() * trapezoids(finest, (time - cell.start()) / cell.length());
    }

    /** Returns the integral from 0 to x of the lines through samples that are evenly spaced from 0 to 1. */
    private static double trapezoids(double[] samples, double x) {
        int steps = samples.length - 1;
        double sum = 0;
        for (int k = 0; k < steps && k < x * steps; k++) {
            double part = Math.min(1, x * steps - k);
            sum += part * ((1 - part / 2) * samples[k] + part / 2 * samples[k + 1]);
        }
        return sum / steps;
    }
}
