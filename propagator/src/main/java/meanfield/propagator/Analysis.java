package meanfield.propagator;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import meanfield.core.Checks;
import meanfield.core.Progress;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.system.LinearSystem;

/**
 * What to compute of a system over a grid of times.
 *
 * @param propagator whether to take ‖J‖ and ‖Ψ‖ from the start to each time
 * @param pairs whether to take them between every two times as well
 */
public record Analysis(boolean propagator, boolean pairs, List<Bound> bounds) {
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
            results.put(
                    bound.key(),
                    norms.map(truth -> checked(bound, result, truth, grid)).orElse(result));
            progress.report(bound.key(), 1);
        }
        return new AnalysisResult(norms, pairNorms, Collections.unmodifiableMap(results));
    }

    /** Some bounds are exact, and may then come out below the norm by its error. Those are raised to it. */
    private static BoundResult checked(Bound bound, BoundResult result, Norms norms, TimeGrid grid) {
        double[] truth = norms.logPsi();
        double tolerance = grid.tolerance();
        return result.map(grid.steps(), (index, logBound) -> {
            if (!(logBound
                    >= truth[index]
                            - Math.sqrt(tolerance)
                            - 100 * Math.max(tolerance, 1e-11) * Math.abs(truth[index]))) {
                throw new IllegalStateException("internal error: " + bound.key() + " gives log ‖Ψ‖ ≤ " + logBound
                        + " at t = " + grid.times()[index] + ", below the computed " + truth[index]);
            }
            return Math.max(logBound, truth[index]);
        });
    }
}
