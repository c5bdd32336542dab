package meanfield.propagator.volterra;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.SemidefiniteForm;
import meanfield.propagator.volterra.Cells.Cell;
import meanfield.propagator.volterra.Sampling.Node;
import org.jspecify.annotations.Nullable;

/** Burton's bound and Corollaries 4 and 5 for a linear system: one theorem under several factorisations of H. */
public final class Corollaries {
    /** A mesh is refined only while that takes well under a second. */
    private static final double MOST_REFINED_WORK = 3e8;

    /** Less work is done again as fast as it is saved. */
    private static final double LEAST_SAVED_WORK = 1e8;

    /** About so many nodes are sampled, at a coarseness of 1, for each of the {@link Cells} of a lower bound. */
    private static final double NODES_PER_CELL = 5;

    /** A mesh that costs too much is made coarser, which adds more to the condition and the bound for its error. */
    private static final double COARSEST = 4;

    private static final double FINEST = 1.0 / 16;
    private static final double TOLERANCE = 0.005;

    /** The most that ∫‖H − N G‖ may be for a correction of first order to cover it. */
    private static final double MOST_DROPPED = 1e-3;

    private final LinearSystem system;
    private final Optional<Continuum> continuum;
    private final double start;
    private final double end;

    /** Sampling does not depend on the factorisation. By coarseness. */
    private final Map<Double, Sampling> samplings = new HashMap<>();

    private final Map<Factorisation, Verdict> verdicts = new EnumMap<>(Factorisation.class);
    private @Nullable List<Cell> cells;
    private @Nullable LowerConditions lowerConditions;

    /** Prepares for several factorisations of one system, which share their samples of it. */
    public Corollaries(LinearSystem system, double start, double end) {
        system.requireDefinedOn(start, end);
        this.system = SemidefiniteForm.LOW_RANK.of(system, start, end);
        continuum = system instanceof Continuum nodes ? Optional.of(nodes) : Optional.empty();
        this.start = start;
        this.end = end;
    }

    /** Evaluates one factorisation alone. */
    public static Verdict evaluate(Factorisation factorisation, LinearSystem system, double start, double end) {
        return new Corollaries(system, start, end).evaluate(factorisation);
    }

    public Verdict evaluate(Factorisation factorisation) {
        return evaluate(factorisation, part -> {}, Checkpoint.NONE);
    }

    /**
     * Returns the condition on the interval and the bound on ‖Ψ‖ over it, improved by cutting and multiplying.
     *
     * @param progress hears the fraction that is done
     * @throws NotApplicableException if the condition is infinite or the system is too large
     */
    public Verdict evaluate(Factorisation factorisation, DoubleConsumer progress, Checkpoint checkpoint) {
        if (!continuum.map(Continuum::hasFiniteRank).orElse(true)) {
            throw NotApplicableException.outOfReach("H has infinite rank, since the activation is no polynomial");
        }
        Optional<LinearSystem> fewer = continuum.flatMap(Continuum::onFewerNodes);
        if (fewer.isEmpty()) {
            return onOwnNodes(factorisation, progress, checkpoint);
        }
        Verdict own = Verdict.remembered(
                checkpoint, "nodes", inside -> onOwnNodes(factorisation, part -> progress.accept(part / 2), inside));
        try {
            return own.plusDistanceFrom(new Corollaries(fewer.get(), start, end)
                    .onOwnNodes(factorisation, part -> progress.accept(0.5 + part / 2), checkpoint));
        } catch (NotApplicableException refusal) {
            throw NotApplicableException.outOfReach("two quadrature rules disagree on whether it is finite");
        }
    }

    private Verdict onOwnNodes(Factorisation factorisation, DoubleConsumer progress, Checkpoint checkpoint) {
        sampling(1).glimpses().ifPresent(factorisation::requireFiniteAt);
        for (double coarseness = 1; ; coarseness *= 2) {
            try {
                return evaluate(factorisation, coarseness, progress, checkpoint);
            } catch (NotApplicableException refusal) {
                if (!refusal.isOutOfReach() || coarseness >= COARSEST) {
                    throw refusal;
                }
            }
        }
    }

