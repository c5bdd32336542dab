package meanfield.propagator.volterra;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.volterra.Sampling.Node;

/** Burton's bound and Corollaries 4 and 5 for a linear system: one theorem under several factorisations of H. */
public final class Corollaries {
    private static final int MOST_NODES = 40_000;
    private static final double MOST_WORK = 1.5e10;

    /** A mesh is refined only while that takes well under a second. */
    private static final double MOST_REFINED_WORK = 3e8;

    private static final double FINEST = 1.0 / 16;
    private static final double TOLERANCE = 0.005;

    /** The most that ∫‖H − N G‖ may be for a correction of first order to cover it. */
    private static final double MOST_DROPPED = 1e-3;

    private final LinearSystem system;
    private final double start;
    private final double end;

    /** Sampling costs most and does not depend on the factorisation. By coarseness. */
    private final Map<Double, Sampling> samplings = new HashMap<>();

    /** Prepares for several factorisations of one system, which share their samples of it. */
    public Corollaries(LinearSystem system, double start, double end) {
        system.requireDefinedOn(start, end);
        this.system = system;
        this.start = start;
        this.end = end;
    }

    /** Evaluates one factorisation alone. */
    public static Verdict evaluate(Factorisation factorisation, LinearSystem system, double start, double end) {
        return new Corollaries(system, start, end).evaluate(factorisation);
    }

    /**
     * Returns the condition on the interval and the bound on ‖Ψ‖ over it, improved by cutting and multiplying.
     *
     * @throws NotApplicableException if the condition is infinite or the system is too large
     */
    public Verdict evaluate(Factorisation factorisation) {
        Pass pass = pass(factorisation, 1);
        for (double coarseness = 0.5; coarseness >= FINEST && pass.worthRefining; coarseness /= 2) {
            pass = pass(factorisation, coarseness);
        }
        return pass.verdict;
    }

    private Pass pass(Factorisation factorisation, double coarseness) {
        int mostNodes = factorisation.followsH() ? MOST_NODES : Influence.MOST_NODES;
        List<Node> nodes = samplings
                .computeIfAbsent(coarseness, unused -> new Sampling(system, start, end, coarseness))
                .nodes(mostNodes);
        requireLittleDropped(nodes);
        List<Stretch> stretches = Stretch.of(factorisation, nodes);
        double work = stretches.stream().mapToDouble(Stretch::work).sum();
        NotApplicableException.requireWithin(work, MOST_WORK, "operations for the condition");
        boolean burton = factorisation == Factorisation.BURTON;
        Conditions conditions = new Conditions(start);
        Estimate logBound = new Estimate(0, 0);
        for (Stretch stretch : stretches) {
            Influence influence = stretch.influence();
            double condition = conditions.add(
                    stretch.mesh,
                    influence,
                    node -> burton ? stretch.nodes.get(node).sample().h.value(stretch.size - 1) : 1);
            logBound = logBound.plus(
                    burton && condition > Condition.LIMIT
                            ? new Estimate(Double.POSITIVE_INFINITY, 0)
                            : new Cuts(stretch, influence).best());
        }
        Verdict verdict = new Verdict(
                conditions.joined(),
                Double.isFinite(logBound.value()) ? OptionalDouble.of(logBound.value()) : OptionalDouble.empty());
        boolean accurate = conditions.isAccurate() && logBound.isWithin(TOLERANCE, 1);
        double setUp = nodes.size()
                * (1e4 + 100 * Math.pow(system.size(), system.hFactor(start).isPresent() ? 1 : 3));
        return new Pass(verdict, !accurate && 4 * work + 2 * setUp <= MOST_REFINED_WORK && nodes.size() < 1500);
    }

    private static void requireLittleDropped(List<Node> nodes) {
        double[] dropped = Sampling.mesh(nodes)
                .fine()
                .running(node -> nodes.get(node).sample().h.dropped());
        if (dropped[nodes.size() - 1] > MOST_DROPPED) {
            throw new NotApplicableException("H has a part below 1e-12 of its norm, which cannot be told from"
                    + " rounding and yet matters over this interval; move that part into D");
        }
    }

    private record Pass(Verdict verdict, boolean worthRefining) {}
}
