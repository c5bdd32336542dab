package meanfield.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import meanfield.core.Parallel;
import meanfield.core.kernel.Kernels;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.Numbers;
import meanfield.experiments.result.Reading;
import meanfield.experiments.result.Result;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Status;
import meanfield.propagator.volterra.Condition;

/** What is printed at the end of a run. */
final class Summary {
    private static final int LINE_WIDTH = 100;
    private static final Set<String> NOT_AMONG_LAST_VALUES = Set.of("t", "log_psi", "log_j");

    private Summary() {}

    static String of(String description, Result result, Path folder, Duration taken) {
        String flow = FlowSummary.of(result);
        return Stream.of(
                        description + "\n",
                        flow.isEmpty() ? lastValues(result) : flow,
                        norms(result),
                        widths(result),
                        notes(result),
                        footer(result, folder, taken))
                .filter(paragraph -> !paragraph.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    private static String lastValues(Result result) {
        var table = new TextTable("lll");
        for (String name : result.series().keySet()) {
            if (!NOT_AMONG_LAST_VALUES.contains(name) && !Reading.isError(name)) {
                Reading last = Reading.find(name, result::last).orElseThrow();
                table.add(name, last.show(), kindOfError(last));
            }
        }
        String rows = table.render();
        return rows.isEmpty() ? "" : "At the end\n" + rows;
    }

    private static String kindOfError(Reading reading) {
        if (!reading.showsError()) {
            return "";
        }
        return reading.standardError() > 0 ? "(one standard error)" : "(estimated numerical error)";
    }

    private static String norms(Result result) {
        Optional<Reading> truth = Reading.find("log_psi", result::last);
        if (truth.isEmpty() && result.bounds().isEmpty()) {
            return "";
        }
        var table = new TextTable("lrrrl");
        table.add("", "norm", "log", "slack", "status");
        truth.ifPresent(log -> addNorm(table, "true ‖Ψ‖", log));
        Reading.find("log_j", result::last).ifPresent(log -> addNorm(table, "true ‖J‖", log));
        result.bounds().forEach((key, bound) -> addBound(table, key, bound, entryOf(key, result), truth));
        String sampled = truth.filter(
                        log -> log.standardError() > 0 && !result.bounds().isEmpty())
                .map(
                        log ->
                                "  Bounds and slack are for the linearisation along the particles that stand in for the limit.\n")
                .orElse("");
        return "From start to end (slack is a bound divided by ‖Ψ‖)\n" + table.render() + sampled + pairs(result);
    }

    private static void addNorm(TextTable table, String name, Reading log) {
        table.add(name, log.showExp(), log.show());
    }

    private static void addBound(
            TextTable table, String key, BoundResult bound, Map<String, Object> entry, Optional<Reading> truth) {
        String failsBy = reading(entry, "fails_by")
                .map(time -> "; above 2 by t = " + time.show())
                .orElse("");
        Optional<Reading> log = reading(entry, "log_bound");
        String status = bound.status().name().toLowerCase(Locale.ROOT).replace('_', ' ')
                + reading(entry, "condition")
                        .map(condition -> " (condition " + condition.show() + failsBy + longestInterval(bound) + ")")
                        .orElse("")
                + (bound.status() == Status.FAILS && log.isPresent() ? ", but the bound is valid" : "");
        table.add(
                key,
                log.map(Reading::showExp).orElse(""),
                log.map(Reading::show).orElse(""),
                log.flatMap(value -> truth.map(logPsi -> logPsi.slackOf(value)))
                        .map(Reading::showExp)
                        .orElse(""),
                status);
    }

    private static Map<String, Object> entryOf(String bound, Result result) {
        return Documents.entries(
                Documents.entries(result.entries().get("bounds")).get(bound));
    }

    private static Optional<Reading> reading(Map<String, Object> entry, String name) {
        return Reading.find(name, key -> Optional.ofNullable(entry.get(key)).map(Double.class::cast));
    }

    private static String longestInterval(BoundResult bound) {
        return bound.conditionOverTime()
                .filter(condition ->
                        !condition.holds() && condition.longestInterval().length() > 0)
                .map(Condition::longestInterval)
                .map(longest -> "; holds from " + Numbers.show(longest.start()) + " to " + Numbers.show(longest.end()))
                .orElse("");
    }

    private static String pairs(Result result) {
        Map<String, Object> pairs = Documents.entries(result.entries().get("pairs"));
        if (pairs.get("log_psi_max") instanceof Double logPsi && pairs.get("log_j_max") instanceof Double logJ) {
            return "\nBetween any two output times, ‖Ψ‖ reaches %s and ‖J‖ reaches %s.\n"
                    .formatted(Numbers.showExp(logPsi), Numbers.showExp(logJ));
        }
        return "";
    }

    private static String widths(Result result) {
        Map<String, Object> needed = Documents.entries(result.entries().get("width_needed"));
        if (!(needed.get("accuracy") instanceof Double accuracy)) {
            return "";
        }
        var table = new TextTable("lr");
        for (String name : List.of("function_error", "coupling_error")) {
            reading(needed, name)
                    .ifPresent(width -> table.add(
                            name,
                            width.showsError() ? width.show() : String.format(Locale.ROOT, "%,.0f", width.value())));
        }
        return "Estimated width that keeps an error within " + Numbers.show(accuracy) + " at all times\n"
                + table.render();
    }

    private static String notes(Result result) {
        List<String> notes = new ArrayList<>(result.notes());
        var keysByReason = new LinkedHashMap<String, String>();
        result.bounds()
                .forEach((key, bound) -> bound.reason()
                        // Where a lower bound shows that a condition fails, it does not matter why that is all there
                        // is.
                        .filter(reason -> bound.status() != Status.FAILS
                                || !entryOf(key, result).containsKey("fails_by"))
                        .ifPresent(
                                reason -> keysByReason.merge(reason, key, (earlier, later) -> earlier + ", " + later)));
        keysByReason.forEach((reason, keys) -> notes.add(keys + ": " + reason));
        return notes.stream().map(note -> wrap("Note: " + note)).collect(Collectors.joining());
    }

    private static String footer(Result result, Path folder, Duration taken) {
        var files = new ArrayList<>(List.of(Result.RESULT_FILE));
        files.addAll(result.files());
        return String.format(
                Locale.ROOT,
                "Wrote %s in %s\nTook %.1f s on %d %s, with %s\n",
                String.join(", ", files),
                folder,
                taken.toMillis() / 1000.0,
                Parallel.threads(),
                Parallel.threads() == 1 ? "thread" : "threads",
                Kernels.get().description());
    }

    static String wrap(String text) {
        String indent = " ".repeat("Note: ".length());
        String line = "(.{1," + (LINE_WIDTH - indent.length()) + "}|\\S+)(?: +|$)";
        return text.replaceAll(line, "$1\n" + indent).stripTrailing() + "\n";
    }
}
