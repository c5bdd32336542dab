package meanfield.examples;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.SmallNorms;
import meanfield.propagator.Propagators;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;

/**
 * Two literal readings of the draft, both false, as conjectures for a search. They use the trapezoid rule, and leave a
 * margin of 2% on the condition and on the bound so that its error cannot make a counterexample.
 */
final class PrintedCorollaries {
    private static final double MARGIN = 1.02;
    private static final int MOST_NODES = 150;

    private final List<Node> nodes = new ArrayList<>();
    private final SmallNorms norms = new SmallNorms();
    private double condition;
    private double largestJ;

    /** H^(−½) D with a pseudo-inverse, H^½, and J from the node before. */
    private record Node(double weight, Matrix d, Matrix left, Matrix right, Matrix step) {}

    private PrintedCorollaries(LinearSystem system, double end) {
        for (Piece piece : Piece.between(system, 0, end)) {
            Matrix d = system.d(piece.middle()).toMatrix();
            Eigenbasis h = Eigenbasis.of(system, piece.middle());
            Matrix left =
                    h.basisTimes(value -> 1 / Math.sqrt(value)).transpose().times(d);
            int steps = 2 + (int) (5 * d.rowSumNorm() * piece.length());
            double length = piece.length() / steps;
            Matrix step = Propagators.of(system)
                    .j(piece.start() + length, piece.start())
                    .toMatrix();
            for (int k = 0; k <= steps; k++) {
                nodes.add(new Node(
                        k % steps == 0 ? length / 2 : length,
                        d,
                        left,
                        h.basisTimes(Math::sqrt),
                        k == 0 ? Matrix.identity(d.rows()) : step));
            }
        }
    }

    /** Corollary 4(1), with H^(−½) read as a pseudo-inverse: ‖Ψ‖ ≤ 1 + ∫‖D J‖ under (2.23). */
    static OptionalDouble fourWithPseudoInverse(LinearSystem system, double end) {
        return ifConditionHolds(system, end, sampled -> 1 + sampled.forcing(Matrix.identity(system.size())));
    }

    /** Corollary 5(1) for a constant H of any size: ‖Ψ‖ ≤ J_max (1 + T (1 + ∫‖Uᵀ D J‖)) under (2.37). */
    static OptionalDouble fiveForAnyNorm(LinearSystem system, double end) {
        Matrix h = system.h(0).toMatrix();
        if (!Piece.between(system, 0, end).stream()
                .allMatch(piece -> system.h(piece.middle()).toMatrix().equals(h))) {
            return OptionalDouble.empty();
        }
        Matrix projection = Eigenbasis.of(h).basis().transpose();
        return ifConditionHolds(
                system, end, sampled -> sampled.largestJ * (1 + end * (1 + sampled.forcing(projection))));
    }

    private static OptionalDouble ifConditionHolds(
            LinearSystem system, double end, Function<PrintedCorollaries, Double> bound) {
        var sampled = new PrintedCorollaries(system, end);
        if (sampled.nodes.size() > MOST_NODES) {
            return OptionalDouble.empty();
        }
        sampled.visitPairs();
        return MARGIN * sampled.condition <= 2
                ? OptionalDouble.of(Math.log(MARGIN * bound.apply(sampled)))
                : OptionalDouble.empty();
    }

    private void visitPairs() {
        double[] sums = new double[nodes.size()];
        for (int s = 0; s < sums.length && condition <= 2; s++) {
            Matrix j = Matrix.identity(nodes.get(s).d.rows());
            for (int t = s; t < sums.length; t++) {
                j = t == s ? j : nodes.get(t).step.times(j);
                double influence = norm(nodes.get(t).left.times(j).times(nodes.get(s).right));
                sums[t] += nodes.get(s).weight * influence;
                sums[s] += t == s ? 0 : nodes.get(t).weight * influence;
                largestJ = Math.max(largestJ, norm(j));
            }
            condition = Math.max(condition, sums[s]);
        }
    }

    /** Returns ∫‖G D J‖, which is at least the supremum that the draft has in its place. */
    private double forcing(Matrix g) {
        Matrix j = Matrix.identity(g.columns());
        double sum = 0;
        for (Node node : nodes) {
            j = node.step.times(j);
            sum += node.weight * norm(g.times(node.d).times(j));
        }
        return sum;
    }

    private double norm(Matrix matrix) {
        return norms.of(matrix.data(), 0, matrix.rows(), matrix.columns());
    }
}
