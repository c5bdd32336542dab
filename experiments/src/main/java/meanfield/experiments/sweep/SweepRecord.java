package meanfield.experiments.sweep;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.result.Provenance;
import meanfield.experiments.result.Result;
import meanfield.experiments.sweep.grid.Grid;

/** The {@code result.json} of a sweep, which decides whether a later sweep is the same one with other values. */
final class SweepRecord {
    /** Stands between the key and the path in the name of a table that is swept. */
    static final String SWEPT_TABLE = " = ";

    private static final String RUNS = "runs";
    private static final String FOLDER = "folder";

    private SweepRecord() {}

    static void addRuns(List<Outcome> outcomes, Result.Builder result) {
        result.entry(RUNS, outcomes.stream().map(SweepRecord::entry).toList());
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

    private static Map<String, Object> entry(Outcome outcome) {
        var entry = new LinkedHashMap<String, Object>();
        entry.put("values", outcome.combination().values());
        entry.put(FOLDER, outcome.folder());
        outcome.failure().ifPresent(cause -> entry.put("error", cause));
        return entry;
    }

    private static Set<String> identities(Path folder) {
        return Documents.readJson(TextFile.read(folder.resolve(Result.RESULT_FILE)))
                                .get(RUNS)
                        instanceof List<?> runs
                ? runs.stream()
                        .map(run -> RunFolders.identityIn(
                                String.valueOf(Documents.entries(run).get(FOLDER))))
                        .collect(Collectors.toSet())
                : Set.of();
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
