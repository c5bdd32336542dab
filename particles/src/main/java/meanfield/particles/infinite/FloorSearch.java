package meanfield.particles.infinite;

import java.util.Arrays;
import java.util.Comparator;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.function.GaussRule;
import meanfield.core.kernel.Vectors;

/**
 * Looks for a cheap {@link OverlapGauge}, with one neuron for each cell and one time for each step.
 *
 * <p>In each step r follows λ(D), and is then raised to a floor by a soft maximum, which keeps the slack positive. The
 * floor is a level for the step plus an offset for the cell. No r is raised so far that it would end above a cap, so the
 * cost is the cap plus the integral of the rate. Adam's method moves offsets, levels and cap.
 */
final class FloorSearch {
    private static final int ROUNDS = 150;
    private static final int STARTS = 8;
    private static final double STEP_SIZE = 0.06;
    private static final double MEAN_MEMORY = 0.8;
    private static final double SQUARE_MEMORY = 0.95;
    private static final double SOFTNESS = 0.05;

    /** No gauge of this kind costs less than the largest ∫λ(D), and the search ends once it is this near. */
    private static final double NEAR_ENOUGH = 1e-3;

    private static final double FAR = 0.3;

    private final double[] times;
    private final int steps;
    private final int count;

    /** The unknowns are the offsets by step and cell, the levels from here on, and the cap's excess over the highest. */
    private final int levels;

    private final int excess;

    /** By half step and cell: ∫λ(D) of the neuron in the middle of the cell. */
    private final double[][] growth;

    /** By cell: the largest ∫λ(D) at the end. */
    private final double[] peaks;

    private final double highest;
    private final Penalty[] penalties;

    FloorSearch(Flow flow, Cells cells, double[] times, Function<Snapshot, Penalty> penalty) {
        this.times = times;
        steps = times.length - 1;
        count = cells.count();
        levels = steps * count;
        excess = levels + steps;
        growth = new double[2 * steps + 1][count];
        peaks = new double[count];
        penalties = new Penalty[steps];
        double[] masses = cells.masses(GaussRule.ofAngle(0, 0, 1, 1));
        double[] halves = new double[growth.length];
        Arrays.setAll(halves, k -> (times[k / 2] + times[(k + 1) / 2]) / 2);
        flow.follow(cells.places(0, 0.5), times[0]).sample(halves, (k, state) -> {
            int first = state.length / 2;
            for (int cell = 0, at = first; cell < count; cell++, at += 2) {
                growth[k][cell] = state[at + 1];
                peaks[cell] = Math.max(state[at + 1], Math.max(state[at], state[at + 2]));
            }
            if (k % 2 == 1) {
                double[] all = Flow.neurons(state);
                double[] middles = new double[2 * count];
                Arrays.setAll(middles, i -> all[4 * (i / 2) + 2 + i % 2]);
                penalties[k / 2] = penalty.apply(new Snapshot(flow, halves[k], middles, masses));
            }
        });
        highest = Arrays.stream(peaks).max().orElseThrow();
    }

    /**
     * Returns the rises of the cheapest gauge that it met, by time and cell. It starts from the lowest levels, and if that
     * ends far above the largest ∫λ(D), again from the cheapest of a few higher ones.
     */
    double[][] run(DoubleConsumer progress, Checkpoint checkpoint) {
        Found best = descend(start(0), part -> progress.accept(part / 2), checkpoint);
        if (!(best.cost <= highest + FAR)) {
            double[] higher = IntStream.rangeClosed(1, STARTS)
                    .mapToObj(k -> start((double) k / STARTS))
                    .min(Comparator.comparingDouble(point -> cost(point, new double[point.length])))
                    .orElseThrow();
            Found other = descend(higher, part -> progress.accept((1 + part) / 2), checkpoint);
            best = other.cost < best.cost ? other : best;
        }
        return rises(best.point, new double[steps][count]);
    }

