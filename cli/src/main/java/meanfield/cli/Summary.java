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
import meanfield.experiments.result.Result;
import meanfield.propagator.bound.BoundResult;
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
        var table = new TextTable("ll");
        for (String name : result.series().keySet()) {
            if (!NOT_AMONG_LAST_VALUES.contains(name)) {
                table.add(name, Numbers.show(result.last(name).orElseThrow()));
            }
        }
        String rows = table.render();
        return rows.isEmpty() ? "" : "At the end\n" + rows;
    }

    private static String norms(Result result) {
        Optional<Double> truth = result.last("log_psi");
        if (truth.isEmpty() && result.bounds().isEmpty()) {
            return "";
        }
        var table = new TextTable("lrrrl");
        table.add("", "norm", "log", "slack", "status");
        truth.ifPresent(log -> addNorm(table, "true ‖Ψ‖", log));
        result.last("log_j").ifPresent(log -> addNorm(table, "true ‖J‖", log));
        result.bounds().forEach((key, bound) -> addBound(table, key, bound, truth));
        return "From start to end (slack is a bound divided by ‖Ψ‖)\n" + table.render() + pairs(result);
    }

    private static void addNorm(TextTable table, String name, double log) {
        table.add(name, Numbers.showExp(log), Numbers.show(log));
    }

    private static void addBound(TextTable table, String key, BoundResult bound, Optional<Double> truth) {
        String status = bound.status().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        if (bound.condition().isPresent()) {
            status += " (condition " + Numbers.show(bound.condition().getAsDouble()) + longestInterval(bound) + ")";
        }
        if (bound.logBound().isEmpty()) {
            table.add(key, "", "", "", status);
            return;
        }
        double log = bound.logBound().getAsDouble();
        String slack = truth.map(logPsi -> Numbers.showExp(log - logPsi)).orElse("");
        table.add(key, Numbers.showExp(log), Numbers.show(log), slack, status);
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
            if (needed.get(name) instanceof Double width) {
                table.add(name, String.format(Locale.ROOT, "%,.0f", width));
            }
        }
        return "Estimated width that keeps an error within " + Numbers.show(accuracy) + " at all times\n"
                + table.render();
    }

    private static String notes(Result result) {
        List<String> notes = new ArrayList<>(result.notes());
        var keysByReason = new LinkedHashMap<String, String>();
        result.bounds()
                .forEach((key, bound) -> bound.reason()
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
