package meanfield.particles;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.function.Chebyshev;
import meanfield.core.kernel.Polynomial;
import meanfield.core.kernel.Vectors;
import meanfield.core.ode.Trajectory;
import meanfield.particles.activation.Activation;
import meanfield.particles.exact.Nodes;
import meanfield.particles.exact.Refinement;
import meanfield.particles.exact.Solution;
import meanfield.particles.infinite.BlockAnalysis;
import meanfield.particles.infinite.Flow;
import meanfield.particles.infinite.Fluctuations;
import meanfield.particles.infinite.HarmonicBlock;
import meanfield.particles.infinite.Harmonics;
import meanfield.particles.infinite.Slope;
import meanfield.particles.pair.ZonalKernel;
import meanfield.propagator.Analysis;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.matrixfree.Accuracies;

/**
 * The limit of a model with one teacher neuron, and the linear theory around it, with no network and no sampling. It
 * gives the constants in front of 1/m in a network's errors, and J, Ψ and their bounds for infinitely many neurons.
 *
 * <p>The kernel must be smooth. One that is no polynomial is cut off where the rest is within the accuracy. Like the
 * norms of a network, the scaled errors are refined to √tolerance, and {@link #coarser} tells what was reached.
 */
public final class InfiniteWidth {
    private static final int HIGHEST_DEGREE = 200;
    private static final int[] ORDERS = {6, 8, 10, 13, 17, 22, 28};

    /** In multiply-adds: no finer rule is tried for the scaled errors after one that took this many. */
    private static final double MOST_WORK = 5e10;

    private final TimeGrid grid;
    private final Progress progress;
    private final Polynomial kernel;
    private final Solution solution;
    private final Flow flow;

    /** The rule that was tried last, and the one before it. */
    private final Rule last;

    private final Rule before;

    private InfiniteWidth(Model model, TimeGrid grid, Progress progress) {
        this.grid = grid;
        this.progress = progress;
        kernel = kernel(model.activation(), Accuracies.ofSolves(grid.tolerance()));
        solution = Refinement.solve(ExactLimit.reduce(model, grid.tolerance()), grid, true, progress);
        flow = new Flow(
                tabulate(solution, kernel.degree(), grid, progress.checkpoint()),
                Harmonics.of(kernel, model.dimension()),
                model.dimension(),
                solution.model().isEven(),
                solution.model().isReversed(),
                model.activation().degree().isEmpty());
        Rule coarse = rule(0, Optional.empty());
        Rule fine = rule(1, Optional.of(coarse));
        while (!agree(fine, coarse) && fine.level + 1 < ORDERS.length && fine.fluctuations.work() < MOST_WORK) {
            coarse = fine;
            fine = rule(fine.level + 1, Optional.of(coarse));
        }
        progress.report("scaled errors", 1);
        last = fine;
        before = coarse;
    }

    /** Takes the rule before the last of a finer run, and its coarser limit if it has one. */
    private InfiniteWidth(InfiniteWidth finer) {
        grid = finer.grid;
        progress = finer.progress;
        kernel = finer.kernel;
        solution = finer.solution.coarser().orElse(finer.solution);
        boolean same = finer.isLimitResolved();
        flow = same
                ? finer.flow
                : finer.flow.withSlopes(tabulate(solution, kernel.degree(), grid, progress.checkpoint()));
        last = same ? finer.before : rule(finer.before.level, Optional.empty());
        before = last;
        progress.report("scaled errors", 1);
    }

    public static InfiniteWidth run(Model model, TimeGrid grid) {
        return run(model, grid, Progress.NONE);
    }

    /** Solves the limit and the scaled errors, or throws if the model has an {@link #obstacle}. */
    public static InfiniteWidth run(Model model, TimeGrid grid, Progress progress) {
        obstacle(model, grid).ifPresent(reason -> {
            throw new IllegalArgumentException(
                    "there is no theory at infinite width, because " + reason + "; give a width");
        });
        return new InfiniteWidth(model, grid, progress);
    }

    /** Says why the model cannot be run at infinite width, if it cannot. */
    public static Optional<String> obstacle(Model model, TimeGrid grid) {
        if (model.data() instanceof Teacher teacher && ExactLimit.span(teacher).rank() > 1) {
            return Optional.of("the teacher's neurons have more than one direction");
        }
        if (!model.activation().isSmooth()) {
            return Optional.of(
                    "the kernel of " + model.activation() + " is not smooth, so its harmonic blocks never end");
        }
        int degree = kernel(model.activation(), Accuracies.ofSolves(grid.tolerance()))
                .degree();
        if (degree < 1 || degree > HIGHEST_DEGREE) {
            return Optional.of("the kernel has degree " + degree + ", and it must be between 1 and " + HIGHEST_DEGREE);
        }
        return Limit.whyNotExact(model);
    }

    public double[] times() {
        return grid.times();
    }

    /** Returns the limit's E (f(x) − y)². */
    public double[] meanFieldLoss() {
        return Arrays.stream(times()).map(solution::loss).toArray();
    }

    /** Returns the limit of m · E {@link Coupling#functionError}, over the starts of a network of m neurons. */
    public double[] scaledFunctionError() {
        return last.fluctuations.functionError();
    }

    /** Returns the limit of m · E {@link Coupling#couplingError}². */
    public double[] scaledCouplingError() {
        return last.fluctuations.couplingError();
    }

