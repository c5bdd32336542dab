package meanfield.experiments.sweep;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.result.Reading;
import meanfield.experiments.result.Result;
import meanfield.experiments.result.ResultFile;
import meanfield.experiments.result.Version;
import meanfield.experiments.sweep.grid.Key;
import org.jspecify.annotations.Nullable;

/** The folders of a sweep's runs, with names such as {@code runs/width=64_seed=1_3f9a0c1e5b7d2468}. */
final class RunFolders {
    private static final String RUNS = "runs";
    private static final int LONGEST_LABEL = 80;
    private static final String VERSION = Version.program();

    /** The flags of a flow's {@code lipschitz}, and the columns that are only lower bounds where one is false. */
    private static final Map<String, List<String>> RESOLVED = Map.of(
            "amplification_resolved",
            List.of("lipschitz.log_amplification"),
            "integrals_resolved",
            List.of("lipschitz.integral", "lipschitz.one_sided_integral", "lipschitz_integral", "one_sided_integral"));

    private final Path root;
    private final AtomicInteger outdated = new AtomicInteger();

    /** A run keeps its folder when a key is added to the sweep or a value is spelt otherwise. */
    private final Map<String, String> existing = new HashMap<>();

    RunFolders(Path root) {
        this.root = root;
        Path runs = root.resolve(RUNS);
        try (Stream<Path> folders = Files.list(Files.createDirectories(runs))) {
            folders.map(folder -> folder.getFileName().toString())
                    .sorted()
                    .forEach(name -> existing.putIfAbsent(identityIn(name), RUNS + "/" + name));
        } catch (IOException failure) {
            throw new InputException(
                    runs,
                    "results cannot be written here (" + InputException.reason(failure)
                            + "); choose another folder with --out");
        }
    }

    static String identityIn(String folder) {
        return folder.substring(folder.lastIndexOf('_') + 1);
    }

    /** Returns the folder of a run, relative to the sweep's. */
    String of(Run run) {
        String label = run.combination().values().entrySet().stream()
                .map(entry -> plain(new Key(entry.getKey()).shortName()) + "=" + plain(Spelling.toml(entry.getValue())))
                .collect(Collectors.joining("_"));
        return existing.getOrDefault(
                run.identity(),
                RUNS + "/" + label.substring(0, Math.min(label.length(), LONGEST_LABEL)) + "_" + run.identity());
    }

    /** Returns what the run found if its whole result is saved, and a failure if another experiment's is in its place. */
    Optional<Outcome> saved(Run run) {
        return read(run, false);
    }

    /** Does the same, but passes over a result that lacks a part, or that another build of the program computed. */
    Optional<Outcome> reusable(Run run) {
        return read(run, true);
    }

    private static boolean isOfThisBuild(Map<String, Object> document) {
        return VERSION.equals(document.get("program_version"))
                && Version.build().equals(document.get("program_build"));
    }

    private Optional<Outcome> read(Run run, boolean reusing) {
        Path file = root.resolve(of(run)).resolve(Result.RESULT_FILE);
        Map<String, Object> document;
        ResultFile found;
        try {
            document = Documents.readJson(TextFile.read(file));
            found = ResultFile.of(file, document);
        } catch (InputException missingOrBroken) {
            return Optional.empty();
        }
        if (!Plan.identity(found.provenance()).equals(run.identity())) {
            return Optional.of(failed(run, file + " is the result of another experiment; move its folder away"));
        } else if (reusing && !isOfThisBuild(document)) {
            outdated.incrementAndGet();
            return Optional.empty();
        } else if (document.containsKey(Result.FAILED)) {
            String cause = String.join(" ", notes(document)) + " The other results are in " + of(run);
            return reusing ? Optional.empty() : Optional.of(failed(run, cause));
        }
        return Optional.of(new Outcome(run.combination(), of(run), values(document), notes(document), Optional.empty()))
                .filter(outcome ->
                        found.files().stream().map(file::resolveSibling).allMatch(Files::exists));
    }

    /** Returns how many results of another build {@link #reusable} has passed over. */
    int outdated() {
        return outdated.get();
    }

    Outcome failed(Run run, String cause) {
        return new Outcome(run.combination(), of(run), Map.of(), List.of(), Optional.of(cause));
    }

    private static Map<String, Double> values(Map<String, Object> result) {
        var values = new LinkedHashMap<String, Double>();
        Documents.entries(result.get("series")).forEach((name, series) -> {
            if (series instanceof List<?> numbers && !numbers.isEmpty()) {
                put(name, numbers.get(numbers.size() - 1), values);
            }
        });
        Documents.entries(result.get("bounds")).forEach((key, node) -> {
            Map<String, Object> bound = Documents.entries(node);
            put("log_bound_" + key, bound.get("log_bound"), values);
            put("log_bound_" + key + Reading.UNCERTAINTY, bound.get("log_bound" + Reading.UNCERTAINTY), values);
            put("condition_" + key, bound.get("condition"), values);
            put("condition_" + key + Reading.AT_LEAST, bound.get("condition" + Reading.AT_LEAST), values);
        });
        result.forEach((table, node) ->
                Documents.entries(node).forEach((name, value) -> put(table + "." + name, value, values)));
        if (result.get("probes") instanceof List<?> probes) {
            for (int k = 0; k < probes.size(); k++) {
                putEach(
                        "probes[" + (k + 1) + "].velocity",
                        Documents.entries(probes.get(k)).get("velocity"),
                        values);
            }
        }
        // A time would make the table differ from one machine to the next.
        values.keySet().removeIf(name -> name.endsWith("seconds"));
        return marked(values, Documents.entries(result.get("lipschitz")));
    }

    private static Map<String, Double> marked(Map<String, Double> values, Map<String, Object> flags) {
        List<String> unresolved = RESOLVED.entrySet().stream()
                .filter(flag -> Boolean.FALSE.equals(flags.get(flag.getKey())))
                .flatMap(flag -> flag.getValue().stream())
                .toList();
        var marked = new LinkedHashMap<String, Double>();
        values.forEach((name, value) -> marked.put(unresolved.contains(name) ? name + Reading.AT_LEAST : name, value));
        return marked;
    }

    static List<String> notes(Map<String, Object> table) {
        return table.get("notes") instanceof List<?> sentences
                ? sentences.stream().map(String::valueOf).toList()
                : List.of();
    }

    static void put(String name, @Nullable Object value, Map<String, Double> values) {
        if (value instanceof Number number) {
            values.put(name, number.doubleValue());
        }
    }

    private static void putEach(String name, @Nullable Object vector, Map<String, Double> values) {
        if (vector instanceof List<?> numbers) {
            for (int i = 0; i < numbers.size(); i++) {
                put(name + "[" + (i + 1) + "]", numbers.get(i), values);
            }
        }
    }

    private static String plain(String text) {
        return text.replaceAll("^[^\\w.-]+|[^\\w.-]+$", "").replaceAll("[^\\w.-]+", "-");
    }
}
