package meanfield.particles.infinite;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import meanfield.core.Progress;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.OperatorFamily;
import meanfield.core.linear.SubspaceSearch;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.matrixfree.Accuracies;

/** The norm of one block's Ψ. It is rarely above the supremum of ‖J‖, and it is cheap to show that it is not. */
final class PsiNorms {
    private PsiNorms() {}

    /** Returns at each output time the larger of log ‖Ψ‖ on the nodes and a floor. */
    static double[] atLeast(double[] floors, HarmonicBlock block, TimeGrid grid, Progress progress) {
        double[] logs = floors.clone();
        double[] times = grid.times();
        progress.checkpoint().once("norms", State.of(logs), inside -> {
            Collocation psi = Collocation.ofPsi(block);
            IntConsumer measure = k -> {
                logs[k] = k == 0 ? 0 : atLeast(floors[k], psi.solutions(), grid.tolerance());
                progress.report("norms", grid.fraction(times[k]));
            };
            psi.sample(times, measure, State.of(logs), inside);
        });
        return logs;
    }

    /** Returns the larger of the floor and log ‖Ψ‖. */
    static double atLeast(double floor, Matrix psi, double tolerance) {
        double[] diagonal = new double[psi.rows()];
        Arrays.setAll(diagonal, i -> Math.abs(psi.get(i, i)));
        if (isAtMost(StrictMath.exp(floor + Accuracies.ofSolves(tolerance)), psi, diagonal)) {
            return floor;
        }
        BlockDiagonal near = BlockDiagonal.wrap(diagonal.length, 1, diagonal).gram();
        OperatorFamily family = OperatorFamily.of(psi, near.emphasisOnTop());
        List<double[]> guesses = near.topEigenvectors(1, 1);
        return Math.max(
                floor,
                SubspaceSearch.topSingular(family, 1, guesses, Accuracies.ofNorms(tolerance), settled -> {})
                        .get(0)
                        .get(0)
                        .logValue());
    }

    /**
     * Tells whether ‖Ψ‖ ≤ γ follows from one pass over the entries. With S = γ − |diagonal| positive and E the rest of Ψ,
     * it does if S^(−1/2) E S^(−1/2) has a norm of at most 1, for which its Frobenius norm suffices.
     */
    private static boolean isAtMost(double ceiling, Matrix psi, double[] diagonal) {
        double[] weights =
                Arrays.stream(diagonal).map(each -> 1 / (ceiling - each)).toArray();
        double sum = 0;
        for (int i = 0; i < weights.length && sum <= 1; i++) {
            double[] row = psi.row(i);
            row[i] = 0;
            Vectors.multiply(row, row, row, row.length);
            sum += weights[i] > 0 ? weights[i] * Vectors.dot(row, weights) : Double.POSITIVE_INFINITY;
        }
        return sum <= 1;
    }
}
