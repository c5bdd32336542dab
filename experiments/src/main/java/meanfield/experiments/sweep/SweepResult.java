package meanfield.experiments.sweep;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import meanfield.experiments.io.Spelling;
import meanfield.experiments.result.Result;
import meanfield.experiments.sweep.grid.Axis;
import meanfield.experiments.sweep.grid.Combination;
import meanfield.experiments.sweep.scaling.Mean;
import meanfield.experiments.sweep.scaling.Observation;
import meanfield.experiments.sweep.scaling.Scaling;
import meanfield.experiments.sweep.scaling.Statistics;

/**
 * What a sweep found.
 *
 * @param runs one for each combination, with the last key changing fastest
 * @param reused how many of them were saved already
 * @param theories the run at infinite width, by the values of the keys other than the width and the seeds
 */
public record SweepResult(
        List<Axis> axes, List<Outcome> runs, int reused, Map<Combination, Outcome> theories, Statistics statistics) {
    private static final int MOST_NOTES = 5;

    /** The quantities that scaling laws are usually about, the foremost first. */
    private static final List<Pattern> MAIN = Stream.of(
                    "(scaled_)?function_error",
                    "(scaled_)?coupling_error",
                    "loss",
                    "log_psi",
                    "log_j",
                    "log_bound_.*",
                    "evaluate\\.(w1|w1_floor|field_mse)",
                    "lipschitz\\.(integral|one_sided_integral|log_amplification)",
                    "train\\.final_loss")
            .map(Pattern::compile)
            .toList();

    /**
     * Reads what a sweep has saved in a folder.
     *
     * @throws meanfield.experiments.io.InputException if there is nothing, or it is damaged
     */
    public static SweepResult read(Path folder) {
        return SweepRecord.read(folder.resolve(Result.RESULT_FILE));
    }

    static SweepResult of(List<Axis> axes, List<Outcome> runs, int reused, Map<Combination, Outcome> theories) {
        List<Observation> observations = runs.stream()
                .filter(run -> run.failure().isEmpty())
                .map(run -> new Observation(run.combination(), run.values()))
                .toList();
        return new SweepResult(axes, runs, reused, theories, new Statistics(axes, observations));
    }

    /** Returns one line that says what was swept. */
    public String description() {
        return "A sweep of " + runs.size() + (runs.size() == 1 ? " run" : " runs")
                + axes.stream()
                        .map(axis -> axis.name() + " (" + axis.values().size() + ")")
                        .collect(Collectors.joining(" × ", " over ", ""));
    }

    public List<Outcome> failures() {
        return runs.stream().filter(run -> run.failure().isPresent()).toList();
    }

    /** Returns the quantities that a summary shows, the foremost first. */
    public List<String> mainQuantities() {
        List<String> all =
                statistics.means().stream().map(Mean::quantity).distinct().toList();
        return MAIN.stream()
                .flatMap(name -> all.stream().filter(name.asMatchPredicate()))
                .toList();
    }

    /** Returns the fits of those quantities, in the same order. */
    public List<Scaling> mainScalings() {
        return mainQuantities().stream()
                .flatMap(name -> statistics.scalings().stream()
                        .filter(scaling -> scaling.quantity().equals(name)))
                .toList();
    }

    /**
     * Returns the c that the theory of infinite width predicts for an error against the width m, where it has one:
     * {@code function_error} ≈ c / m in the mean, and {@code coupling_error} ≈ c / √m in the root mean square.
     */
    public OptionalDouble infiniteWidthConstant(Scaling scaling) {
        return Optional.ofNullable(theories.get(scaling.fixed()))
                .filter(theory -> scaling.key().equals(Plan.WIDTH))
                .map(theory -> theory.values().get("scaled_" + scaling.quantity()))
                .stream()
                .mapToDouble(scaled -> scaling.quantity().equals("coupling_error") ? Math.sqrt(scaled) : scaled)
                .findAny();
    }

    /** Returns the other keys of a fit and, if it lacks some values of its own key, those that it covers. */
    public String scope(Scaling scaling) {
        String fixed = scaling.fixed().toString();
        if (axes.stream()
                .anyMatch(axis -> axis.leader().equals(scaling.key())
                        && axis.values().size() == scaling.means().size())) {
            return fixed;
        }
        return "%s%s from %s to %s (%d values only)"
                .formatted(
                        fixed.isEmpty() ? "" : fixed + ", ",
                        scaling.key(),
                        Spelling.toml(scaling.least()),
                        Spelling.toml(scaling.greatest()),
                        scaling.means().size());
    }

    /** Returns what a reader of the numbers should know, in sentences. */
    public List<String> notes() {
        var notes = new ArrayList<String>();
        if (!failures().isEmpty() && failures().size() < runs.size()) {
            notes.add("The means and exponents leave out the runs that failed, which may bias them.");
        }
        if (statistics.scalings().stream()
                        .noneMatch(scaling -> scaling.exponent().hasInterval())
                && !statistics.scalings().isEmpty()) {
            notes.add("The exponents have no intervals, because the runs do not vary over several seeds. Where the last"
                    + " slope differs from the exponent, the curve is no power law yet.");
        }
        theories.values().stream()
                .flatMap(theory -> Stream.concat(theory.failure().stream(), theory.notes().stream()))
                .distinct()
                .limit(MOST_NOTES)
                .forEach(note -> notes.add("At infinite width: " + note));
        Map<String, List<Outcome>> own = new LinkedHashMap<>();
        runs.forEach(run -> run.notes().stream()
                .distinct()
                .forEach(note ->
                        own.computeIfAbsent(note, first -> new ArrayList<>()).add(run)));
        own.entrySet().stream().limit(MOST_NOTES).forEach(note -> notes.add(where(note.getValue()) + note.getKey()));
        if (own.size() > MOST_NOTES) {
            notes.add("The runs have " + (own.size() - MOST_NOTES) + " more notes, each in its run's result.json.");
        }
        return notes;
    }

    private String where(List<Outcome> some) {
        if (some.size() == runs.size() - failures().size()) {
            return "";
        }
        return (some.size() == 1 ? "In the run with " : "In " + some.size() + " runs, the first with ")
                + some.get(0).combination() + ": ";
    }
}
