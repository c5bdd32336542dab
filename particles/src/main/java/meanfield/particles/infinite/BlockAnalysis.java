package meanfield.particles.infinite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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

/**
 * Norms and bounds at infinite width, for each block and for the whole.
 *
 * <p>H has finite rank, so on all but finitely many directions Ψ acts as J does. Hence a block's ‖Ψ‖ is at least the
 * supremum of ‖J(α)‖, and exceeds it only by an isolated singular value, which the nodes do resolve. For the same
 * reason λ(D − H) = λ(D) is a supremum over α. Every other bound is taken on the nodes and raised by as much as they
 * miss of ‖J‖.
 *
 * @param whole the largest of each norm and bound over the blocks, and the worst status
 * @param blocks by degree
 */
public record BlockAnalysis(AnalysisResult whole, List<AnalysisResult> blocks) {
    private static final List<Bound> GROWTH_BOUNDS = List.of(Bounds.GRONWALL, Bounds.LOG_NORM);

    public static BlockAnalysis of(
            List<HarmonicBlock> systems,
            DoubleFunction<Slope> slopes,
            Analysis analysis,
            TimeGrid grid,
            Progress progress) {
        progress.report("harmonic blocks", 0);
        List<Bound> onNodes = analysis.bounds().stream()
                .filter(bound -> !GROWTH_BOUNDS.contains(bound))
                .toList();
        Analysis discrete = new Analysis(analysis.propagator() || !onNodes.isEmpty(), analysis.pairs(), onNodes);
        boolean onlyNorms = analysis.propagator() && !analysis.pairs() && onNodes.isEmpty();
        double[][][] suprema = discrete.propagator()
                ? suprema(slopes, grid, analysis.pairs(), progress.checkpoint())
                : new double[2][][];
        List<BoundResult> growth = List.of(growth(slopes, 1, grid, progress), growth(slopes, 2, grid, progress));
        List<AnalysisResult> blocks = new ArrayList<>();
        AnalysisResult[] onBlocks = new AnalysisResult[systems.size()];
        double[] done = new double[onBlocks.length];
        Thread caller = Thread.currentThread();
        Parallel.forEach(onBlocks.length, Double.MAX_VALUE, k -> {
            HarmonicBlock system = systems.get(k);
            Progress own =
                    share(progress, caller, done, k).with(progress.checkpoint().branch("block " + k));
            onBlocks[k] = onlyNorms
                    ? norms(system, suprema[system.blockSize() - 1][0], grid, own)
                    : discrete.run(system, grid, own);
        });
        for (HarmonicBlock system : systems) {
            AnalysisResult found = onBlocks[blocks.size()];
            double[][] logJ = suprema[system.blockSize() - 1];
            Map<String, BoundResult> bounds = new LinkedHashMap<>();
            for (Bound bound : analysis.bounds()) {
                BoundResult result = onNodes.contains(bound)
                        ? raised(
                                Objects.requireNonNull(found.bounds().get(bound.key())),
                                found.norms().orElseThrow().logJ(),
                                logJ[0])
                        : growth.get(system.blockSize() - 1);
                bounds.put(
                        bound.key(),
                        analysis.propagator()
                                ? result.map(grid.steps(), (k, log) -> Math.max(log, logJ[0][k]))
                                : result);
            }
            blocks.add(new AnalysisResult(
                    found.norms()
                            .filter(norms -> analysis.propagator())
                            .map(norms -> new Norms(logJ[0], Vectors.larger(logJ[0], norms.logPsi()))),
                    found.pairs().map(pairs -> pairs.atLeast(new PairNorms(logJ, logJ))),
                    bounds));
        }
        progress.report("harmonic blocks", 1);
        return new BlockAnalysis(
                blocks.stream()
                        .reduce((first, second) -> worse(first, second, grid.steps()))
                        .orElseThrow(),
                List.copyOf(blocks));
    }

    /** With no bound to raise or check, the nodes' own norms matter only where they exceed the supremum of ‖J‖. */
    private static AnalysisResult norms(HarmonicBlock system, double[] logJ, TimeGrid grid, Progress progress) {
        Norms norms = new Norms(logJ, PsiNorms.atLeast(logJ, system, grid, progress));
        return new AnalysisResult(Optional.of(norms), Optional.empty(), Map.of());
    }

    /** Hears one block, and passes on the mean of all whenever it is on the thread that may. */
    private static Progress share(Progress whole, Thread caller, double[] done, int block) {
        return (stage, fraction) -> {
            done[block] = Math.max(done[block], fraction);
            if (Thread.currentThread().equals(caller)) {
                whole.report(
                        "harmonic blocks", 0.99 * Arrays.stream(done).average().orElseThrow());
            }
        };
    }

    /** Returns log sup ‖J‖ by the number of components less 1, the earlier time, and how many times later the other is. */
    private static double[][][] suprema(
            DoubleFunction<Slope> slopes, TimeGrid grid, boolean pairs, Checkpoint checkpoint) {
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
        checkpoint.inRanges(
                "suprema",
                grid.steps(),
                32 * Parallel.threads(),
                State.of(logs[0]).and(State.of(logs[1])),
                (from, to) -> Parallel.forEach(to - from, Double.MAX_VALUE, k -> search.accept(from + k)));
        return logs;
    }

    private static BoundResult growth(DoubleFunction<Slope> slopes, int components, TimeGrid grid, Progress progress) {
        LinearSystem fastest = FunctionSystem.of(
                1, time -> Matrix.diagonal(slopes.apply(time).topRate(components)), time -> Matrix.diagonal(0));
        return Bounds.GRONWALL.evaluate(fastest, grid, progress);
    }

    /** Leaves out any gauge, which belongs to the nodes and is no proof of the raised bound. */
    private static BoundResult raised(BoundResult bound, double[] onNodes, double[] supremum) {
        return new BoundResult(
                        bound.status(),
                        bound.logBound(),
                        bound.logBoundOverTime(),
                        bound.condition(),
                        bound.reason(),
                        bound.conditionOverTime(),
                        Optional.empty())
                .map(onNodes.length - 1, (k, log) -> {
                    double top = Math.max(log, supremum[k]);
                    double missed = Math.max(0, StrictMath.exp(supremum[k] - top) - StrictMath.exp(onNodes[k] - top));
                    return top + StrictMath.log(StrictMath.exp(log - top) + missed);
                });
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
                .thenComparingDouble(
                        bound -> bound.condition().orElse(bound.logBound().orElse(0)));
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