    /** Estimates the width at which the mean function error stays within this at all the times, to first order in 1/m. */
    public double widthForFunctionError(double error) {
        Checks.requirePositive("error", error);
        return Math.max(1, Math.ceil(Vectors.largest(scaledFunctionError()) / error));
    }

    /** Estimates the same for the root mean square of the coupling error. */
    public double widthForCouplingError(double error) {
        Checks.requirePositive("error", error);
        return Math.max(1, Math.ceil(Vectors.largest(scaledCouplingError()) / error / error));
    }

    /**
     * Returns the blocks of D − H, by degree, on quadrature nodes. On all other gaps H is 0. For an even activation the
     * nodes have positive overlaps only, and each stands for its opposite too.
     */
    public List<HarmonicBlock> blocks() {
        return last.blocks;
    }

    /** Computes norms and bounds, with the suprema over all neurons that the {@link #blocks} alone would miss. */
    public BlockAnalysis analyse(Analysis analysis) {
        return BlockAnalysis.of(last.blocks, analysis, grid, progress);
    }

    /**
     * Computes the same on coarser rules, for the {@link Uncertainty} of a series. That is quick if the limit
     * {@link #isLimitResolved is resolved}.
     */
    public InfiniteWidth coarser() {
        return new InfiniteWidth(this);
    }

    /** Returns whether the limit met the tolerance. If not, the norms are uncertain as well. */
    public boolean isLimitResolved() {
        return solution.coarser().isEmpty();
    }

    /** Returns what to know of the accuracy, as sentences. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(ExactLimit.shortfall(solution, grid.tolerance()));
        double error = last.fluctuations.gapTo(before.fluctuations);
        if (error > Accuracies.ofNorms(grid.tolerance())) {
            notes.add(String.format(
                    Locale.ROOT, "The scaled errors stopped refining at an estimated relative error of %.0e.", error));
        }
        return notes;
    }

    /** Corollary 5 weighs all eigenvalues of H alike, however little they add to the scaled errors. */
    private boolean agree(Rule fine, Rule coarse) {
        return fine.fluctuations.gapTo(coarse.fluctuations) <= Accuracies.ofNorms(grid.tolerance())
                && (flow.cutOff()
                        || fine.blocks.stream()
                                .allMatch(block -> block.resolvesH(grid.start()) && block.resolvesH(grid.end())));
    }

    /** Each level stands for half of the progress that is left, since it is not known which will be the last. */
    private Rule rule(int level, Optional<Rule> coarser) {
        DoubleConsumer share = part -> progress.report("scaled errors", 1 - Math.scalb(1 - part / 2, -level));
        List<HarmonicBlock> blocks = blocks(ORDERS[level], coarser);
        return new Rule(level, blocks, new Fluctuations(blocks, grid.times(), share, progress.checkpoint()));
    }

    private List<HarmonicBlock> blocks(int order, Optional<Rule> coarser) {
        Nodes nodes = solution.mesh().nodes(order);
        Trajectory path = Trajectory.record(
                solution.follow(nodes.start(), grid.start(), grid.tolerance()),
                grid.end(),
                time -> {},
                progress.checkpoint());
        return IntStream.range(0, flow.harmonics().size())
                .mapToObj(k -> new HarmonicBlock(
                        flow.harmonics().get(k), flow, path, nodes, coarser.map(rule -> rule.blocks.get(k))))
                .toList();
    }

    /** Returns q, without the powers that together are less than this share of q′(1). */
    private static Polynomial kernel(Activation activation, double share) {
        Polynomial whole = ZonalKernel.series(activation, activation);
        double allowed =
                activation.degree().isPresent() ? 0 : share * whole.derivative().at(1);
        int degree = whole.degree();
        while (degree > 0 && degree * whole.coefficient(degree) < allowed) {
            allowed -= degree * whole.coefficient(degree);
            degree--;
        }
        return Polynomial.of(
                IntStream.rangeClosed(0, degree).mapToDouble(whole::coefficient).toArray());
    }

    /** Tabulates U′ over time. A teacher unlike the network can need a higher degree than the kernel. */
    private static DoubleFunction<Slope> tabulate(
            Solution solution, int leastDegree, TimeGrid grid, Checkpoint checkpoint) {
        double tolerance = Math.max(grid.tolerance(), 1e-10);
        Chebyshev rule = Stream.iterate(leastDegree + 1, degree -> degree + 2 + degree / 4)
                .map(Chebyshev::new)
                .filter(trial -> {
                    double[] series = Slope.series(solution.potential(grid.start()), trial);
                    double tail = Vectors.norm(series, trial.degree() - 1, 2);
                    return tail <= tolerance * (Vectors.norm(series) + 1 / (grid.end() - grid.start()))
                            || trial.degree() > HIGHEST_DEGREE;
                })
                .findFirst()
                .orElseThrow();
        TimeTable table = new TimeTable(
                (time, from, to) -> new double[][] {Slope.series(solution.potential(time), rule)},
                1,
                new double[] {grid.start(), grid.end()},
                tolerance,
                Memory.limit(),
                time -> {},
                checkpoint);
        return time -> new Slope(table.at(time, 0));
    }

    /** The blocks on the nodes of one of the {@link #ORDERS}, and the scaled errors that they give. */
    private record Rule(int level, List<HarmonicBlock> blocks, Fluctuations fluctuations) {}
}
