package meanfield.propagator.volterra;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.Parallel;
import meanfield.core.linear.BlockDiagonal;

/**
 * The theorem's bound between every two of some times that cut a stretch, and the least product of such bounds:
 *
 * <pre>
 * x(r)      = E(r,S) ‖G_S‖ + sup ∫_S^r E(r,q) ‖A_q X‖ dq,    A_q = (G D + G′)_q J_{q,S},    ‖X‖ = 1
 * ‖Ψ_{T,S}‖ ≤ ‖J_{T,S}‖ + ∫_S^T ‖J_{T,r} N_r‖ x(r) dr
 * </pre>
 *
 * E(r, ·) does not rise, so the supremum is at most ∫E dg for any g(q) ≥ sup ∫_S^q ‖A X‖ that does not fall.
 */
final class Cuts {
    private static final int MOST_SECTIONS = 16;

    /** Up to these sizes the top eigenvalue of ∫AᵀA/‖A‖ is computed, and past them bounded by row sums. */
    private static final int LARGEST_GRAM = 32;

    private static final int LARGEST_GRAM_FROM_START = 320;

    /** Integrals are raised by this factor too, lest the two rules agree by accident. */
    private static final double LOG_MARGIN = 1e-4;

    /** Whatever underflows is smaller than this. */
    private static final double LOST = 1e-290;

    private final Stretch stretch;
    private final List<Mesh.Rule> rules;
    private final int[] cuts;

    /** By rule, section and node: the part of α_L + α_R that comes from the section. */
    private final double[][][] influences;

    private final Sweep[] forward;
    private final Sweep[] backward;

    Cuts(Stretch stretch, Influence influence) {
        this.stretch = stretch;
        rules = List.of(stretch.mesh.fine(), stretch.mesh.coarse());
        int[] ends = stretch.mesh.coarse().nodes;
        int sections = Math.min(MOST_SECTIONS, ends.length - 1);
        cuts = IntStream.rangeClosed(0, sections)
                .map(k -> ends[k * (ends.length - 1) / sections])
                .toArray();
        influences = rules.stream()
                .map(rule -> IntStream.range(0, sections)
                        .mapToObj(k -> influence.integrals(rule.between(cuts[k], cuts[k + 1])))
                        .toArray(double[][]::new))
                .toArray(double[][][]::new);
        forward = new Sweep[sections];
        backward = new Sweep[sections];
        Parallel.forEach(sections, 1000.0 * stretch.size * stretch.nodes.size(), k -> {
            forward[k] = forwardFrom(k);
            backward[k] = backwardFrom(cuts[k + 1]);
        });
    }

    /** Returns the logarithm of the least product, and the part of it that is the estimated error. */
    Estimate best() {
        Estimate[] best = new Estimate[cuts.length];
        best[0] = new Estimate(0, 0);
        for (int to = 1; to < cuts.length; to++) {
            best[to] = new Estimate(Double.POSITIVE_INFINITY, 0);
            for (int from = 0; from < to; from++) {
                Estimate product = best[from].plus(Estimate.of(logBound(0, from, to), logBound(1, from, to)));
                best[to] = product.value() < best[to].value() ? product : best[to];
            }
        }
        return best[cuts.length - 1];
    }

