package meanfield.particles.assumptions;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.State;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.OperatorFamily;
import meanfield.core.linear.Singular;
import meanfield.core.linear.SubspaceSearch;
import meanfield.particles.Coupling;
import meanfield.particles.Model;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.matrixfree.Accuracies;
import meanfield.propagator.matrixfree.BlockFlow;
import meanfield.propagator.system.LinearSystem;

/**
 * Incoherence, or average stability: norms of J_{t,s} H_s, which carries to the time t the push that the neurons give
 * each other at s. They are taken from a few evenly spread starts s to every later output time t, and at s = t. A series
 * is the largest over those s, so it is an estimate from below of the supremum over all s.
 */
public final class Incoherence {
    public static final int MOST_PAIRS = 10_000_000;

    private final int outputs;
    private final List<Pair> pairs;

    private Incoherence(int outputs, List<Pair> pairs) {
        this.outputs = outputs;
        this.pairs = List.copyOf(pairs);
    }

    /**
     * Measures the norms.
     *
     * @param radius τ, the distance from its end within which a neuron counts for {@link #near}
     * @param starts how many output times serve as s; the number of the grid's steps, or more, takes them all
     */
    public static Incoherence of(Coupling run, double radius, int starts, Progress progress) {
        Checks.requirePositive("radius", radius);
        Checks.requireAtLeast("starts", starts, 1);
        int steps = run.grid().steps();
        int[] ends = ends(steps, starts);
        double total = countPairs(ends);
        Ending ending = new Ending(run);
        List<Pair> pairs = new ArrayList<>();
        double[] times = run.times();
        State found = archive -> archive.list(pairs, Pair::toRows, Pair::ofRows);
        progress.checkpoint().repeat("incoherence", steps + 1, found, (s, round) -> {
            Sweep sweep = new Sweep(run, times[s]);
            round.repeat("later", ends[s] - s + 1, found.and(sweep::transfer), (later, unused) -> {
                double[] distances = ending.distances(times[s + later]);
                pairs.add(sweep.advanceTo(times[s + later], i -> distances[i] <= radius, s, s + later));
                progress.report("incoherence", pairs.size() / total);
            });
        });
        return new Incoherence(steps + 1, pairs);
    }

    /** Throws now, and not after a long run, if the measure is past its limit or cannot fit in memory. */
    public static void requireRoom(Model model, int width, TimeGrid grid, int starts) {
        countPairs(ends(grid.steps(), starts));
        int leastBlock = Math.min(model.dimension() - 1, width);
        BlockColumns.requireRoom((double) width * leastBlock, leastBlock);
    }

    /** Returns the largest ‖J_{t,s} H_s‖ at each t. */
    public double[] jh() {
        return largest(Pair::jh);
    }

    /** Returns the largest ‖D_t J_{t,s} H_s‖ at each t. */
    public double[] djh() {
        return largest(Pair::djh);
    }

    /**
     * Returns at each t an estimate from below of the largest ‖1_B J_{t,s} H_s Δ‖₁ / ‖Δ‖₁, where B holds the neurons
     * within the radius of their end and ‖Δ‖₁ = mean_i ‖Δ_i‖. Equation (1.12) assumes it at most log(1/τ)/t.
     */
    public double[] near() {
        return largest(Pair::near);
    }

    /** Returns the norms for every pair of times at which they were taken. */
    public List<Pair> pairs() {
        return pairs;
    }

    /** Returns for each s the last t. */
    private static int[] ends(int steps, int starts) {
        long count = Math.min(starts, steps);
        int[] ends = IntStream.rangeClosed(0, steps).toArray();
        for (int k = 0; k < count; k++) {
            ends[(int) ((long) k * steps / count)] = steps;
        }
        return ends;
    }

    private static long countPairs(int[] ends) {
        long count =
                IntStream.range(0, ends.length).mapToLong(s -> ends[s] - s + 1L).sum();
        Checks.require(
                count <= MOST_PAIRS,
                "incoherence would take " + count + " pairs of times, and allows " + MOST_PAIRS
                        + "; use fewer starts or steps");
        return count;
    }

    private double[] largest(ToDoubleFunction<Pair> norm) {
        double[] largest = new double[outputs];
        pairs.forEach(pair -> largest[pair.later] = Math.max(largest[pair.later], norm.applyAsDouble(pair)));
        return largest;
    }

    /** The three norms between two output times, which are given by their indices. */
    public record Pair(int earlier, int later, double jh, double djh, double near) {
        private static Pair ofRows(double[][] rows) {
            return new Pair((int) rows[0][0], (int) rows[0][1], rows[1][0], rows[1][1], rows[1][2]);
        }

        private double[][] toRows() {
            return new double[][] {{earlier, later}, {jh, djh, near}};
        }
    }

    /** The norms from one start. Each search begins from the vector that the one before it found. */
    private static final class Sweep {
        private final LinearSystem system;
        private final double tolerance;
        private final BlockColumns h;
        private final BlockFlow j;
        private final List<double[]> guesses = new ArrayList<>();

        Sweep(Coupling run, double start) {
            system = run.linearisation().hints().compressed();
            tolerance = run.grid().tolerance();
            h = new BlockColumns(system.h(start), system.blockSize());
            j = new BlockFlow(system, start, Accuracies.ofSolves(tolerance) / 10);
        }

        Pair advanceTo(double time, IntPredicate isNear, int earlier, int later) {
            BlockFlow.Snapshot snapshot = j.sample(time).get(0);
            double scale = StrictMath.exp(snapshot.logScale());
            LinearOperator jh = new Product(snapshot.blocks(), h.operator());
            Singular plain = top(jh);
            Singular derivative = top(new Product(system.d(time), jh));
            guesses.clear();
            guesses.addAll(List.of(plain.right(), derivative.right()));
            double near = SumNorm.estimate(isNear, snapshot.blocks(), h, Accuracies.ofSolves(tolerance));
            return new Pair(earlier, later, scale * plain.value(), scale * derivative.value(), scale * near);
        }

        void transfer(Archive archive) {
            j.transfer(archive);
            archive.list(guesses);
        }

        private Singular top(LinearOperator operator) {
            return SubspaceSearch.topSingular(
                            OperatorFamily.of(operator), 1, guesses, Accuracies.ofNorms(tolerance), fraction -> {})
                    .get(0)
                    .get(0);
        }
    }
}
