package meanfield.experiments.kind;

import java.util.List;
import java.util.stream.Stream;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.propagator.Analysis;
import meanfield.propagator.Propagators;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.Bounds;

/** The table {@code [analysis]}. */
public final class AnalysisSettings {
    public static final Keys KEYS = Keys.in("analysis", "propagator", "pairs", "bounds");

    private AnalysisSettings() {}

    /** Reads what to compute. Every bound is the default unless the propagator is turned off. */
    public static Analysis read(Section analysis, TimeGrid grid) {
        boolean propagator = analysis.get("propagator", true).flag();
        Setting pairs = analysis.get("pairs", false);
        if (pairs.flag() && !propagator) {
            throw pairs.error("needs the propagator; remove it, or remove propagator = false");
        }
        if (pairs.flag() && grid.steps() > Propagators.MOST_PAIR_STEPS) {
            throw pairs.error(
                    "allows at most " + Propagators.MOST_PAIR_STEPS + " steps; lower time.steps from " + grid.steps());
        }
        List<String> chosen = analysis.get("bounds", propagator ? keys(Bounds.all()) : List.of())
                .choices(keys(Bounds.all()));
        List<Bound> bounds = chosen.stream()
                .flatMap(
                        key -> Bounds.all().stream().filter(bound -> bound.key().equals(key)))
                .toList();
        return new Analysis(propagator, pairs.flag(), bounds);
    }

    /** Reads the table where there is no linear system to analyse, and refuses what it asks for, giving the reason. */
    public static Analysis readNone(Section analysis, String reason) {
        for (String key : List.of("propagator", "pairs")) {
            Setting wanted = analysis.get(key, false);
            if (wanted.flag()) {
                throw wanted.error("there is no propagator, because " + reason + "; set it to false");
            }
        }
        Setting bounds = analysis.get("bounds", List.of());
        if (!bounds.choices(keys(Bounds.all())).isEmpty()) {
            throw bounds.error("there is no propagator to bound, because " + reason + "; set it to []");
        }
        return new Analysis(false, false, List.of());
    }

    /** Returns the names of the files that this analysis may add to a result. */
    public static List<String> files(Analysis analysis) {
        Stream<String> ofBounds = analysis.bounds().stream()
                .filter(bound -> !List.of(Bounds.GRONWALL, Bounds.LOG_NORM).contains(bound))
                .map(bound -> Result.fileOfBound(bound.key()));
        return Stream.concat(analysis.pairs() ? Stream.of(Result.PAIRS_FILE) : Stream.empty(), ofBounds)
                .toList();
    }

    private static List<String> keys(List<Bound> bounds) {
        return bounds.stream().map(Bound::key).toList();
    }
}