    private double logBound(int level, int from, int to) {
        Mesh.Rule rule = rules.get(level).between(cuts[from], cuts[to]);
        Sweep ahead = forward[from];
        Sweep back = backward[to - 1];
        double[] logX = rule.logGrowth(
                stretch.factors.get(cuts[from]).gNorm(), node -> rate(level, from, to, node), ahead.values[level]);
        double logIntegral = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < logX.length; k++) {
            double reach = rule.weight(k) * back.values[0][rule.nodes[k]];
            logIntegral = reach == 0 ? logIntegral : Mesh.logSum(logIntegral, StrictMath.log(reach) + logX[k]);
        }
        double logJ = StrictMath.log(back.jNorms[cuts[from]]);
        double bound = Mesh.logSum(logJ, logIntegral + LOG_MARGIN);
        Factors last = stretch.factors.get(cuts[to]);
        if (!stretch.factorisation.followsH() && last.forcing().columns() == stretch.size) {
            // G is orthogonal, so x bounds Ψ itself. It is never below ‖J‖ but by the error of the rule.
            bound = Math.min(bound, Math.max(logJ, logX[logX.length - 1] + LOG_MARGIN));
        }
        return withRounding(bound, rule, ahead, back);
    }

    /** Adds, to first order, what J can make of the errors of its own steps and of the part of H counted as 0. */
    private double withRounding(double logBound, Mesh.Rule rule, Sweep ahead, Sweep back) {
        double mixing = stretch.blockSize == 1 ? 0 : Sampling.STEP_ERROR;
        double added = 0;
        double relative = 0;
        for (int k = 0; k < rule.nodes.length; k++) {
            int node = rule.nodes[k];
            double dropped = rule.weight(k) * stretch.factors.get(node).dropped();
            added += back.jNorms[node] * ((mixing + dropped) * ahead.jNorms[node] + LOST) + LOST * ahead.jNorms[node];
            relative += Sampling.STEP_ERROR + dropped;
        }
        return Mesh.logSum(logBound, StrictMath.log(added)) + relative;
    }

    /** Returns β/2 = (α_L + α_R − 2)₊ ‖B‖ / 2 between two cuts. Under Burton's condition it is 0. */
    private double rate(int level, int from, int to, int node) {
        double sum = 0;
        for (int section = from; section < to && stretch.factorisation != Factorisation.BURTON; section++) {
            sum += influences[level][section][node];
        }
        double norm = stretch.nodes.get(node).sample().h.value(0);
        return norm == 0 ? 0 : 0.5 * Math.max(0, (1 + LOG_MARGIN) * sum - 2) * norm;
    }

    /** Returns ‖J_{r,S}‖ and, for each rule, g(r). */
    private Sweep forwardFrom(int cut) {
        int count = stretch.nodes.size();
        Sweep sweep = new Sweep(count, rules.size());
        boolean exact = stretch.size <= (cut == 0 ? LARGEST_GRAM_FROM_START : LARGEST_GRAM);
        List<Supremum> suprema = IntStream.range(0, rules.size())
                .mapToObj(k -> new Supremum(stretch.mesh, stretch.size, exact, sweep.values[k]))
                .toList();
        Strip j = Strip.identity(stretch.size, stretch.blockSize);
        for (int node = cuts[cut]; node < count; node++) {
            BlockDiagonal step = stretch.nodes.get(node).step();
            if (step != null && node > cuts[cut]) {
                j.times(step, false);
            }
            sweep.jNorms[node] = j.blockNorm();
            Strip forcing = new Strip(stretch.factors.get(node).forcing(), stretch.blockSize).times(j.asBlocks(), true);
            double norm = forcing.norm();
            boolean atCut = Arrays.binarySearch(cuts, node) >= 0;
            suprema.get(0).add(node, forcing, norm, atCut);
            if (!stretch.nodes.get(node).middle()) {
                suprema.get(1).add(node, forcing, norm, atCut);
            }
        }
        return sweep;
    }

    /** Returns ‖J_{T,r}‖ and ‖J_{T,r} N_r‖. */
    private Sweep backwardFrom(int last) {
        Sweep sweep = new Sweep(last + 1, 1);
        Strip transposed = Strip.identity(stretch.size, stretch.blockSize);
        for (int node = last; node >= 0; node--) {
            sweep.jNorms[node] = transposed.blockNorm();
            sweep.values[0][node] = new Strip(stretch.factors.get(node).n(), stretch.blockSize)
                    .times(transposed.asBlocks(), true)
                    .norm();
            BlockDiagonal step = stretch.nodes.get(node).step();
            if (step != null) {
                transposed.times(step, true);
            }
        }
        return sweep;
    }

    private static final class Sweep {
        final double[] jNorms;
        final double[][] values;

        Sweep(int nodes, int series) {
            jNorms = new double[nodes];
            values = new double[series][nodes];
        }
    }
}
