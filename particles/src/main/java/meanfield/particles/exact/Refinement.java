package meanfield.particles.exact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;
import meanfield.core.ode.Trajectory;
import meanfield.propagator.TimeGrid;

/**
 * Solves the limit on finer and finer rules. First it splits the cells that the flow tears apart, which happens near an
 * unstable point. Then it raises the order in every cell, which tests all of the rule at once, and takes the change
 * from one order to the next as the error. It stops at the tolerance or when a fixed amount of work is spent. Work is
 * counted and not timed, so the result is the same on every machine.
 */
public final class Refinement {
    /** In the units of a plan's cost: ten to twenty seconds of one core. */
    private static final double MOST_WORK = 1e10;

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
    /** The work of the solves before the latest. */
    private double earlierWork;

    private Effort latest = new Effort(0);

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
        ReducedModel.Plan plan = model.plan(Mesh.whole(model), SURVEY_ORDER);
        for (boolean first = true; ; first = false) {
            Nodes nodes = plan.mesh().nodes(SURVEY_ORDER);
            Roughness roughness = new Roughness(nodes, stretched);
            double[] end = survey(plan, nodes, roughness);
            if (first && staysNearEquator(end)) {
                // Rarer neurons than any node may have escaped, which no comparison of orders would show.
                ReducedModel.Plan tails = model.plan(Mesh.withTails(model), SURVEY_ORDER);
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

    /** Shows the roughness each step of a quick solve, and returns the nodes at the end. */
    private double[] survey(ReducedModel.Plan plan, Nodes nodes, Roughness roughness) {
        Stepper stepper = start(plan, nodes, plan.interaction().apply(nodes), SURVEY_TOLERANCE);
        double[] end = new double[nodes.start().length];
        State seen = roughness.and(latest);
        progress.checkpoint().once("survey", seen.and(State.of(end)), inside -> {
            inside.repeatWhile("steps", seen.and(stepper), () -> stepper.time() < grid.end(), round -> {
                stepper.step(grid.end());
                roughness.see(stepper.time(), stepper.state());
            });
            System.arraycopy(stepper.state(), 0, end, 0, end.length);
        });
        return end;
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
            double[] summary = interaction.summarise(state);
            summary = Arrays.copyOf(summary, summary.length + 1);
            summary[summary.length - 1] = model.meanCorrelation(state, nodes.masses());
            return summary;
        };
        int[] typical = nodes.typical(WITNESSES);
        List<double[]> witnesses = new ArrayList<>();
        DoubleConsumer watch = time -> witnesses.add(select(stepper.state(), typical));
        watch.accept(grid.start());
        State beside = latest.and(archive -> archive.list(witnesses));
        Trajectory summaries = Trajectory.record(stepper, grid.end(), summarise, watch, beside, progress.checkpoint());
        Solution finer =
                new Solution(model, interaction, summaries, plan.mesh(), plan.order(), Double.POSITIVE_INFINITY);
        return coarser.map(other -> gap(finer, other, summaries.stepTimes(), witnesses))
                .map(error -> new Solution(model, interaction, summaries, plan.mesh(), plan.order(), error))
                .orElse(finer);
    }

    /** Returns the largest difference in ∫F dρ, and in the potential and the velocity at typical neurons. */
    private double gap(Solution first, Solution second, double[] times, List<double[]> witnesses) {
        double gap = 0;
        for (int k = 0; k < times.length; k++) {
            Columns neurons = Columns.onSphere(witnesses.get(k), dimension, 0, witnesses.get(k).length / dimension);
            double[] gaps = observe(first, times[k], neurons);
            Vectors.addScaled(-1, observe(second, times[k], neurons), gaps);
            gap = Math.max(gap, Vectors.largest(gaps));
        }
        return gap / model.scale();
    }

    private static double[] observe(Solution solution, double time, Columns neurons) {
        ReducedPotential repulsion = solution.repulsion(time);
        Columns velocities = repulsion.gradients(neurons);
        velocities.projectOff(neurons);
        return Stream.of(
                        new double[] {solution.correlation(time)},
                        repulsion.values(neurons),
                        velocities.toPoints().data())
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    private double[] select(double[] state, int[] nodes) {
        return Matrix.from(nodes.length, dimension, (i, k) -> state[nodes[i] * dimension + k])
                .data();
    }

    private Stepper start(ReducedModel.Plan plan, Nodes nodes, Interaction interaction, double stepTolerance) {
        earlierWork = work();
        latest = new Effort(plan.cost());
        return stepper(nodes.start(), dimension, grid.start(), stepTolerance, (time, state, slope) -> {
            latest.evaluations++;
            progress.report("limit", Math.min(0.99, work() / MOST_WORK));
            interaction.move(model, state, slope);
        });
    }

    /** Returns whether the work that is left would pay for so many solves as long as the latest. */
    private boolean affords(ReducedModel.Plan plan, double solves) {
        return work() + solves * latest.evaluations * plan.cost() <= MOST_WORK;
    }

    private double work() {
        return earlierWork + latest.evaluations * latest.cost;
    }

    private static int higher(int order) {
        return order + (order + 3) / 4;
    }

    static Stepper stepper(double[] start, int dimension, double time, double tolerance, Field field) {
        return new Stepper(Method.DORMAND_PRINCE, field, time, start, new Accuracy(tolerance / 2, dimension, 1));
    }

    /** The number of velocities that one solve has taken, and the cost of each. */
    private static final class Effort implements State {
        final double cost;
        int evaluations;

        Effort(double cost) {
            this.cost = cost;
        }

        @Override
        public void transfer(Archive archive) {
            evaluations = archive.count(evaluations);
        }
    }
}
