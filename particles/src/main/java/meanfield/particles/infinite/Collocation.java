package meanfield.particles.infinite;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import meanfield.core.Memory;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.function.GaussRule;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;

/**
 * Many solutions at once of x′ = D x − G r in one block, where r = Gᵀ x + a forcing. With J the diagonal propagator of D
 * from the start of a step, Duhamel's formula gives
 *
 * <pre>
 * x(t) = J(t) (x(0) − ∫ J⁻¹ G r ds)
 * </pre>
 *
 * Collocation at Gauss's points makes that a small linear system for r, so a step takes two thin products with the
 * solutions. Its order is twice the number of points. The longest steps have as many as a cell has nodes, so a
 * comparison of two meshes tests the steps too.
 */
final class Collocation {
    /** A step is no longer than so many of the nodes' own steps, nor than so many times 1 / (‖D‖ + ‖H‖). */
    private static final int PATH_STEPS = 4;

    private static final double REACH = 6;

    private final HarmonicBlock block;
    private final boolean noisy;
    private final Map<Integer, Rule> rules = new HashMap<>();

    private final Matrix solutions;
    private double time;
    private double work;

    private Collocation(HarmonicBlock block, boolean noisy) {
        this.block = block;
        this.noisy = noisy;
        int count = noisy ? block.nodes() : block.size();
        Memory.require(3.0 * count * block.size() * Double.BYTES, "a block at infinite width");
        solutions = Matrix.from(count, block.size(), (k, i) -> !noisy && k == i ? 1 : 0);
        time = block.stepTimes()[0];
    }

    /** Starts a solution from 0 for the noise of each node. */
    static Collocation ofNoise(HarmonicBlock block) {
        return new Collocation(block, true);
    }

    /** Starts a solution from each unit vector with no forcing, so that together they are Ψᵀ. */
    static Collocation ofPsi(HarmonicBlock block) {
        return new Collocation(block, false);
    }

    /** Returns the solutions as rows. They change with each step. */
    Matrix solutions() {
        return solutions;
    }

    /** Returns roughly how many multiply-adds the steps have taken. */
    double work() {
        return work;
    }

    /** Steps to each of these rising times, and tells the observer its index. The checkpoint keeps what that has seen. */
    void sample(double[] times, IntConsumer observer, State seen, Checkpoint checkpoint) {
        double[] steps = block.stepTimes();
        State state = seen.and(State.of(solutions.data())).and(archive -> {
            time = archive.number(time);
            work = archive.number(work);
        });
        checkpoint.repeat("outputs", times.length, state, (k, round) -> {
            while (time < times[k]) {
                int next = Math.abs(Arrays.binarySearch(steps, time) + 1);
                double span = steps[Math.min(next + PATH_STEPS - 1, steps.length - 1)] - time;
                double longest = Math.min(span, REACH / block.pace(time));
                double parts = Math.ceil((times[k] - time) / longest - 0.1);
                double end = parts > 1 ? time + (times[k] - time) / parts : times[k];
                step(end, rule((end - time) / longest));
                round.offer();
            }
            observer.accept(k);
        });
    }

    /** Over this share of the longest step, p points err by about (2 share / p)^2p, so a short step needs fewer. */
    private Rule rule(double share) {
        double allowed = StrictMath.pow(2.0 / block.order(), block.order());
        int points = 2;
        while (points < block.order() && StrictMath.pow(2 * share / points, points) > allowed) {
            points++;
        }
        return rules.computeIfAbsent(points, Rule::new);
    }

