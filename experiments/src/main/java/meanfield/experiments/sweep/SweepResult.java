package meanfield.experiments.sweep;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import meanfield.experiments.io.Spelling;
import meanfield.experiments.result.Reading;
import meanfield.experiments.result.Result;
import meanfield.experiments.sweep.grid.Axis;
import meanfield.experiments.sweep.grid.Combination;
import meanfield.experiments.sweep.scaling.Curve;
import meanfield.experiments.sweep.scaling.Estimate;
import meanfield.experiments.sweep.scaling.Law;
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

    private static final Pattern NORMS = Pattern.compile("log_psi|log_j|log_bound_.*");
    private static final Pattern CONDITIONS = Pattern.compile("condition_.*");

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

    static SweepResult of(
            List<Axis> axes, List<Outcome> runs, int reused, Map<Combination, Outcome> theories, boolean withErrors) {
        List<Observation> observations = runs.stream()
                .filter(run -> run.failure().isEmpty())
                .map(run -> {
                    var values = new LinkedHashMap<>(run.values());
                    values.keySet().removeIf(name -> !withErrors && Reading.isError(name));
                    return new Observation(run.combination(), values);
                })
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
        return quantities(MAIN);
    }

    /**
     * Returns the quantities for tables of means, at most so many in each: the foremost, then the other norms and every bound,
     * and then every condition.
     */
    public List<List<String>> columnsOfTables(int most) {
        List<String> foremost = mainQuantities().stream().limit(most).toList();
        var norms = new ArrayList<>(quantities(List.of(NORMS)));
        norms.removeAll(foremost);
        var tables = new ArrayList<List<String>>();
        for (List<String> group : List.of(foremost, norms, quantities(List.of(CONDITIONS)))) {
            for (int first = 0; first < group.size(); first += most) {
                tables.add(group.subList(first, Math.min(group.size(), first + most)));
            }
        }
        return tables;
    }

    /**
     * Returns a row for each setting that has one of the quantities: its values, its number of runs, and each mean in words.
     */
    public List<List<String>> rowsOfMeans(List<String> quantities, Function<Reading, String> words) {
        Map<Combination, List<String>> rows = new LinkedHashMap<>();
        for (Mean mean : statistics.means()) {
            if (quantities.contains(mean.quantity())) {
                rows.computeIfAbsent(mean.combination(), setting -> {
                            var cells = new ArrayList<>(List.of(setting.toString(), String.valueOf(mean.runs())));
                            cells.addAll(Collections.nCopies(quantities.size(), ""));
                            return cells;
                        })
                        .set(2 + quantities.indexOf(mean.quantity()), words.apply(mean.reading()));
            }
        }
        return List.copyOf(rows.values());
    }

    /** Returns the curves of the main quantities, in the same order. */
    public List<Curve> mainCurves() {
        List<Curve> all = statistics.curves();
        return mainQuantities().stream()
                .flatMap(name -> all.stream().filter(curve -> curve.quantity().equals(name)))
                .toList();
    }

    /** Returns the fits of those curves. */
    public List<Scaling> mainScalings() {
        return mainCurves().stream().flatMap(curve -> curve.scaling().stream()).toList();
    }

    /**
     * Returns the c that the theory of infinite width predicts for an error against the width m, where it has one:
     * {@code function_error} ≈ c / m in the mean, and {@code coupling_error} ≈ c / √m in the root mean square.
     */
    public OptionalDouble infiniteWidthConstant(Scaling scaling) {
        return infiniteWidthConstant(scaling.key(), scaling.quantity(), scaling.fixed()).stream()
                .mapToDouble(Reading::value)
                .findAny();
    }

    /** Returns the same with its numerical error, for a quantity against a key at these values of the others. */
    public Optional<Reading> infiniteWidthConstant(String key, String quantity, Combination fixed) {
        return Optional.ofNullable(theories.get(fixed))
                .filter(theory -> key.equals(Plan.WIDTH))
                .flatMap(theory -> new Observation(fixed, theory.values()).reading("scaled_" + quantity))
                .map(scaled -> quantity.equals("coupling_error") ? root(scaled) : scaled);
    }

    private static Reading root(Reading square) {
        double root = Math.sqrt(square.value());
        return new Reading(root, 0, Math.sqrt(square.value() + square.error()) - root, false);
    }

    private List<String> quantities(List<Pattern> names) {
        List<String> all =
                statistics.means().stream().map(Mean::quantity).distinct().toList();
        return names.stream()
                .flatMap(name -> all.stream().filter(name.asMatchPredicate()))
                .toList();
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
        List<Estimate> slopes = statistics.scalings().stream()
                .map(scaling -> scaling.fit().slope())
                .toList();
        if (!slopes.isEmpty() && slopes.stream().noneMatch(Estimate::coversSeeds)) {
            notes.add(
                    slopes.stream().noneMatch(Estimate::hasInterval)
                            ? "The exponents have no intervals, because the runs do not vary over several seeds."
                            : "The runs do not vary over several seeds, so errors and intervals cover only what the runs"
                                    + " state of themselves, and not the luck of a seed.");
        }
        if (mainScalings().stream().anyMatch(scaling -> scaling.law() == Law.NEITHER)) {
            notes.add("Where the law is \"neither\", the exponent or rate is only an average over the swept values.");
        }
        if (mainCurves().stream()
                .flatMap(curve -> curve.means().stream())
                .anyMatch(mean -> mean.atLeast() || mean.nearZero())) {
            notes.add(
                    "The fits leave out a mean that is only \"at least\", or no more than twice the error that its runs"
                            + " state, since its logarithm is not known.");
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
