package meanfield.particles.assumptions;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.Coupling;
import meanfield.particles.Linearisation;
import meanfield.propagator.TimeGrid;

/**
 * Local strong convexity: whether D_t(i) ≤ −C √L(ρ_t) for the coupled neurons that are within a radius τ of where they
 * end. Their place at the end of the run stands in for their limit, so run until they have settled.
 */
public final class Convexity {
    /** A loss below this share of the largest is rounding. */
    private static final double LEAST_LOSS = 1e-15;

    private final double radius;
    private final double[] loss;
    private final double[][] topEigenvalues;
    private final double[][] distances;

    private Convexity(double radius, double[] loss, double[][] topEigenvalues, double[][] distances) {
        this.radius = radius;
        this.loss = loss;
        this.topEigenvalues = topEigenvalues;
        this.distances = distances;
    }

    public static Convexity of(Coupling run, double radius, Progress progress) {
        Checks.requirePositive("radius", radius);
        double[] times = run.times();
        int width = run.neurons().rows();
        requireRoom(width, run.grid());
        Linearisation system = run.linearisation();
        Ending ending = new Ending(run);
        double[][] top = new double[times.length][width];
        double[][] distances = new double[times.length][width];
        progress.checkpoint().repeat("convexity", times.length, State.of(top).and(State.of(distances)), (k, round) -> {
            double time = times[k];
            double[] now = top[k];
            Parallel.forEach(system.drift().chunks(), Double.MAX_VALUE, chunk -> {
                var blocks = system.drift().at(time, chunk).cores();
                for (int i = 0; i < blocks.count(); i++) {
                    now[chunk * system.drift().blocksPerChunk() + i] =
                            blocks.block(i).topEigenvalue();
                }
            });
            distances[k] = ending.distances(time);
            progress.report("convexity", run.grid().fraction(time));
        });
        return new Convexity(radius, run.meanFieldLoss(), top, distances);
    }

    /** Throws now, and not after a long run, if the measure would not fit in memory. */
    public static void requireRoom(int width, TimeGrid grid) {
        Memory.require(
                10.0 * Double.BYTES * width * (grid.steps() + 1), "the convexity of every neuron at every output time");
    }

    /** Returns the top eigenvalue of D_t(i), with a row for each output time and a column for each neuron. */
    public Matrix topEigenvalues() {
        return Matrix.of(topEigenvalues);
    }

    /** Returns each neuron's distance from where it ends, laid out as {@link #topEigenvalues} is. */
    public Matrix distances() {
        return Matrix.of(distances);
    }

    public double[] largestTopEigenvalue() {
        return overTime(topEigenvalues, values -> values.max().orElseThrow());
    }

    public double[] meanTopEigenvalue() {
        return overTime(topEigenvalues, values -> values.average().orElseThrow());
    }

    public double[] meanDistance() {
        return overTime(distances, values -> values.average().orElseThrow());
    }

    /** Returns the share of the neurons that are within the radius of their end. */
    public double[] nearShare() {
        return overTime(
                distances,
                values -> values.map(each -> each <= radius ? 1 : 0).average().orElseThrow());
    }

    /**
     * Returns the largest C with D_t(i) ≤ −C √L(ρ_t) for every neuron within the radius; the assumption holds where it
     * is positive. At a time when no neuron is that near, it is the C of the nearest.
     */
    public double[] constant() {
        double leastLoss = LEAST_LOSS * Vectors.largest(loss) + Double.MIN_NORMAL;
        double[] constants = new double[loss.length];
        for (int k = 0; k < constants.length; k++) {
            double[] top = topEigenvalues[k];
            double[] away = distances[k];
            double reach = Math.max(radius, Arrays.stream(away).min().orElseThrow());
            double worst = IntStream.range(0, top.length)
                    .filter(i -> away[i] <= reach)
                    .mapToDouble(i -> top[i])
                    .max()
                    .orElseThrow();
            constants[k] = -worst / Math.sqrt(Math.max(loss[k], leastLoss));
        }
        return constants;
    }

    private static double[] overTime(double[][] values, ToDoubleFunction<DoubleStream> summary) {
        return Arrays.stream(values).map(Arrays::stream).mapToDouble(summary).toArray();
    }
}
