package meanfield.particles.exact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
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
import meanfield.propagator.matrixfree.Accuracies;

/**
 * Solves the limit on finer and finer rules. First it splits the cells that the flow tears apart, which happens near an
 * unstable point. Then it raises the order in every cell, which tests all of the rule at once, and takes the change
 * from one order to the next as the error. It stops at the tolerance or when a fixed amount of work is spent. Work is
 * counted and not timed, so the result is the same on every machine.
 *
 * <p>A longer run affords fewer nodes. So if the first quarter of the output times has missed the tolerance, it is solved
 * again with as much work for itself, and so on.
 */
public final class Refinement {
    /** In the units of a plan's cost: ten to twenty seconds of one core. */
    private static final double MOST_WORK = 1e10;

    private static final int MOST_NODES = 400_000;
    private static final int SURVEY_ORDER = 8;
    private static final double SURVEY_TOLERANCE = 1e-6;
    private static final double LOOSEST_STEP = 1e-5;
    private static final int HIGHEST_ORDER = 64;
    private static final int WITNESSES = 48;

    /** A survey of more velocities than this is too long to split every rough cell. */
    private static final int LONG_SURVEY = 5000;

    /** A solve to an earlier time goes on for this share of its length, over which it fades into the later one. */
    private static final double FADE = 0.1;

    /** Sums over many nodes agree no better than this. */
    public static final double LEAST_ERROR = 1e-13;

    private final ReducedModel model;
    private final Chart chart;
    private final double start;
    private final double end;
    private final double mostWork;
    private final String stage;
    private final Progress progress;
    private final double tolerance;
    private final int dimension;

    /** The work of the solves before the latest. */
    private double earlierWork;

    private Effort latest = new Effort(0);

    /** The roughness of the worst cell, if the work did not suffice to split it, and else 0. */
    private double unresolved;

    /** By the time of each step, the largest difference up to it between the latest two solves. */
    private final TreeMap<Double, Double> gaps = new TreeMap<>();

    private Refinement(ReducedModel model, TimeGrid grid, double end, double mostWork, Progress progress) {
        this.model = model;
        this.end = end;
        this.mostWork = mostWork;
        this.progress = progress;
        chart = Chart.of(model.span());
        start = grid.start();
        stage = end == grid.end() ? "limit" : String.format(Locale.ROOT, "limit to t = %.3g", end);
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
        return solve(model, grid, stretched, MOST_WORK, progress);
    }

    /** Does the same with another allowance of work for each solve. */
    public static Solution solve(
            ReducedModel model, TimeGrid grid, boolean stretched, double mostWork, Progress progress) {
        return new Refinement(model, grid, grid.end(), mostWork, progress).solve(grid, grid.steps(), stretched);
    }

    /** Solves for the output times up to this index. */
    private Solution solve(TimeGrid grid, int last, boolean stretched) {
        Solution whole = raiseOrder(splitCells(stretched));
        double early = grid.times()[last / 4];
        double earlyError = gaps.ceilingEntry(early).getValue();
        // Where no cell is torn the error is the kernel's, and more nodes gain little.
        double allowed = unresolved > 0 ? Accuracies.ofSolves(tolerance) : Accuracies.ofNorms(tolerance);
        if (last < 4 || earlyError <= Math.max(tolerance, allowed)) {
            return whole;
        }
        double faded = early + FADE * (early - start);
        return whole.after(
                new Refinement(model, grid, faded, mostWork, progress).solve(grid, last / 4, false), early, faded);
    }

    private Mesh splitCells(boolean stretched) {
        ReducedModel.Plan plan = model.plan(Mesh.whole(model), SURVEY_ORDER);
        for (boolean first = true; ; first = false) {
            Nodes nodes = plan.mesh().nodes(SURVEY_ORDER);
            Roughness roughness = new Roughness(nodes, start, stretched);
            double[] reached = survey(plan, nodes, roughness);
            if (first && staysNearEquator(reached)) {
                // Rarer neurons than any node may have escaped, which no comparison of orders would show.
                ReducedModel.Plan tails = model.plan(Mesh.withTails(model), SURVEY_ORDER);
                if (affords(tails, 50)) {
                    plan = tails;
                    continue;
                }
            }
            Optional<ReducedModel.Plan> finer = roughness
                    .refine(plan.mesh(), tolerance, !stretched && latest.evaluations > LONG_SURVEY)
                    .map(mesh -> model.plan(mesh, SURVEY_ORDER))
                    // Shorter steps and two higher orders are still to come, and take about this much more.
                    .filter(next -> affords(next, 8) && next.mesh().size(higher(SURVEY_ORDER)) <= MOST_NODES);
            if (finer.isEmpty()) {
                roughness.requireWhole();
                unresolved = roughness.worst() > tolerance ? roughness.worst() : 0;
                return plan.mesh();
            }
            plan = finer.get();
        }
    }