    private Found descend(double[] point, DoubleConsumer progress, Checkpoint checkpoint) {
        Found best = new Found(point.clone());
        double[] mean = new double[point.length];
        double[] square = new double[point.length];
        checkpoint.repeat("search", ROUNDS, best.and(State.of(point, mean, square)), (round, inside) -> {
            if (best.cost <= highest + NEAR_ENOUGH) {
                return;
            }
            double[] gradient = new double[point.length];
            double cost = cost(point, gradient);
            if (cost < best.cost) {
                best.cost = cost;
                System.arraycopy(point, 0, best.point, 0, point.length);
            }
            double size = STEP_SIZE
                    * Math.min(1, 1.5 * (ROUNDS - round) / ROUNDS)
                    * Math.sqrt(1 - StrictMath.pow(SQUARE_MEMORY, round + 1))
                    / (1 - StrictMath.pow(MEAN_MEMORY, round + 1));
            for (int i = 0; i < point.length; i++) {
                // The gradient of the cost's logarithm, since the cost may fall by orders of magnitude.
                double slope = gradient[i] / (1 + Math.abs(cost));
                mean[i] += (1 - MEAN_MEMORY) * (slope - mean[i]);
                square[i] += (1 - SQUARE_MEMORY) * (slope * slope - square[i]);
                point[i] -= size * mean[i] / (Math.sqrt(square[i]) + 1e-30);
            }
            point[excess] = Math.max(0, point[excess]);
            progress.accept((round + 1.0) / ROUNDS);
        });
        return best;
    }

    /**
     * Returns levels between two extremes. At a share of 0 they are a line from 0 to the largest ∫λ(D). At 1 they are the
     * integral of the largest λ(D), so that all neurons have the same r.
     */
    private double[] start(double share) {
        double[] point = new double[excess + 1];
        double fastest = 0;
        for (int k = 0; k < steps; k++) {
            double[] gains = growth[2 * k + 2].clone();
            Vectors.addScaled(-1, growth[2 * k], gains);
            fastest += Arrays.stream(gains).max().orElseThrow();
            point[levels + k] = (1 - share) * highest * (k + 1) / steps + share * fastest;
        }
        point[excess] = Math.max(0, point[excess - 1] - highest);
        return point;
    }

    /** Returns the rises, and writes the derivative of each in its floor, or −1 where the cap holds it. */
    private double[][] rises(double[] point, double[][] byFloor) {
        double[][] rises = new double[steps + 1][count];
        for (int k = 0; k < steps; k++) {
            for (int cell = 0; cell < count; cell++) {
                double lack = point[levels + k] + point[k * count + cell] - growth[2 * k + 2][cell] - rises[k][cell];
                double root = Math.sqrt(lack * lack + SOFTNESS * SOFTNESS);
                double gain = (lack + root) / 2;
                double cap = highest + point[excess] - peaks[cell];
                rises[k + 1][cell] = Math.min(rises[k][cell] + gain, cap);
                byFloor[k][cell] = rises[k][cell] + gain > cap ? -1 : gain / root;
            }
        }
        return rises;
    }

    /** Returns the cost, and adds its gradient by the chain rule from the last step back. */
    private double cost(double[] point, double[] gradient) {
        double[][] byFloor = new double[steps][count];
        double[][] rises = rises(point, byFloor);
        double[][] byR = new double[steps][count];
        double[][] bySlack = new double[steps][count];
        double[] costs = new double[steps];
        Parallel.forEach(steps, Double.MAX_VALUE, k -> {
            double length = times[k + 1] - times[k];
            double[] r = new double[count];
            double[] slack = new double[count];
            for (int cell = 0; cell < count; cell++) {
                r[cell] = growth[2 * k + 1][cell] + (rises[k][cell] + rises[k + 1][cell]) / 2;
                slack[cell] = (rises[k + 1][cell] - rises[k][cell]) / length;
            }
            costs[k] = length * penalties[k].smoothed(r, slack, byR[k], bySlack[k]);
        });
        double[] byRise = new double[count];
        gradient[excess] = 1;
        for (int k = steps - 1; k >= 0; k--) {
            double half = (times[k + 1] - times[k]) / 2;
            for (int cell = 0; cell < count; cell++) {
                double byLater = byRise[cell] + half * byR[k][cell] + bySlack[k][cell];
                byRise[cell] = half * byR[k][cell] - bySlack[k][cell];
                if (byFloor[k][cell] < 0) {
                    gradient[excess] += byLater;
                } else {
                    gradient[k * count + cell] = byLater * byFloor[k][cell];
                    gradient[levels + k] += byLater * byFloor[k][cell];
                    byRise[cell] += byLater * (1 - byFloor[k][cell]);
                }
            }
        }
        return highest + point[excess] + Vectors.sum(costs);
    }

    /** The cheapest point of a descent so far. */
    private static final class Found implements State {
        final double[] point;
        double cost = Double.POSITIVE_INFINITY;

        Found(double[] point) {
            this.point = point;
        }

        @Override
        public void transfer(Archive archive) {
            archive.fill(point);
            cost = archive.number(cost);
        }
    }
}