    private Verdict evaluate(
            Factorisation factorisation, double coarseness, DoubleConsumer progress, Checkpoint checkpoint) {
        if (!system.isPiecewiseConstant() && !system.isStored()) {
            sampling(coarseness).requireRoomFor(NODES_PER_CELL * cells().size() / coarseness);
        }
        List<Node> nodes = sampling(coarseness).nodes(part -> progress.accept(0.2 * part));
        boolean invertible = nodes.stream().allMatch(node -> node.sample().h.rank() == system.size());
        Factorisation same = invertible ? factorisation.forInvertible() : factorisation;
        Verdict known = verdicts.get(same);
        if (known != null) {
            return known;
        }
        Pass pass = pass(same, nodes, part -> progress.accept(0.2 + 0.8 * part), checkpoint);
        for (double finer = coarseness / 2; finer >= FINEST && pass.worthRefining; finer /= 2) {
            pass = pass(same, sampling(finer).nodes(part -> {}), part -> {}, checkpoint);
        }
        verdicts.put(same, pass.verdict);
        return pass.verdict;
    }

    /** Returns a lower bound on the condition, for a system of any size. It forms no matrix. */
    public ConditionAtLeast atLeast(Factorisation factorisation, Progress progress) {
        if (lowerConditions == null) {
            lowerConditions = new LowerConditions(system, start, end, cells, progress);
        }
        return lowerConditions.of(factorisation, progress);
    }

    /**
     * Returns whether the rank of H is given, by its entries or by a factor. If not, eigenvalues below rounding count as 0,
     * and a condition that comes out infinite may only be very large.
     */
    public boolean knowsRank() {
        return system.isStored() || system.hFactor(start).isPresent();
    }

    private List<Cell> cells() {
        if (cells == null) {
            cells = Cells.of(system, start, end, part -> {}, Checkpoint.NONE);
        }
        return cells;
    }

    private Sampling sampling(double coarseness) {
        return samplings.computeIfAbsent(coarseness, unused -> new Sampling(system, start, end, coarseness));
    }

    private Pass pass(Factorisation factorisation, List<Node> nodes, DoubleConsumer progress, Checkpoint checkpoint) {
        requireLittleDropped(nodes);
        List<Stretch> stretches = Stretch.of(factorisation, nodes, Work.limit(system) / 5);
        double work = stretches.stream().mapToDouble(Stretch::work).sum();
        NotApplicableException.requireWithin(work, Work.limit(system), "operations for the condition");
        boolean burton = factorisation == Factorisation.BURTON;
        Conditions conditions = new Conditions(start);
        Estimate logBound = new Estimate(0, 0);
        double done = 0;
        for (Stretch stretch : stretches) {
            double before = done;
            DoubleConsumer own = part -> progress.accept((before + part * stretch.work()) / work);
            Influence influence = InfluenceTable.of(
                    stretch,
                    stretch.work() < LEAST_SAVED_WORK ? Checkpoint.NONE : checkpoint,
                    part -> own.accept(part / 2));
            done += stretch.work();
            double condition = conditions.add(
                    stretch.mesh,
                    influence,
                    node -> burton ? stretch.nodes.get(node).sample().h.value(stretch.size - 1) : 1);
            logBound = logBound.plus(
                    burton && condition > Condition.LIMIT
                            ? new Estimate(Double.POSITIVE_INFINITY, 0)
                            : new Cuts(stretch, influence, continuum, part -> own.accept(0.5 + part / 2)).best());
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
            throw NotApplicableException.outOfReach("H has a part below 1e-12 of its norm, which cannot be told from"
                    + " rounding and yet matters over this interval; move that part into D");
        }
    }

    private record Pass(Verdict verdict, boolean worthRefining) {}
}