    /** Shows the roughness each step of a quick solve, and returns the nodes at the end. */
    private double[] survey(ReducedModel.Plan plan, Nodes nodes, Roughness roughness) {
        Stepper stepper = start(plan, nodes, plan.interaction().apply(nodes), SURVEY_TOLERANCE);
        double[] reached = new double[nodes.start().length];
        State seen = roughness.and(latest);
        progress.checkpoint().once("survey", seen.and(State.of(reached)), inside -> {
            inside.repeatWhile("steps", seen.and(stepper), () -> stepper.time() < end, round -> {
                stepper.step(end);
                roughness.see(stepper.time(), chart.toNodes(stepper.state()));
            });
            System.arraycopy(chart.toNodes(stepper.state()), 0, reached, 0, reached.length);
        });
        return reached;
    }

    /** Returns whether all these nodes are still mostly orthogonal to the teacher. */
    private boolean staysNearEquator(double[] nodes) {
        return model.span().rest() > 0
                && IntStream.range(0, nodes.length / dimension)
                        .allMatch(node -> nodes[(node + 1) * dimension - 1] > Math.sqrt(0.5));
    }

    private Solution raiseOrder(Mesh mesh) {
        int first = affords(model.plan(mesh, higher(SURVEY_ORDER)), 4) ? SURVEY_ORDER : SURVEY_ORDER - 2;
        History coarser = record(model.plan(mesh, first), new ArrayList<>());
        // Beside a kink the error falls only like a power of the order, so the last two rules differ by less than it.
        History check = coarser;
        for (int order = higher(first); ; order = higher(order)) {
            List<double[]> witnesses = new ArrayList<>();
            History.Recorded finer = record(model.plan(mesh, order), witnesses);
            double error = compare(finer, coarser, witnesses);
            int next = higher(order);
            if (error <= tolerance
                    || next > HIGHEST_ORDER
                    || mesh.size(next) > MOST_NODES
                    || !affords(model.plan(mesh, next), 1)) {
                progress.report(stage, 1);
                return new Solution(
                        model, finer, error > tolerance ? Optional.of(check) : Optional.empty(), mesh, order, error);
            }
            check = model.isSmooth() ? finer : coarser;
            coarser = finer;
        }
    }

    /** Solves on one rule, and adds typical nodes to the list at the start and after each step. */
    private History.Recorded record(ReducedModel.Plan plan, List<double[]> witnesses) {
        Nodes nodes = plan.mesh().nodes(plan.order());
        Interaction interaction = plan.interaction().apply(nodes);
        // Steps far more accurate than a torn rule would only take work from its nodes.
        double stepTolerance = Math.max(tolerance / 20, Math.min(LOOSEST_STEP, unresolved / 1000));
        Stepper stepper = start(plan, nodes, interaction, stepTolerance);
        UnaryOperator<double[]> summarise = state -> {
            double[] neurons = chart.toNodes(state);
            double[] summary = interaction.summarise(neurons);
            summary = Arrays.copyOf(summary, summary.length + 1);
            summary[summary.length - 1] = model.meanCorrelation(neurons, nodes.masses());
            return summary;
        };
        int[] typical = nodes.typical(WITNESSES);
        DoubleConsumer watch = time -> witnesses.add(select(chart.toNodes(stepper.state()), typical));
        watch.accept(start);
        State beside = latest.and(archive -> archive.list(witnesses));
        return new History.Recorded(
                interaction, Trajectory.record(stepper, end, summarise, watch, beside, progress.checkpoint()));
    }

    /** Returns the largest difference in ∫F dρ, and in the potential and the velocity at typical neurons. */
    private double compare(History.Recorded finer, History coarser, List<double[]> witnesses) {
        double[] times = finer.summaries().stepTimes();
        double gap = 0;
        gaps.clear();
        for (int k = 0; k < times.length; k++) {
            Columns neurons = Columns.onSphere(witnesses.get(k), dimension, 0, witnesses.get(k).length / dimension);
            double[] differences = observe(finer, times[k], neurons);
            Vectors.addScaled(-1, observe(coarser, times[k], neurons), differences);
            gap = Math.max(gap, Vectors.largest(differences) / model.scale());
            gaps.put(times[k], gap);
        }
        return gap;
    }

    private static double[] observe(History solution, double time, Columns neurons) {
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
        double[] first = chart.toState(nodes.start());
        return stepper(first, first.length / nodes.count(), start, stepTolerance, (time, state, slope) -> {
            latest.evaluations++;
            progress.report(stage, Math.min(0.99, work() / mostWork));
            chart.move((neurons, velocities) -> interaction.move(model, neurons, velocities), state, slope);
        });
    }

    /** Returns whether the work that is left would pay for so many solves as long as the latest. */
    private boolean affords(ReducedModel.Plan plan, double solves) {
        return work() + solves * latest.evaluations * plan.cost() <= mostWork;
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
