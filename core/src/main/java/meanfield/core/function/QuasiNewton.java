package meanfield.core.function;

import java.util.ArrayList;
import java.util.List;
import meanfield.core.kernel.Vectors;

/** Minimises a smooth function of many variables by limited-memory BFGS, on top of the function's own preconditioner. */
public final class QuasiNewton {
    /** The preconditioner is fresh at every step, and a longer memory of stale curvature only gets in its way. */
    private static final int PAIRS = 3;

    private static final int MOST_BACKTRACKS = 25;

    /** The search ends when this many steps together gain less than is asked for. */
    private static final int WINDOW = 8;

    /** Nor is a step tried that promises less than this part of it. */
    private static final double NEGLIGIBLE = 1e-3;

    private final Objective objective;
    private final List<Pair> pairs = new ArrayList<>();
    private double[] point;
    private Evaluation here;
    private int evaluations = 1;

    /** A function to minimise. */
    @FunctionalInterface
    public interface Objective {
        Evaluation at(double[] point);
    }

    /** The function near one point. */
    public interface Evaluation {
        /** Returns the value, which is infinite or NaN outside the function's domain. */
        double value();

        double[] gradient();

        /** Multiplies the vector, in place, by a positive definite approximation of the inverse Hessian. */
        void precondition(double[] vector);
    }

    public QuasiNewton(Objective objective, double[] start) {
        this.objective = objective;
        point = start.clone();
        here = objective.at(point);
    }

    /** Returns the best point so far. */
    public double[] point() {
        return point.clone();
    }

    public int evaluations() {
        return evaluations;
    }

    /** Descends until the latest few steps gain less than {@code leastGain}, or the evaluations are used up. */
    public void descend(double leastGain, int mostEvaluations) {
        List<Double> values = new ArrayList<>(List.of(here.value()));
        double length = 1;
        while (evaluations < mostEvaluations && Double.isFinite(here.value())) {
            length = step(direction(), Math.min(1, 4 * length), NEGLIGIBLE * leastGain);
            if (length == 0) {
                return;
            }
            values.add(here.value());
            if (values.size() > WINDOW && values.get(values.size() - 1 - WINDOW) - here.value() < leastGain) {
                return;
            }
        }
    }

    /** The two-loop recursion. The result points uphill. */
    private double[] direction() {
        double[] direction = here.gradient().clone();
        double[] shares = new double[pairs.size()];
        for (int k = pairs.size() - 1; k >= 0; k--) {
            shares[k] = Vectors.dot(pairs.get(k).move, direction) / pairs.get(k).curvature;
            Vectors.addScaled(-shares[k], pairs.get(k).change, direction);
        }
        here.precondition(direction);
        if (!pairs.isEmpty()) {
            Pair latest = pairs.get(pairs.size() - 1);
            double[] predicted = latest.change.clone();
            here.precondition(predicted);
            Vectors.scale(latest.curvature / Vectors.dot(latest.change, predicted), direction);
        }
        for (int k = 0; k < pairs.size(); k++) {
            Pair pair = pairs.get(k);
            Vectors.addScaled(shares[k] - Vectors.dot(pair.change, direction) / pair.curvature, pair.move, direction);
        }
        return direction;
    }

    /** Backtracks to a sufficient decrease, and returns the length taken, or 0 if there is none. */
    private double step(double[] uphill, double firstLength, double negligible) {
        double slope = Vectors.dot(uphill, here.gradient());
        double least = Math.max(negligible, 1e-13 * Math.abs(here.value()));
        double length = firstLength;
        for (int attempt = 0; attempt < MOST_BACKTRACKS && length * slope > least; attempt++) {
            double[] next = point.clone();
            Vectors.addScaled(-length, uphill, next);
            Evaluation there = objective.at(next);
            evaluations++;
            double rise = there.value() - here.value();
            if (rise <= -1e-4 * length * slope) {
                Vectors.scale(-length, uphill);
                remember(uphill, there);
                point = next;
                here = there;
                return length;
            }
            double parabola = 0.5 * length * slope / (rise + length * slope);
            length *= parabola > 0.1 ? Math.min(0.5, parabola) : 0.1;
        }
        return 0;
    }

    private void remember(double[] move, Evaluation there) {
        double[] change = there.gradient().clone();
        Vectors.addScaled(-1, here.gradient(), change);
        Pair pair = new Pair(move, change);
        if (pair.curvature > 0) {
            pairs.add(pair);
            pairs.subList(0, Math.max(0, pairs.size() - PAIRS)).clear();
        }
    }

    private static final class Pair {
        final double[] move;
        final double[] change;
        final double curvature;

        Pair(double[] move, double[] change) {
            this.move = move;
            this.change = change;
            curvature = Vectors.dot(move, change);
        }
    }
}
