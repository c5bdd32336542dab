package meanfield.particles.infinite;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.function.GaussRule;
import meanfield.core.function.Integral;
import meanfield.core.ode.Stepper;
import meanfield.core.ode.Trajectory;

/**
 * A gauge for every neuron of the limit: r = ∫λ(D) + a rise. The rise is the same for all the neurons that start in one
 * cell, and linear between the times. It starts at 0 and never falls.
 */
final class OverlapGauge {
    private static final GaussRule FINE = GaussRule.ofAngle(0, 0, 1, 3);
    private static final GaussRule COARSE = GaussRule.ofAngle(0, 0, 1, 2);

    /** The lower edge of a cell and the nodes of both rules, which alternate, as rising fractions of the cell. */
    private static final double[] FRACTIONS = {
        0, FINE.nodes()[2], COARSE.nodes()[1], FINE.nodes()[1], COARSE.nodes()[0], FINE.nodes()[0]
    };

    /** The error wanted in the integral of the rate, relative to 1 plus that integral. */
    private static final double TOLERANCE = 1e-3;

    /** Added to the supremum of r for the error of the steps, which is about a hundredth of this. */
    private static final double STEP_MARGIN = 1e-5;

    /** Tracers further apart than this say nothing of the neurons between them. */
    private static final double WIDEST_GAP = 0.25;

    private final Flow flow;
    private final Cells cells;
    private final double[] times;

    /** By time and cell. */
    private final double[][] rises;

    OverlapGauge(Flow flow, Cells cells, double[] times, double[][] rises) {
        this.flow = flow;
        this.cells = cells;
        this.times = times;
        this.rises = rises;
    }

    /**
     * Returns sup r + ∫rate from above, at each of these rising times from the gauge's first to its last. The rate is
     * taken on two rules over the overlaps, and their difference is added, as is the estimated error of the integral.
     *
     * @throws NumericalException if the cells do not resolve the flow, or e^r leaves the range of a double
     */
    double[] price(
            Function<Snapshot, Penalty> penalty, double[] outputs, DoubleConsumer progress, Checkpoint checkpoint) {
        Stepper stepper = flow.follow(cells.places(FRACTIONS), times[0]);
        double[] logs = new double[outputs.length];
        double[] integrals = new double[times.length - 1];
        double[][] masses = {cells.masses(FINE), cells.masses(COARSE)};
        double span = times[integrals.length] - times[0];
        checkpoint.inRanges(
                "price",
                integrals.length,
                2 * Parallel.threads(),
                State.of(logs, integrals).and(stepper),
                (from, to) -> {
                    Trajectory[] paths = new Trajectory[to - from];
                    Arrays.setAll(paths, k -> Trajectory.record(stepper, times[from + k + 1], time -> {}));
                    Parallel.forEach(paths.length, Double.MAX_VALUE, k -> {
                        int step = from + k;
                        Integral integral = Integral.of(
                                time -> rate(
                                        penalty,
                                        masses,
                                        step,
                                        Math.max(times[step], Math.min(time, times[step + 1])),
                                        paths[k],
                                        TOLERANCE / 10 / span),
                                times[step],
                                times[step + 1],
                                TOLERANCE,
                                1.0 / integrals.length);
                        integrals[step] = integral.valueTo(times[step + 1]) + integral.errorTo(times[step + 1]);
                        for (int i = firstAfter(outputs, step); i < firstAfter(outputs, step + 1); i++) {
                            double time = outputs[i];
                            logs[i] = extreme(1, paths[k].stateAt(time), riseAt(step, time))
                                    + integral.valueTo(time)
                                    + integral.errorTo(time);
                        }
                    });
                    progress.accept((double) to / integrals.length);
                });
        double[] totals = logs.clone();
        double before = 0;
        for (int step = 0; step < integrals.length; before += integrals[step++]) {
            for (int i = firstAfter(outputs, step); i < firstAfter(outputs, step + 1); i++) {
                totals[i] += before;
            }
        }
        return totals;
    }

    private int firstAfter(double[] outputs, int step) {
        return Math.abs(Arrays.binarySearch(outputs, times[step]) + 1);
    }

    private double rate(
            Function<Snapshot, Penalty> penalty,
            double[][] masses,
            int step,
            double time,
            Trajectory path,
            double accuracy) {
        double[] state = path.stateAt(time);
        double[] all = Flow.neurons(state);
        if (IntStream.range(0, all.length / 2 - 1).anyMatch(tracer -> Flow.gapAfter(all, tracer) > WIDEST_GAP)) {
            throw NumericalException.at(time, "the flow has torn a cell of the gauge apart");
        }
        double[] rise = riseAt(step, time);
        double range = extreme(1, state, rise) + extreme(-1, state, rise);
        double[] rates = new double[masses.length];
        for (int rule = 0; rule < rates.length; rule++) {
            int count = masses[rule].length;
            int order = count / cells.count();
            double[] neurons = new double[2 * count];
            double[] r = new double[count];
            double[] slack = new double[count];
            for (int node = 0; node < count; node++) {
                int cell = node / order;
                // A rule lists its nodes from the largest down.
                int tracer = (cell + 1) * FRACTIONS.length - 1 - rule - 2 * (node % order);
                System.arraycopy(all, 2 * tracer, neurons, 2 * node, 2);
                r[node] = state[state.length / 2 + tracer] + rise[cell];
                slack[node] = (rises[step + 1][cell] - rises[step][cell]) / (times[step + 1] - times[step]);
            }
            rates[rule] = penalty.apply(new Snapshot(flow, time, neurons, masses[rule]))
                    .fromAbove(r, slack, range, accuracy);
        }
        return rates[0] + Math.abs(rates[0] - rates[1]);
    }

    private double[] riseAt(int step, double time) {
        double part = (time - times[step]) / (times[step + 1] - times[step]);
        return IntStream.range(0, cells.count())
                .mapToDouble(cell -> rises[step][cell] + part * (rises[step + 1][cell] - rises[step][cell]))
                .toArray();
    }

    /**
     * Returns the supremum of sign · r over all overlaps, from above. Between two tracers h apart a function exceeds
     * its chord by at most h²/8 times its curvature. That is estimated within each cell, and doubled.
     */
    private double extreme(int sign, double[] state, double[] rise) {
        double extreme = Double.NEGATIVE_INFINITY;
        for (int cell = 0; cell < rise.length; cell++) {
            int first = state.length / 2 + cell * FRACTIONS.length;
            double top = sign * state[first];
            double curvature = 0;
            double slopeBefore = 0;
            double widest = 0;
            for (int i = 0; i < FRACTIONS.length; i++) {
                double next = i + 1 < FRACTIONS.length ? FRACTIONS[i + 1] : 1;
                double slope = (state[first + i + 1] - state[first + i]) / (next - FRACTIONS[i]);
                curvature =
                        i == 0 ? 0 : Math.max(curvature, 2 * Math.abs(slope - slopeBefore) / (next - FRACTIONS[i - 1]));
                slopeBefore = slope;
                widest = Math.max(widest, next - FRACTIONS[i]);
                top = Math.max(top, sign * state[first + i + 1]);
            }
            extreme = Math.max(extreme, top + sign * rise[cell] + curvature * widest * widest / 4);
        }
        return extreme + STEP_MARGIN;
    }
}
