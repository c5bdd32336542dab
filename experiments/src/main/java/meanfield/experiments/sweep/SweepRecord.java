package meanfield.experiments.sweep;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.result.Provenance;
import meanfield.experiments.result.Result;
import meanfield.experiments.result.ResultFile;
import meanfield.experiments.sweep.grid.Combination;
import meanfield.experiments.sweep.grid.Grid;
import org.jspecify.annotations.Nullable;

/** The {@code result.json} of a sweep, which decides whether a later sweep is the same one with other values. */
final class SweepRecord {
    /** Stands between the key and the path in the name of a table that is swept. */
    static final String SWEPT_TABLE = " = ";

    private static final String RUNS = "runs";
    private static final String THEORIES = "infinite_width";

    /** Version 0.1.0 lacks this entry. Its tables leave out the errors that runs state, and its report must agree with them. */
    private static final String WITH_ERRORS = "means_include_stated_errors";

    private SweepRecord() {}

    static void add(SweepResult found, Result.Builder result) {
        result.notes(found.notes())
                .entry(WITH_ERRORS, true)
                .entry(
                        RUNS,
                        found.runs().stream()
                                .map(run -> entry(run.combination(), run))
                                .toList())
                .entry(
                        THEORIES,
                        found.theories().entrySet().stream()
                                .map(theory -> entry(theory.getKey(), theory.getValue()))
                                .toList());
    }

    static SweepResult read(Path file) {
        Map<String, Object> document = Documents.readJson(TextFile.read(file));
        var grid = new Grid(file, ResultFile.of(file, document).provenance().settings());
        List<Outcome> runs = outcomes(document.get(RUNS));
        Set<String> keys = grid.combination(0).values().keySet();
        if (runs.size() != grid.size()
                || !runs.stream()
                        .allMatch(run -> run.combination().values().keySet().equals(keys))) {
            throw new InputException(file, "does not list the runs of its sweep; run the sweep again");
        }
        Map<Combination, Outcome> theories = new LinkedHashMap<>();
        outcomes(document.get(THEORIES)).forEach(theory -> theories.put(theory.combination(), theory));
        return SweepResult.of(grid.axes(), runs, runs.size(), theories, document.containsKey(WITH_ERRORS));
    }

    /**
     * Says how a plan differs from the result in a folder. Values may come and go, and so may keys while no run is lost.
     * The rest of the experiment and the contents of its tables must stay.
     */
    static Optional<String> difference(Plan plan, Provenance earlier, Path folder) {
        if (!earlier.settings().containsKey(Grid.TABLE)) {
            return Optional.of("it is a single run, and this is a sweep");
        }
        Provenance now = plan.provenance();
        Optional<String> tables = base(now, earlier, false).differenceFrom(base(earlier, now, false));
        Set<String> runsThen = identities(folder);
        Set<String> runsNow = plan.runs().stream().map(Run::identity).collect(Collectors.toSet());
        if (runsNow.containsAll(runsThen)) {
            return Optional.empty();
        } else if (!keys(now).equals(keys(earlier))) {
            return Optional.of(
                    "it sweeps " + String.join(", ", keys(earlier)) + ", and has runs that this sweep lacks");
        }
        // A run in common shows that the experiment is the same, however it is spelt.
        return runsThen.stream().anyMatch(runsNow::contains)
                ? tables
                : base(now, earlier, true).differenceFrom(base(earlier, now, true));
    }

    private static Map<String, Object> entry(Combination swept, Outcome outcome) {
        var entry = new LinkedHashMap<String, Object>();
        entry.put("swept", swept.values());
        entry.put("folder", outcome.folder());
        entry.put("values", outcome.values());
        entry.put("notes", outcome.notes());
        outcome.failure().ifPresent(cause -> entry.put("error", cause));
        return entry;
    }

    private static List<Outcome> outcomes(@Nullable Object list) {
        return list instanceof List<?> entries
                ? entries.stream()
                        .map(Documents::entries)
                        .map(SweepRecord::outcome)
                        .toList()
                : List.of();
    }

    private static Outcome outcome(Map<String, Object> entry) {
        var values = new LinkedHashMap<String, Double>();
        Documents.entries(entry.get("values")).forEach((name, value) -> RunFolders.put(name, value, values));
        return new Outcome(
                new Combination(Documents.entries(entry.get("swept"))),
                String.valueOf(entry.get("folder")),
                values,
                RunFolders.notes(entry),
                Optional.ofNullable(entry.get("error")).map(String::valueOf));
    }

    /** A run that failed left nothing to lose. */
    private static Set<String> identities(Path folder) {
        return outcomes(Documents.readJson(TextFile.read(folder.resolve(Result.RESULT_FILE)))
                        .get(RUNS))
                .stream()
                .filter(run -> run.failure().isEmpty())
                .map(run -> RunFolders.identityIn(run.folder()))
                .collect(Collectors.toSet());
    }

    private static Set<String> keys(Provenance sweep) {
        return Documents.entries(sweep.settings().get(Grid.TABLE)).keySet();
    }

    /** Leaves out the swept values, and the swept tables that the other sweep lacks. */
    private static Provenance base(Provenance sweep, Provenance other, boolean withSettings) {
        var settings = new LinkedHashMap<>(withSettings ? sweep.settings() : Map.<String, Object>of());
        settings.remove(Grid.TABLE);
        var tables = new LinkedHashMap<>(sweep.inputs());
        tables.keySet()
                .removeIf(key -> key.contains(SWEPT_TABLE) && !other.inputs().containsKey(key));
        return new Provenance(settings, tables);
    }
}
