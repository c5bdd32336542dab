package meanfield.particles.infinite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.propagator.Analysis;
import meanfield.propagator.AnalysisResult;
import meanfield.propagator.Norms;
import meanfield.propagator.PairNorms;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.matrixfree.Accuracies;
import meanfield.propagator.system.FunctionSystem;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.volterra.ConditionAtLeast;

/**
 * Norms and bounds at infinite width, for each block and for the whole.
 *
 * <p>H has finite rank, so on all but finitely many directions Ψ acts as J does. Hence a block's ‖Ψ‖ is at least the
 * supremum of ‖J(α)‖, and exceeds it only by an isolated singular value, which the nodes do resolve. For the same
 * reason λ(D − H) = λ(D) is a supremum over α. The Volterra bounds take their integrals on the nodes and their ‖J‖ over
 * all α, and a gauge is priced over all α and all blocks at once.
 *
 * @param whole the largest of each norm and bound over the blocks, and the worst status
 * @param blocks by degree
 * @param gaugeOverlaps a row for each time of the gauges: the time, and then the overlaps of the neurons that start at the
 *     edges of its cells. A gauge has r at the lower edge of each cell, unless it is 0
 */
public record BlockAnalysis(AnalysisResult whole, List<AnalysisResult> blocks, Optional<Matrix> gaugeOverlaps) {
    private static final List<Bound> GROWTH_BOUNDS = List.of(Bounds.GRONWALL, Bounds.LOG_NORM);
    private static final List<Bound> VOLTERRA_BOUNDS =
            List.of(Bounds.BURTON, Bounds.COR4_1, Bounds.COR4_2, Bounds.COR5_1, Bounds.COR5_2);
    private static final BoundResult ON_NODES_ALONE = BoundResult.notApplicable(
            "at infinite width it would see the quadrature nodes alone, and not every neuron");

    /** Analyses the blocks, which are given by degree. */
    public static BlockAnalysis of(List<HarmonicBlock> systems, Analysis analysis, TimeGrid grid, Progress progress) {
        Flow flow = systems.get(0).flow();
        double[][][] suprema =
                analysis.propagator() ? suprema(flow.slopes(), grid, analysis.pairs(), progress) : new double[2][][];
        long volterra =
                analysis.bounds().stream().filter(VOLTERRA_BOUNDS::contains).count();
        // The norms, each Volterra bound, and the lower bounds that those share.
        long stages = 1 + volterra + Math.min(1, volterra);
        List<AnalysisResult> onNodes = onBlocks(
                systems,
                stages,
                progress,
                (system, own) -> onNodes(system, suprema[system.blockSize() - 1], analysis, grid, own));
        List<BoundResult> growth =
                List.of(growth(flow.slopes(), 1, grid, progress), growth(flow.slopes(), 2, grid, progress));
        double[] atZero = growth.get(flow.components() - 1).logBoundOverTime().orElseThrow();
        Optional<GaugeBounds> gauges = analysis.bounds().stream().anyMatch(GaugeBounds::gives)
                ? Optional.of(new GaugeBounds(flow.facingTeacher(), atZero, grid, progress))
                : Optional.empty();
        Map<Bound, BoundResult> gauged = new HashMap<>();
        analysis.bounds().stream()
                .filter(GaugeBounds::gives)
                .forEach(bound -> gauged.put(bound, gauges.orElseThrow().evaluate(bound)));
        List<AnalysisResult> blocks = new ArrayList<>();
        for (HarmonicBlock system : systems) {
            AnalysisResult found = onNodes.get(blocks.size());
            Map<String, BoundResult> bounds = new LinkedHashMap<>();
            for (Bound bound : analysis.bounds()) {
                BoundResult result = GROWTH_BOUNDS.contains(bound)
                        ? growth.get(system.blockSize() - 1)
                        : gauged.getOrDefault(bound, found.bounds().getOrDefault(bound.key(), ON_NODES_ALONE));
                found.norms().ifPresent(norms -> Analysis.requireAbove(bound, result, norms, grid));
                bounds.put(bound.key(), result);
            }
            blocks.add(new AnalysisResult(found.norms(), found.pairs(), bounds));
        }
        return new BlockAnalysis(
                blocks.stream()
                        .reduce((first, second) -> worse(first, second, grid.steps()))
                        .orElseThrow(),
                List.copyOf(blocks),
                gauges.map(GaugeBounds::overlaps));
    }

    private static List<AnalysisResult> onBlocks(
            List<HarmonicBlock> systems,
            long stages,
            Progress progress,
            BiFunction<HarmonicBlock, Progress, AnalysisResult> work) {
        progress.report("harmonic blocks", 0);
        AnalysisResult[] results = new AnalysisResult[systems.size()];
        double[] done = new double[results.length];
        Thread caller = Thread.currentThread();
        Parallel.forEach(results.length, Double.MAX_VALUE, k -> {
            Checkpoint own = progress.checkpoint().branch("block " + k);
            results[k] = work.apply(
                    systems.get(k), share(progress, caller, done, k, stages).with(own));
        });
        progress.report("harmonic blocks", 1);
        return List.of(results);
    }

