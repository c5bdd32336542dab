package meanfield.propagator.volterra;

import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import org.jspecify.annotations.Nullable;

/**
 * A running bound g on sup ∫‖A X‖ over unit vectors X. By Cauchy–Schwarz it is at most (∫w · λmax(∫AᵀA / w))^½ with
 * w = ‖A‖, which can be √size below ∫‖A‖. That is taken at some nodes, and g grows by ∫‖A‖ in between.
 */
final class Supremum {
    private final Mesh mesh;
    private final int size;
    private final boolean exact;

    /** ∫AᵀA / w if exact, and otherwise bounds on its row sums. */
    private final double[] gram;

    private final double[] values;
    private @Nullable Strip latest;
    private double latestNorm;
    private int latestNode;
    private int latestCut;
    private double plain;

    /** Writes g into the values, by node. */
    Supremum(Mesh mesh, int size, boolean exact, double[] values) {
        this.mesh = mesh;
        this.size = size;
        this.exact = exact;
        this.values = values;
        gram = new double[exact ? size * size : size];
    }

    /** Takes in Aᵀ and its norm at the next node. */
    void add(int node, Strip transposed, double norm, boolean tighten) {
        if (latest == null) {
            latestCut = node;
        } else {
            double weight = 0.5 * (mesh.time(node) - mesh.time(latestNode));
            accumulate(latest, latestNorm, weight);
            accumulate(transposed, norm, weight);
            plain += weight * (latestNorm + norm);
            values[node] = values[latestNode] + weight * (latestNorm + norm);
        }
        if (tighten && plain > 0 && Double.isFinite(plain + Vectors.largest(gram))) {
            double top = exact ? Matrix.wrap(size, size, gram).topEigenvalue() : Vectors.largest(gram);
            double ceiling = Math.max(values[latestCut], Math.sqrt(plain) * Math.sqrt(top));
            for (int k = latestCut; k <= node; k++) {
                values[k] = Math.min(values[k], ceiling);
            }
            latestCut = node;
        }
        latest = transposed;
        latestNorm = norm;
        latestNode = node;
    }

    private void accumulate(Strip transposed, double norm, double weight) {
        if (norm > 0 && weight > 0 && exact) {
            transposed.addGram(weight, norm, gram, size);
        } else if (norm > 0 && weight > 0) {
            transposed.addGramRowSums(weight, norm, gram);
        }
    }
}