    private void step(double end, Rule rule) {
        double length = end - time;
        int size = block.size();
        int rank = block.rank();
        int unknowns = rule.points.length * rank;
        double[][] rates = new double[rule.points.length][];
        Arrays.setAll(rates, k -> block.rates(time + length * rule.points[k]));
        // By point and eigenfunction: Gᵀ J, −Gᵀ J⁻¹ times the length, and Φ.
        double[] reading = new double[unknowns * size];
        double[] pushing = new double[unknowns * size];
        double[][] noise = new double[rule.points.length][];
        for (int k = 0; k < rule.points.length; k++) {
            HarmonicBlock.Features features = block.features(time + length * rule.points[k]);
            double[] j = j(length, rule.integrals[k], rates);
            for (int n = 0; n < rank; n++) {
                for (int i = 0, at = (k * rank + n) * size; i < size; i++) {
                    reading[at + i] = features.factor().get(i, n) * j[i];
                    pushing[at + i] = -length * features.factor().get(i, n) / j[i];
                }
            }
            noise[k] = features.noise().data();
        }
        Matrix readings = Matrix.wrap(unknowns, size, reading).transpose();
        Matrix unanswered = solutions.times(readings);
        if (noisy) {
            unanswered = unanswered.plus(
                    Matrix.wrap(unknowns, block.nodes(), Vectors.join(noise)).transpose());
        }
        Matrix echoes = Matrix.wrap(unknowns, size, pushing).times(readings);
        Matrix answer = solve(
                Matrix.from(unknowns, unknowns, (l, k) -> echoes.get(l, k) * rule.integrals[k / rank][l / rank]),
                Matrix.from(unknowns, unknowns, (l, k) -> l == k ? rule.weights[k / rank] : 0));
        move(
                unanswered.times(answer),
                Kernels.get().prepared(unknowns, size, Panel.of(pushing, 0, size)),
                j(length, rule.weights, rates));
        time = end;
        work += unknowns * (2.0 * solutions.rows() + unknowns + 200) * size;
    }

    /** Solves X = right + feedback · X. In most blocks H is so weak that a few substitutions do. */
    private static Matrix solve(Matrix feedback, Matrix right) {
        double strength = feedback.rowSumNorm();
        if (strength > 0.1) {
            return feedback.times(-1).plusIdentity(1).solve(right);
        }
        Matrix solution = right;
        for (double error = strength; error > 1e-13; error *= strength) {
            solution = right.plus(feedback.times(solution));
        }
        return solution;
    }

    /** Sets each solution to J (x + its weighted residuals times the pushes). */
    private void move(Matrix residuals, Panel pushes, double[] j) {
        int depth = residuals.columns();
        Parallel.forRanges(solutions.rows(), 8, (double) solutions.data().length * depth, (from, to) -> {
            Panel rows = Panel.of(solutions.data(), from * j.length, j.length);
            Panel left = Panel.of(residuals.data(), from * depth, depth);
            Kernels.get().multiply(to - from, j.length, depth, left, pushes, rows, true);
            Kernels.get().multiplyRows(to - from, j.length, rows, Panel.of(j, 0, 0), rows, false);
        });
    }

    private static double[] j(double length, double[] weights, double[][] rates) {
        double[] j = Vectors.combination(weights, rates);
        Vectors.scale(length, j);
        Kernels.get().exp(j, j.length);
        return j;
    }

    /** Gauss's rule on [0, 1]. */
    private static final class Rule {
        final double[] points;
        final double[] weights;

        /** By point: the weights of the integral from 0 up to it. */
        final double[][] integrals;

        Rule(int count) {
            GaussRule gauss = GaussRule.ofAngle(0, 0, 1, count);
            points = gauss.nodes();
            weights = gauss.weights();
            integrals = Vectors.split(Matrix.from(count, count, this::integral).data(), count);
        }

        /** Returns the integral from 0 to one point of the polynomial that is 1 at another and 0 at the rest. */
        private double integral(int end, int other) {
            double sum = 0;
            for (int m = 0; m < points.length; m++) {
                double term = points[end] * weights[m];
                for (int k = 0; k < points.length; k++) {
                    term *= k == other ? 1 : (points[end] * points[m] - points[k]) / (points[other] - points[k]);
                }
                sum += term;
            }
            return sum;
        }
    }
}