    /** Returns a block's norms, for which the nodes matter only above the suprema of ‖J‖, and its Volterra bounds. */
    private static AnalysisResult onNodes(
            HarmonicBlock system, double[][] logJ, Analysis analysis, TimeGrid grid, Progress progress) {
        List<Bound> volterra =
                analysis.bounds().stream().filter(VOLTERRA_BOUNDS::contains).toList();
        AnalysisResult found = new Analysis(analysis.pairs(), analysis.pairs(), volterra).run(system, grid, progress);
        Optional<PairNorms> pairs = found.pairs().map(own -> own.atLeast(new PairNorms(logJ, logJ)));
        Optional<Norms> norms = analysis.propagator()
                ? Optional.of(new Norms(
                        logJ[0],
                        found.norms()
                                .map(own -> Vectors.larger(logJ[0], own.logPsi()))
                                .orElseGet(() -> PsiNorms.atLeast(logJ[0], system, grid, progress))))
                : Optional.empty();
        return new AnalysisResult(norms, pairs, found.bounds());
    }

    /** Hears the stages of one block, and passes on the mean of all blocks whenever it is on the thread that may. */
    private static Progress share(Progress whole, Thread caller, double[] done, int block, long stages) {
        Map<String, Double> fractions = new HashMap<>();
        return (stage, fraction) -> {
            fractions.merge(stage, fraction, Math::max);
            done[block] = Math.min(
                    1,
                    fractions.values().stream()
                            .mapToDouble(part -> part / stages)
                            .sum());
            if (Thread.currentThread().equals(caller)) {
                whole.report(
                        "harmonic blocks", 0.99 * Arrays.stream(done).average().orElseThrow());
            }
        };
    }

    /** Returns log sup ‖J‖ by the number of components less 1, the earlier time, and how many times later the other is. */
    private static double[][][] suprema(DoubleFunction<Slope> slopes, TimeGrid grid, boolean pairs, Progress progress) {
        double[] times = grid.times();
        double[][][] logs = new double[2][pairs ? times.length : 1][];
        Stream.of(logs).forEach(table -> Arrays.setAll(table, start -> new double[times.length - start]));
        IntConsumer search = step -> {
            double[] starts = Arrays.copyOf(times, pairs ? step + 1 : 1);
            Amplification found =
                    new Amplification(slopes, starts, times[step + 1], Accuracies.ofSolves(grid.tolerance()));
            for (int start = 0; start < starts.length; start++) {
                logs[0][start][step + 1 - start] = found.logNorm(start, 1);
                logs[1][start][step + 1 - start] = found.logNorm(start, 2);
            }
        };
        progress.checkpoint()
                .inRanges(
                        "suprema",
                        grid.steps(),
                        4 * Parallel.threads(),
                        State.of(logs[0]).and(State.of(logs[1])),
                        (from, to) -> {
                            Parallel.forEach(to - from, Double.MAX_VALUE, k -> search.accept(from + k));
                            progress.report("largest J", (double) to / grid.steps());
                        });
        return logs;
    }

    private static BoundResult growth(DoubleFunction<Slope> slopes, int components, TimeGrid grid, Progress progress) {
        LinearSystem fastest = FunctionSystem.of(
                1, time -> Matrix.diagonal(slopes.apply(time).topRate(components)), time -> Matrix.diagonal(0));
        return Bounds.GRONWALL.evaluate(fastest, grid, progress);
    }

    private static AnalysisResult worse(AnalysisResult first, AnalysisResult second, int steps) {
        Map<String, BoundResult> bounds = new LinkedHashMap<>(first.bounds());
        second.bounds().forEach((key, bound) -> bounds.merge(key, bound, (one, other) -> worse(one, other, steps)));
        return new AnalysisResult(
                first.norms()
                        .flatMap(one -> second.norms()
                                .map(other -> new Norms(
                                        Vectors.larger(one.logJ(), other.logJ()),
                                        Vectors.larger(one.logPsi(), other.logPsi())))),
                first.pairs().flatMap(one -> second.pairs().map(one::atLeast)),
                bounds);
    }

    /** Keeps the status and condition of the worse, and the larger bound. Without one for each there is none. */
    private static BoundResult worse(BoundResult first, BoundResult second, int steps) {
        Comparator<BoundResult> badness = Comparator.<BoundResult, Boolean>comparing(
                        bound -> bound.logBound().isEmpty())
                .thenComparing(BoundResult::status)
                .thenComparingDouble(bound -> bound.conditionAtLeast()
                        .map(ConditionAtLeast::value)
                        .orElse(bound.condition().orElse(bound.logBound().orElse(0))));
        boolean secondIsWorse = badness.compare(second, first) > 0;
        BoundResult other = secondIsWorse ? first : second;
        return (secondIsWorse ? second : first)
                .map(
                        steps,
                        (k, log) -> Math.max(
                                log,
                                other.logBoundOverTime()
                                        .map(logs -> logs[k])
                                        .orElseGet(() -> other.logBound().orElseThrow())));
    }
}
