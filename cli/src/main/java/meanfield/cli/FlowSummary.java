package meanfield.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.Numbers;
import meanfield.experiments.result.Reading;
import meanfield.experiments.result.Result;

/** The paragraphs of a summary that belong to a flow. */
final class FlowSummary {
    private static final int MOST_SHOWN = 8;

    private FlowSummary() {}

    /** Returns nothing for a result of another kind. */
    static String of(Result result) {
        Map<String, Object> entries = result.entries();
        return Stream.of(
                        probes(entries.get("probes") instanceof List<?> probes ? probes : List.of()),
                        lipschitz(Documents.entries(entries.get("lipschitz"))),
                        training(Documents.entries(entries.get("train"))),
                        sampling(Documents.entries(entries.get("sample"))),
                        evaluation(Documents.entries(entries.get("evaluate"))))
                .filter(paragraph -> !paragraph.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    private static String probes(List<?> probes) {
        var table = new TextTable("lll");
        table.add("t", "x", "exact velocity");
        probes.stream()
                .limit(MOST_SHOWN)
                .map(Documents::entries)
                .forEach(probe -> table.add(show(probe, "t"), show(probe, "x"), show(probe, "velocity")));
        String more = probes.size() > MOST_SHOWN ? "  and " + (probes.size() - MOST_SHOWN) + " more\n" : "";
        return probes.isEmpty() ? "" : "Probes\n" + table.render() + more;
    }

    private static String lipschitz(Map<String, Object> entry) {
        var table = new TextTable("lrr");
        table.add("", "factor", "log");
        addLog(table, "true ‖∂ψ/∂x‖", entry, "log_amplification", "amplification_resolved");
        addLog(table, "one-sided bound", entry, "one_sided_integral", "integrals_resolved");
        addLog(table, "Grönwall's exp ∫Γ", entry, "integral", "integrals_resolved");
        addLog(table, "1/sigma_min (Lemma 3.3)", entry, "noise_rate_integral", "");
        return entry.isEmpty()
                ? ""
                : "Amplification (lower estimates, by search)\n" + table.render()
                        + "  Paths start in a box of radius %s. At t = 1 the region runs from %s to %s.\n"
                                .formatted(
                                        show(entry, "start_radius"),
                                        show(entry, "region_low"),
                                        show(entry, "region_high"));
    }

    private static String training(Map<String, Object> entry) {
        return entry.isEmpty()
                ? ""
                : "Trained for %s s, to a loss of %s.\n".formatted(show(entry, "seconds"), show(entry, "final_loss"));
    }

    private static String sampling(Map<String, Object> entry) {
        return entry.isEmpty()
                ? ""
                : "Drew %s samples from the %s field.\n".formatted(entry.get("count"), entry.get("field"));
    }

    private static String evaluation(Map<String, Object> entry) {
        var table = new TextTable("lll");
        addEstimate(table, "W1 to the target", entry, "w1");
        addEstimate(table, "its floor, between two draws", entry, "w1_floor");
        table.add("smoothing bias, at most", show(entry, "smoothing_bias"));
        if (entry.get("log_right_side") instanceof Double upper
                && entry.get("log_right_side_lower") instanceof Double lower) {
            addEstimate(table, "mean squared error of the field", entry, "field_mse");
            table.add(
                    "the network's ∫Γ",
                    show(entry, "lipschitz_lower"),
                    "by search, at most " + show(entry, "lipschitz_upper"));
            table.add(
                    "right side of Theorem 2.1",
                    Numbers.showExp(lower),
                    "by search, at most " + Numbers.showExp(upper));
        }
        return entry.isEmpty() ? "" : "Evaluation (± a standard error)\n" + table.render();
    }

    /** The flag is the key that is false if the value is unresolved. */
    private static void addLog(TextTable table, String name, Map<String, Object> entry, String key, String flag) {
        if (entry.get(key) instanceof Double log) {
            double error = entry.get(key + Reading.UNCERTAINTY) instanceof Double given ? given : 0;
            var reading = new Reading(log, 0, error, Boolean.FALSE.equals(entry.get(flag)));
            table.add(name, reading.showExp(), reading.show());
        }
    }

    private static void addEstimate(TextTable table, String name, Map<String, Object> entry, String key) {
        table.add(name, show(entry, key), "± " + show(entry, key + "_standard_error"));
    }

    private static String show(Map<String, Object> entry, String key) {
        if (entry.get(key) instanceof double[] vector) {
            return Arrays.stream(vector)
                    .limit(MOST_SHOWN)
                    .mapToObj(Numbers::show)
                    .collect(Collectors.joining(", ", "[", vector.length > MOST_SHOWN ? ", ...]" : "]"));
        }
        return entry.get(key) instanceof Double number ? Numbers.show(number) : "";
    }
}
