package meanfield.propagator;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import meanfield.core.Checks;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.linear.LinearOperator;
import meanfield.core.ode.Stepper;
import meanfield.propagator.dense.DenseSolver;
import meanfield.propagator.matrixfree.BlockFlow;
import meanfield.propagator.matrixfree.MatrixFreePsi;
import meanfield.propagator.matrixfree.NormSweep;
import meanfield.propagator.matrixfree.VectorFlow;
import meanfield.propagator.system.LinearSystem;

/**
 * J and Ψ of one system. A system with stored matrices is solved by products of matrices, to the tolerance. Any other
 * is solved without forming Ψ, and its norms come from an iteration that is accurate to at least √tolerance, and
 * usually to about 100 times the tolerance.
 */
public final class Propagators {
    public static final int MOST_PAIR_STEPS = 2000;

    /** Up to this size, one solve for the whole of Ψ in each step beats an iteration from each time. */
    private static final int LARGEST_DENSE_FOR_PAIRS = 200;

    private static final String STAGE = "propagators";

    private final LinearSystem system;
    private final double tolerance;

    private Propagators(LinearSystem system, double tolerance) {
        TimeGrid.requireTolerance(tolerance);
        this.system = system;
        this.tolerance = tolerance;
    }

    public static Propagators of(LinearSystem system) {
        return of(system, TimeGrid.DEFAULT_TOLERANCE);
    }

    public static Propagators of(LinearSystem system, double tolerance) {
        return new Propagators(system, tolerance);
    }

    /** Returns J_{t,s}, for s ≤ t. */
    public LinearOperator j(double t, double s) {
        requireRising(s, t);
        return system.isStored()
                ? DenseSolver.ofJ(system, tolerance).between(s, t)
                : new BlockFlow(system, s, tolerance).sample(t).get(0).operator();
    }

    /** Returns Ψ_{t,s}, for s ≤ t. Unless the system is stored, each use of it solves the equation anew. */
    public LinearOperator psi(double t, double s) {
        requireRising(s, t);
        return system.isStored()
                ? DenseSolver.ofPsi(system, tolerance).between(s, t)
                : new MatrixFreePsi(system, s, t, tolerance);
    }

    /** Returns the norms from the first of these rising times to each, for far less than the cost of one at a time. */
    public Norms norms(double... times) {
        return norms(times, Progress.NONE);
    }

    public Norms norms(double[] times, Progress progress) {
        requireRising(times);
        Checkpoint checkpoint = progress.checkpoint();
        if (system.isStored()) {
            return new Norms(
                    DenseSolver.ofJ(system, tolerance).logNorms(times, 1, share(progress, 0, 0.5), checkpoint)[0],
                    DenseSolver.ofPsi(system, tolerance).logNorms(times, 1, share(progress, 0.5, 1), checkpoint)[0]);
        }
        NormSweep sweep =
                NormSweep.over(system.hints().compressed(), times, tolerance, true, share(progress, 0, 1), checkpoint);
        return new Norms(sweep.logJ(), sweep.logPsi());
    }

    /** Returns the norms between every two of these rising times. */
    public PairNorms pairNorms(double[] times, Progress progress) {
        requireRising(times);
        requireFewEnoughForPairs(times.length - 1);
        int count = times.length;
        Checkpoint checkpoint = progress.checkpoint();
        boolean dense = system.isStored() || system.size() <= LARGEST_DENSE_FOR_PAIRS;
        double[][] logPsi = dense
                ? DenseSolver.ofPsi(system, tolerance).logNorms(times, count, share(progress, 0, 0.5), checkpoint)
                : triangle(count);
        DoubleConsumer rest = share(progress, dense ? 0.5 : 0, 1);
        if (system.isStored()) {
            return new PairNorms(DenseSolver.ofJ(system, tolerance).logNorms(times, count, rest, checkpoint), logPsi);
        }
        double[][] logJ = triangle(count);
        checkpoint.repeat("pairs", count, State.of(logJ).and(State.of(logPsi)), (first, round) -> {
            double[] later = Arrays.copyOfRange(times, first, count);
            DoubleConsumer listener = part -> rest.accept(1 - Math.pow(1 - (first + part) / count, 2));
            NormSweep sweep = NormSweep.over(system.hints().compressed(), later, tolerance, !dense, listener, round);
            logJ[first] = sweep.logJ();
            logPsi[first] = dense ? logPsi[first] : sweep.logPsi();
        });
        return new PairNorms(logJ, logPsi);
    }

    /**
     * Shows the observer ∫Ψ_{t,s} forcing(s) ds, taken from the first of these rising times, at each of them. It solves
     * x′ = (D − H) x + forcing by explicit steps.
     *
     * @param scale a length of x below which the error is absolute and not relative
     */
    public void respondTo(DoubleFunction<double[]> forcing, double scale, double[] times, Stepper.Observer observer) {
        respondTo(forcing, scale, times, observer, State.NONE, Checkpoint.NONE);
    }

    /** Does the same with a checkpoint, which keeps what the observer has seen. */
    public void respondTo(
            DoubleFunction<double[]> forcing,
            double scale,
            double[] times,
            Stepper.Observer observer,
            State seen,
            Checkpoint checkpoint) {
        requireRising(times);
        VectorFlow flow = new VectorFlow(system, tolerance);
        flow.enter(checkpoint);
        flow.respond(forcing, scale, times, observer, seen);
    }

    /** Throws unless pairs can be had for this many steps. */
    public static void requireFewEnoughForPairs(int steps) {
        Checks.require(steps <= MOST_PAIR_STEPS, "pairs allows at most " + MOST_PAIR_STEPS + " steps, not " + steps);
    }

    private static double[][] triangle(int count) {
        double[][] rows = new double[count][];
        Arrays.setAll(rows, first -> new double[count - first]);
        return rows;
    }

    private static DoubleConsumer share(Progress progress, double from, double to) {
        return fraction -> progress.report(STAGE, from + fraction * (to - from));
    }

    private void requireRising(double... times) {
        Checks.requireAtLeast("the number of times", times.length, 1);
        Checks.requireFinite("a time", times);
        for (int k = 1; k < times.length; k++) {
            if (times[k] < times[k - 1]) {
                throw new IllegalArgumentException(
                        "a propagator runs forward, but here it would go from " + times[k - 1] + " to " + times[k]);
            }
        }
        system.requireDefinedOn(times[0], times[times.length - 1]);
    }
}
