package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import meanfield.core.linear.BlockDiagonal;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.volterra.Factors.Term;
import meanfield.propagator.volterra.Sampling.Node;

/** The Volterra equation of one factorisation, sampled over an interval in which G does not jump. */
final class Stretch {
    private static final double MOST_NUMBERS = 4e7;

    final Factorisation factorisation;
    final List<Node> nodes;
    final List<Factors> factors;
    final Mesh mesh;
    final int size;
    final int blockSize;

    private Stretch(Factorisation factorisation, List<Node> nodes) {
        this.factorisation = factorisation;
        this.nodes = nodes;
        mesh = Sampling.mesh(nodes);
        size = nodes.get(0).sample().d.rows();
        blockSize = nodes.get(0).sample().d.blockSize();
        List<Sample> samples = nodes.stream().map(Node::sample).distinct().toList();
        Function<Sample, Factors> factorsAt = factorisation.on(samples);
        double width = 1 + factorsAt.apply(samples.get(0)).forcing().columns();
        NotApplicableException.requireWithin(3 * width * size * samples.size(), MOST_NUMBERS, "numbers to hold G");
        NotApplicableException.requireWithin(nodes.size(), Influence.MOST_NODES, "quadrature nodes to follow D and H");
        Map<Sample, Factors> known = new HashMap<>();
        factors = nodes.stream()
                .map(node -> known.computeIfAbsent(node.sample(), factorsAt))
                .toList();
    }

    /** Cuts the nodes at each jump of G, which would put a delta function into G′. */
    static List<Stretch> of(Factorisation factorisation, List<Node> nodes) {
        List<Stretch> stretches = new ArrayList<>();
        int first = 0;
        for (int k = 1; k < nodes.size() && factorisation.followsH(); k++) {
            Node node = nodes.get(k);
            Sample before = nodes.get(k - 1).sample();
            if (node.step() == null) {
                if (node.sample().hDiffersFrom(before)) {
                    if (k - first > 1) {
                        stretches.add(new Stretch(factorisation, nodes.subList(first, k)));
                    }
                    first = k;
                }
            } else if (node.unresolved() || node.sample().h.rank() != before.h.rank()) {
                throw NotApplicableException.at(
                        before.time, "H changes its rank, or jumps unannounced, so the condition is infinite");
            }
        }
        stretches.add(new Stretch(factorisation, nodes.subList(first, nodes.size())));
        return stretches;
    }

    /** Returns roughly how many multiply-adds the table of influences and the sweeps of the bound take. */
    double work() {
        double work = 0;
        for (int i = 0; i < nodes.size(); i++) {
            Factors at = factors.get(i);
            double rank = at.n().columns();
            for (Term term : parts(at)) {
                double rows = new Strip(term.left(), blockSize).keptRows();
                double columns = term.left().columns();
                double side = term.blocks() ? blockSize : Math.min(columns, term.right() == null ? rows : rank);
                double norms = side <= 2 ? 0 : 8 * side * side * (term.blocks() ? rows : side);
                double products = rows * columns * (blockSize + (term.blocks() ? 1 : rank));
                work += rows == 0 ? 0 : (i + 1) * (40 + (products + norms) / Math.max(1, Math.min(6, side / 3)));
            }
            work += size * (rank + blockSize) * (rank + blockSize);
        }
        return work;
    }

    Influence influence() {
        return new Influence(mesh, work(), this::row);
    }

    /** Carries each left factor back in time through the steps of J. */
    private double[] row(int later) {
        double[] row = new double[later + 1];
        List<Term> parts = parts(factors.get(later));
        Sample sample = nodes.get(later).sample();
        for (int part = 0; part < parts.size(); part++) {
            boolean leak = part == parts.size() - 1;
            Strip carried = new Strip(parts.get(part).left(), blockSize);
            for (int j = later; j >= 0 && carried.keptRows() > 0 && !(leak && later == 0); j--) {
                Factors earlier = factors.get(j);
                double norm = (leak ? earlier.leak() : earlier.terms().get(part)).norm(carried);
                if (!leak) {
                    row[j] += norm;
                } else if (norm > 0
                        && norm > roundingOfLeak(sample, nodes.get(j).sample(), row[j])) {
                    throw FixedBasis.leakAt(mesh.time(later));
                }
                BlockDiagonal step = nodes.get(j).step();
                if (step != null) {
                    carried.times(step, true);
                }
            }
        }
        return row;
    }

    private static double roundingOfLeak(Sample later, Sample earlier, double influence) {
        double weakest = later.h.value(Math.max(0, later.h.rank() - 1));
        return Eigenbasis.ROUNDING * Math.sqrt(weakest) * influence
                + FixedBasis.ROUNDING * later.dNorm * Math.sqrt(earlier.h.value(0));
    }

    private static List<Term> parts(Factors factors) {
        List<Term> parts = new ArrayList<>(factors.terms());
        parts.add(factors.leak());
        return parts;
    }
}
