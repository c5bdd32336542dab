package meanfield.particles.exact;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;
import meanfield.core.ode.Trajectory;
import meanfield.particles.pair.Potential;
import meanfield.propagator.TimeGrid;

/**
 * Solves the limit on finer and finer rules. First it splits the cells that the flow tears apart, which happens near an
 * unstable point. Then it raises the order in every cell, which tests all of the rule at once, and takes the change
 * from one order to the next as the error. It stops at the tolerance or when a fixed amount of work is spent. Work is
 * counted and not timed, so the result is the same on every machine.
 */
public final class Refinement {
    /** In the units of a plan's cost: about half a minute of one core. */
    private static final double MOST_WORK = 3e10;

    private static final int MOST_NODES = 400_000;
    private static final int SURVEY_ORDER = 8;
    private static final double SURVEY_TOLERANCE = 1e-6;
    private static final int HIGHEST_ORDER = 64;
    private static final int WITNESSES = 48;

    /** Sums over many nodes agree no better than this. */
    public static final double LEAST_ERROR = 1e-13;

    private final ReducedModel model;
    private final TimeGrid grid;
    private final Progress progress;
    private final double tolerance;
    private final int dimension;
    private double work;

    /** The number of velocities that the latest solve took. */
    private int evaluations;

    private Refinement(ReducedModel model, TimeGrid grid, Progress progress) {
        this.model = model;
        this.grid = grid;
        this.progress = progress;
        tolerance = Math.max(grid.tolerance(), LEAST_ERROR);
        dimension = model.span().reducedDimension();
    }

    /**
     * Returns the solution at the grid's tolerance, or the best that the work allowed.
     *
     * @param stretched whether the mesh must also resolve the square of the flow's derivative, which can be carried by a
     *     mass too small to matter to the field
     */
    public static Solution solve(ReducedModel model, TimeGrid grid, boolean stretched, Progress progress) {
        Refinement refinement = new Refinement(model, grid, progress);
        return refinement.raiseOrder(refinement.splitCells(stretched));
    }

    private Mesh splitCells(boolean stretched) {
        ReducedModel.Plan plan = model.plan(Mesh.whole(model.span()), SURVEY_ORDER);
        for (boolean first = true; ; first = false) {
            Nodes nodes = plan.mesh().nodes(SURVEY_ORDER);
            Roughness roughness = new Roughness(nodes, stretched);
            Stepper stepper = start(plan, nodes, plan.interaction().apply(nodes), SURVEY_TOLERANCE);
            while (stepper.time() < grid.end()) {
                stepper.step(grid.end());
                roughness.see(stepper.time(), stepper.state());
            }
            if (first && staysNearEquator(stepper.state())) {
                // Rarer neurons than any node may have escaped, which no comparison of orders would show.
                ReducedModel.Plan tails = model.plan(Mesh.withTails(model.span()), SURVEY_ORDER);
                if (affords(tails, 50)) {
                    plan = tails;
                    continue;
                }
            }
            Optional<ReducedModel.Plan> finer = roughness
                    .refine(plan.mesh(), tolerance)
                    .map(mesh -> model.plan(mesh, SURVEY_ORDER))
                    // Shorter steps and two higher orders are still to come, and take about this much more.
                    .filter(next -> affords(next, 8) && next.mesh().size(higher(SURVEY_ORDER)) <= MOST_NODES);
            if (finer.isEmpty()) {
                roughness.requireWhole();
                return plan.mesh();
            }
            plan = finer.get();
        }
    }

    /** Returns whether all these nodes are still mostly orthogonal to the teacher. */
    private boolean staysNearEquator(double[] nodes) {
        return model.span().rest() > 0
                && IntStream.range(0, nodes.length / dimension)
                        .allMatch(node -> nodes[(node + 1) * dimension - 1] > Math.sqrt(0.5));
    }

