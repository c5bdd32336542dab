package meanfield.propagator.volterra;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import meanfield.core.Parallel;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;
import meanfield.propagator.volterra.Sampling.Node;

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

    /** By last and first section: log ‖J‖ across them. */
    private final double[][] logJs;

    /** Whether the unknowns are the whole system, and not the nodes of a {@link Continuum}. */
    private final boolean finite;

    Cuts(Stretch stretch, Influence influence, Optional<Continuum> continuum, DoubleConsumer progress) {
        this.stretch = stretch;
        rules = List.of(stretch.mesh.fine(), stretch.mesh.coarse());
        int[] ends = stretch.mesh.coarse().nodes;
        int sections = stretch.sections;
        cuts = IntStream.rangeClosed(0, sections)
                .map(k -> ends[k * (ends.length - 1) / sections])
                .toArray();
        influences = rules.stream()
                .map(rule -> IntStream.range(0, sections)
                        .mapToObj(k -> influence.integrals(rule.between(cuts[k], cuts[k + 1])))
                        .toArray(double[][]::new))
                .toArray(double[][][]::new);
        forward = forward(part -> progress.accept(part / 2));
        backward = backward(part -> progress.accept(0.5 + part / 2));
        finite = continuum.isEmpty();
        logJs = new double[sections][];
        for (int k = 0; k < sections; k++) {
            int[] starts = Arrays.copyOf(cuts, k + 1);
            double[] norms = backward[k].jNorms;
            double end = stretch.mesh.time(cuts[k + 1]);
            double[] logs = Arrays.stream(starts)
                    .mapToDouble(node -> StrictMath.log(norms[node]))
                    .toArray();
            double[] times = Arrays.stream(starts)
                    .mapToDouble(stretch.mesh::time)
                    .filter(time -> time < end)
                    .toArray();
            if (times.length > 0) {
                continuum.ifPresent(whole -> System.arraycopy(whole.logJ(times, end), 0, logs, 0, times.length));
            }
            logJs[k] = logs;
        }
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
        double[] logX =
                rule.logGrowth(stretch.gNorms[cuts[from]], node -> rate(level, from, to, node), ahead.values[level]);
        double logIntegral = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < logX.length; k++) {
            double reach = rule.weight(k) * back.values[0][rule.nodes[k]];
            logIntegral = reach == 0 ? logIntegral : Mesh.logSum(logIntegral, StrictMath.log(reach) + logX[k]);
        }
        double bound = Mesh.logSum(logJs[to - 1][from], logIntegral + LOG_MARGIN);
        if (finite && stretch.isOrthogonal()) {
            // Then x bounds Ψ itself.
            bound = Math.min(bound, logX[logX.length - 1] + LOG_MARGIN);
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
            double dropped = rule.weight(k) * stretch.dropped[node];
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

    /** Returns, from each cut S, ‖J_{r,S}‖ and, for each rule, g(r). */
    private Sweep[] forward(DoubleConsumer progress) {
        int count = stretch.nodes.size();
        Sweep[] sweeps = new Sweep[cuts.length - 1];
        Arrays.setAll(sweeps, k -> new Sweep(count, rules.size()));
        Strip[] js = identities();
        Supremum[][] suprema = new Supremum[sweeps.length][rules.size()];
        for (int k = 0; k < sweeps.length; k++) {
            boolean exact = stretch.size <= (k == 0 ? LARGEST_GRAM_FROM_START : LARGEST_GRAM);
            double[][] values = sweeps[k].values;
            Arrays.setAll(suprema[k], rule -> new Supremum(stretch.mesh, stretch.size, exact, values[rule]));
        }
        for (int index = 0; index < count; index++) {
            int node = index;
            progress.accept((double) node / count);
            Node at = stretch.nodes.get(node);
            BlockDiagonal step = at.step();
            Matrix forcing = stretch.factors(node).forcing();
            boolean atCut = Arrays.binarySearch(cuts, node) >= 0;
            Parallel.forEach(sweeps.length, workAt(forcing), k -> {
                if (node < cuts[k]) {
                    return;
                }
                if (step != null && node > cuts[k]) {
                    js[k].times(step, false);
                }
                sweeps[k].jNorms[node] = js[k].blockNorm();
                Strip carried = new Strip(forcing, stretch.blockSize).times(js[k].asBlocks(), true);
                double norm = carried.norm();
                for (int rule = 0; rule < (at.middle() ? 1 : 2); rule++) {
                    suprema[k][rule].add(node, carried, norm, atCut);
                }
            });
        }
        return sweeps;
    }

    /** Returns, to each cut T after the first, ‖J_{T,r}‖ and ‖J_{T,r} N_r‖. */
    private Sweep[] backward(DoubleConsumer progress) {
        Sweep[] sweeps = new Sweep[cuts.length - 1];
        Arrays.setAll(sweeps, k -> new Sweep(cuts[k + 1] + 1, 1));
        Strip[] transposed = identities();
        for (int index = stretch.nodes.size() - 1; index >= 0; index--) {
            int node = index;
            BlockDiagonal step = stretch.nodes.get(node).step();
            progress.accept(1 - (node + 1.0) / stretch.nodes.size());
            Matrix n = stretch.factors(node).n();
            Parallel.forEach(sweeps.length, workAt(n), k -> {
                if (node > cuts[k + 1]) {
                    return;
                }
                sweeps[k].jNorms[node] = transposed[k].blockNorm();
                sweeps[k].values[0][node] = new Strip(n, stretch.blockSize)
                        .times(transposed[k].asBlocks(), true)
                        .norm();
                if (step != null) {
                    transposed[k].times(step, true);
                }
            });
        }
        return sweeps;
    }

    private Strip[] identities() {
        Strip[] strips = new Strip[cuts.length - 1];
        Arrays.setAll(strips, k -> Strip.identity(stretch.size, stretch.blockSize));
        return strips;
    }

    private double workAt(Matrix factor) {
        return cuts.length * Work.ofSweeps(stretch.size, stretch.blockSize, factor.columns());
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
