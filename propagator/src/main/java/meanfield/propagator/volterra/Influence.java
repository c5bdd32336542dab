package meanfield.propagator.volterra;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import meanfield.core.Parallel;

/**
 * How strongly each time acts on each later one: the integrand a(t, s) of α_L and α_R, at all pairs of nodes. With a
 * extended to be symmetric, α_L(t) + α_R(t) on any interval is the integral of a(t, ·) over it.
 */
final class Influence {
    /** The table then takes 144 MB. */
    static final int MOST_NODES = 6000;

    private final Mesh mesh;
    private final double[][] rows;

    /** Row i holds a(t_i, t_j) for j ≤ i. */
    Influence(Mesh mesh, double work, IntFunction<double[]> row) {
        this(mesh, new double[mesh.size()][]);
        Parallel.forEach(rows.length, work, i -> rows[i] = row.apply(i));
    }

    Influence(Mesh mesh, double[][] rows) {
        this.mesh = mesh;
        this.rows = rows;
    }

    /** Returns, at each node of the mesh, the integral of a(t, ·) by this rule. */
    double[] integrals(Mesh.Rule rule) {
        double[] weights = new double[rows.length];
        for (int k = 0; k < rule.nodes.length; k++) {
            weights[rule.nodes[k]] = rule.weight(k);
        }
        int first = rule.nodes[0];
        int last = rule.nodes[rule.nodes.length - 1];
        double[] sums = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            double sum = 0;
            for (int j = first; j <= Math.min(i, last); j++) {
                sum += weights[j] * rows[i][j];
            }
            sums[i] += sum;
            for (int j = 0; j < i && weights[i] > 0; j++) {
                sums[j] += weights[i] * rows[i][j];
            }
        }
        return sums;
    }

    /** Returns, for each node, the earliest node from which α_L + α_R stays within each node's limit up to it. */
    int[] earliestStarts(double[] limits) {
        int[] starts = new int[rows.length];
        double[] sums = new double[rows.length];
        int first = 0;
        for (int last = 1; last < rows.length; last++) {
            // Only sums within their limits are kept, so taking a step out of one loses no digits.
            int reach = last;
            while (reach > first && sums[last] + over(reach - 1, last) <= limits[last]) {
                sums[last] += over(--reach, last);
            }
            for (; first < reach || !admits(first, last, sums, limits); first++) {
                for (int i = first + 1; i < (first < reach ? last : last + 1); i++) {
                    sums[i] -= over(first, i);
                }
            }
            for (int i = first; i < last; i++) {
                sums[i] += over(last - 1, i);
            }
            starts[last] = first;
        }
        return starts;
    }

    private boolean admits(int first, int last, double[] sums, double[] limits) {
        return IntStream.range(first, last).allMatch(i -> sums[i] + over(last - 1, i) <= limits[i]);
    }

    /** Returns the integral of a(t_i, ·) over the step after a node. */
    private double over(int node, int i) {
        return 0.5 * (mesh.time(node + 1) - mesh.time(node)) * (at(i, node) + at(i, node + 1));
    }

    private double at(int i, int j) {
        return i >= j ? rows[i][j] : rows[j][i];
    }
}