    private Solution raiseOrder(Mesh mesh) {
        int first = affords(model.plan(mesh, higher(SURVEY_ORDER)), 4) ? SURVEY_ORDER : SURVEY_ORDER - 2;
        Solution solution = record(model.plan(mesh, first), Optional.empty());
        for (int order = higher(first); order <= HIGHEST_ORDER && solution.error() > tolerance; order = higher(order)) {
            ReducedModel.Plan plan = model.plan(mesh, order);
            if (Double.isFinite(solution.error()) && !(affords(plan, 1) && mesh.size(order) <= MOST_NODES)) {
                break;
            }
            solution = record(plan, Optional.of(solution));
        }
        progress.report("limit", 1);
        return solution;
    }

    private Solution record(ReducedModel.Plan plan, Optional<Solution> coarser) {
        Nodes nodes = plan.mesh().nodes(plan.order());
        Interaction interaction = plan.interaction().apply(nodes);
        Stepper stepper = start(plan, nodes, interaction, tolerance / 20);
        UnaryOperator<double[]> summarise = state -> {
            Points points = ReducedModel.onSphere(state, nodes.count(), dimension);
            double[] summary = interaction.summarise(points);
            summary = Arrays.copyOf(summary, summary.length + 1);
            summary[summary.length - 1] = Vectors.dot(nodes.masses(), model.correlations(points));
            return summary;
        };
        int[] typical = nodes.typical(WITNESSES);
        Map<Double, Points> witnesses = new LinkedHashMap<>();
        DoubleConsumer watch = time -> witnesses.put(time, select(stepper.state(), typical));
        watch.accept(grid.start());
        Trajectory summaries = Trajectory.record(stepper, grid.end(), summarise, watch);
        Solution finer =
                new Solution(model, interaction, summaries, plan.mesh(), plan.order(), Double.POSITIVE_INFINITY);
        return coarser.map(other -> gap(finer, other, witnesses))
                .map(error -> new Solution(model, interaction, summaries, plan.mesh(), plan.order(), error))
                .orElse(finer);
    }

    /** Returns the largest difference in ∫F dρ, and in the potential and the velocity at typical neurons. */
    private double gap(Solution first, Solution second, Map<Double, Points> witnesses) {
        double gap = 0;
        for (Map.Entry<Double, Points> entry : witnesses.entrySet()) {
            double time = entry.getKey();
            double[] gaps = observe(first, time, entry.getValue());
            Vectors.addScaled(-1, observe(second, time, entry.getValue()), gaps);
            gap = Math.max(gap, Vectors.largest(gaps));
        }
        return gap / model.scale();
    }

    private static double[] observe(Solution solution, double time, Points neurons) {
        Interaction.Repulsion repulsion = solution.repulsion(time);
        return Stream.of(
                        new double[] {solution.correlation(time)},
                        repulsion.values(neurons),
                        ReducedModel.velocities(neurons, repulsion).data())
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    private Points select(double[] state, int[] nodes) {
        Matrix chosen = Matrix.from(nodes.length, dimension, (i, k) -> state[nodes[i] * dimension + k]);
        return ReducedModel.onSphere(chosen.data(), nodes.length, dimension);
    }

    private Stepper start(ReducedModel.Plan plan, Nodes nodes, Interaction interaction, double stepTolerance) {
        evaluations = 0;
        return stepper(nodes.start(), dimension, grid.start(), stepTolerance, (time, neurons) -> {
            evaluations++;
            work += plan.cost();
            progress.report("limit", Math.min(0.99, work / MOST_WORK));
            return model.potential(interaction.field(interaction.summarise(neurons)));
        });
    }

    /** Returns whether the work that is left would pay for so many solves as long as the latest. */
    private boolean affords(ReducedModel.Plan plan, double solves) {
        return work + solves * evaluations * plan.cost() <= MOST_WORK;
    }

    private static int higher(int order) {
        return order + (order + 3) / 4;
    }

    static Stepper stepper(
            double[] start,
            int dimension,
            double time,
            double tolerance,
            BiFunction<Double, Points, Potential> potential) {
        Field field = (at, state, slope) -> {
            Points neurons = ReducedModel.onSphere(state, state.length / dimension, dimension);
            ReducedModel.velocities(neurons, potential.apply(at, neurons)).copyTo(slope, 0);
        };
        return new Stepper(Method.DORMAND_PRINCE, field, time, start, new Accuracy(tolerance / 2, dimension, 1));
    }
}
