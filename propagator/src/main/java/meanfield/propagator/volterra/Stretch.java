package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.volterra.Factors.Term;
import meanfield.propagator.volterra.Sampling.Node;

/** The Volterra equation of one factorisation, sampled over an interval in which G does not jump. */
final class Stretch {
    /** Factors are kept while they hold fewer numbers than this, and otherwise made again where they are needed. */
    private static final double MOST_KEPT = 3e7;

    private static final int MOST_SECTIONS = 16;

    /** An eigenvalue below this part of the largest is near rounding. */
    private static final double FAINT = 1e3 * Eigenbasis.ROUNDING;

    final Factorisation factorisation;
    final List<Node> nodes;
    final Mesh mesh;
    final int size;
    final int blockSize;

    /** Into how many parts {@link Cuts} may cut it. */
    final int sections;

    /** By node: ‖G‖, and the norm of what N G leaves out of H. */
    final double[] gNorms;

    final double[] dropped;

    private final Function<Sample, Factors> factorsAt;
    private final Map<Sample, Factors> kept = new HashMap<>();
    private double work;
    private boolean orthogonal;

    private Stretch(Factorisation factorisation, List<Node> all, int from, int to, double forSections) {
        nodes = all.subList(from, to);
        NotApplicableException.requireWithin(nodes.size(), Influence.MOST_NODES, "quadrature nodes to follow D and H");
        this.factorisation = factorisation;
        mesh = Sampling.mesh(nodes);
        size = nodes.get(0).sample().d.rows();
        blockSize = nodes.get(0).sample().d.blockSize();
        factorsAt = factorisation.on(nodes.stream().map(Node::sample).distinct().toList());
        gNorms = new double[nodes.size()];
        dropped = new double[nodes.size()];
        double perSection = 0;
        for (int node = 0; node < nodes.size(); node++) {
            Factors at = factors(node);
            if (5.0 * at.forcing().data().length * all.size() < MOST_KEPT) {
                kept.put(nodes.get(node).sample(), at);
            }
            gNorms[node] = at.gNorm();
            dropped[node] = at.dropped();
            orthogonal = !factorisation.followsH() && at.forcing().columns() == size;
            int rank = at.n().columns();
            perSection += Work.ofSweeps(size, blockSize, at.forcing().columns());
            for (Term term : at.parts()) {
                int rows = new Strip(term.left(), blockSize).keptRows();
                work += (node + 1)
                        * (term.blocks()
                                ? Work.ofBlockNorm(rows, blockSize)
                                : Work.ofPair(rows, term.left().columns(), rank));
            }
        }
        double affordable = Math.max(work, forSections * nodes.size() / all.size()) / perSection;
        sections = (int) Math.max(1, Math.min(affordable, Math.min(MOST_SECTIONS, mesh.coarse().nodes.length - 1)));
        work += sections * perSection;
    }

    /**
     * Cuts the nodes at each jump of G, which would put a delta function into G′.
     *
     * @param forSections the work that all sections may take, unless the table takes more
     */
    static List<Stretch> of(Factorisation factorisation, List<Node> nodes, double forSections) {
        List<Stretch> stretches = new ArrayList<>();
        int first = 0;
        for (int k = 1; k < nodes.size() && factorisation.followsH(); k++) {
            Node node = nodes.get(k);
            Sample before = nodes.get(k - 1).sample();
            if (node.step() == null) {
                if (node.sample().hDiffersFrom(before)) {
                    if (k - first > 1) {
                        stretches.add(new Stretch(factorisation, nodes, first, k, forSections));
                    }
                    first = k;
                }
            } else if (node.unresolved() || node.sample().h.rank() != before.h.rank()) {
                throw hasClearRank(nodes)
                        ? NotApplicableException.at(
                                before.time, "H changes its rank, or jumps unannounced, so the condition is infinite")
                        : NotApplicableException.outOfReach(
                                "H has eigenvalues that cannot be told from rounding, and the condition depends on them");
            }
        }
        stretches.add(new Stretch(factorisation, nodes, first, nodes.size(), forSections));
        return stretches;
    }

    /** An eigenvalue that passes through 0 is faint only briefly. In a spectrum with no gap, some always are. */
    private static boolean hasClearRank(List<Node> nodes) {
        int last = nodes.size() - 1;
        double[] faintTime = Sampling.mesh(nodes).fine().running(node -> {
            Eigenbasis h = nodes.get(node).sample().h;
            return h.value(Math.max(0, h.rank() - 1)) < FAINT * h.value(0) ? 1 : 0;
        });
        return faintTime[last] < 0.05 * (nodes.get(last).time() - nodes.get(0).time());
    }

    Factors factors(int node) {
        Factors known = kept.get(nodes.get(node).sample());
        return known != null ? known : factorsAt.apply(nodes.get(node).sample());
    }

    /** Returns the {@link Work} of the table of influences and the sweeps of the bound. */
    double work() {
        return work;
    }

    /** Returns the rank of H at the start. */
    int rank() {
        return nodes.get(0).sample().h.rank();
    }

    /** Returns whether G is square and orthogonal. */
    boolean isOrthogonal() {
        return orthogonal;
    }
}
