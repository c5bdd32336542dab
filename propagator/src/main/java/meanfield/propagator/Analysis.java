package meanfield.propagator;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import meanfield.core.Checks;
import meanfield.core.Progress;
import meanfield.core.TooLargeException;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;

/**
 * What to compute of a system over a grid of times.
 *
 * @param propagator whether to take ‖J‖ and ‖Ψ‖ from the start to each time
 * @param pairs whether to take them between every two times as well
 */
public record Analysis(boolean propagator, boolean pairs, List<Bound> bounds) {
    /** Unknowns times jumps. Every solve follows all the unknowns through each jump, and this many take hours. */
    private static final double MOST_WORK = 2e9;

    public Analysis {
        Checks.require(propagator || !pairs, "pairs are norms of the propagator, so they need propagator = true");
        bounds = List.copyOf(bounds);
    }

    /** Returns the analysis of the norms from the start, beside these bounds. */
    public static Analysis of(Bound... bounds) {
        return new Analysis(true, false, List.of(bounds));
    }

    public AnalysisResult run(LinearSystem system, TimeGrid grid) {
        return run(system, grid, Progress.NONE);
    }

    /**
     * Runs the analysis.
     *
     * @throws IllegalStateException if a bound is below the computed norm by more than that norm's accuracy
     */
    public AnalysisResult run(LinearSystem system, TimeGrid grid, Progress progress) {
        system.requireDefinedOn(grid.start(), grid.end());
        requireFewEnoughJumps(system, grid);
        Propagators propagators = Propagators.of(system, grid.tolerance());
        Optional<PairNorms> pairNorms =
                pairs ? Optional.of(propagators.pairNorms(grid.times(), progress)) : Optional.empty();
        Optional<Norms> norms = propagator && !pairs
                ? Optional.of(propagators.norms(grid.times(), progress))
                : pairNorms.map(PairNorms::fromStart);
        Map<String, BoundResult> results = new LinkedHashMap<>();
        Function<Bound, BoundResult> evaluation = Bounds.on(system, grid, progress);
        for (Bound bound : bounds) {
            progress.report(bound.key(), 0);
            BoundResult result = evaluation.apply(bound);
            norms.ifPresent(truth -> requireAbove(bound, result, truth, grid));
            results.put(bound.key(), result);
            progress.report(bound.key(), 1);
        }
        return new AnalysisResult(norms, pairNorms, Collections.unmodifiableMap(results));
    }

    private static void requireFewEnoughJumps(LinearSystem system, TimeGrid grid) {
        int jumps = system.isStored()
                ? 0
                : Piece.between(system, grid.start(), grid.end()).size() - 1;
        double work = (double) jumps * system.size();
        if (work > MOST_WORK) {
            throw new TooLargeException(String.format(
                    Locale.ROOT,
                    "%,d unknowns times %,d jumps is %,.0f, and the limit is %,.0f; lower the dimension, or end earlier",
                    system.size(),
                    jumps,
                    work,
                    MOST_WORK));
        }
    }

    /**
     * Checks a bound against the computed norm. Some bounds are exact, and may then be below it by its error.
     *
     * @throws IllegalStateException if the bound is lower still, at any time
     */
    public static void requireAbove(Bound bound, BoundResult result, Norms norms, TimeGrid grid) {
        double[] logBounds = result.logBoundOverTime()
                .orElseGet(() -> result.logBound().stream().toArray());
        double tolerance = grid.tolerance();
        for (int k = 0, index = grid.steps() + 1 - logBounds.length; k < logBounds.length; k++, index++) {
            double truth = norms.logPsi()[index];
            if (!(logBounds[k] >= truth - Math.sqrt(tolerance) - 100 * Math.max(tolerance, 1e-11) * Math.abs(truth))) {
                throw new IllegalStateException("internal error: " + bound.key() + " gives log ‖Ψ‖ ≤ " + logBounds[k]
                        + " at t = " + grid.times()[index] + ", below the computed " + truth);
            }
        }
    }
}
