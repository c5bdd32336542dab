package meanfield.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import meanfield.experiments.io.Numbers;
import meanfield.experiments.sweep.Outcome;
import meanfield.experiments.sweep.Sweep;
import meanfield.experiments.sweep.SweepResult;
import meanfield.experiments.sweep.scaling.Estimate;
import meanfield.experiments.sweep.scaling.Mean;
import meanfield.experiments.sweep.scaling.Scaling;

/** What a sweep prints. The tables in its folder have the rest. */
final class SweepSummary {
    private static final int MOST_ROWS = 20;
    private static final int MOST_QUANTITIES = 3;

    private SweepSummary() {}

    static String of(SweepResult result, Path folder, Duration taken) {
        int failed = result.failures().size();
        return result.description() + "\n\n" + means(result) + exponents(result) + constants(result)
                + result.notes().stream()
                        .map(note -> Summary.wrap("Note: " + note))
                        .collect(Collectors.joining())
                + String.format(
                        Locale.ROOT,
                        "Wrote %s in %s\nTook %.1f s: %d computed, %d reused, %d failed\n",
                        String.join(", ", Sweep.RUNS_FILE, Sweep.MEANS_FILE, Sweep.FITS_FILE),
                        folder,
                        taken.toMillis() / 1000.0,
                        result.runs().size() - result.reused() - failed,
                        result.reused(),
                        failed);
    }

    /** Lists the runs that failed with their causes, or returns nothing. */
    static String failures(SweepResult result) {
        List<Outcome> failed = result.failures();
        if (failed.isEmpty()) {
            return "";
        }
        return "meanfield: %d of %d runs failed; the same command tries only those again\n"
                        .formatted(failed.size(), result.runs().size())
                + failed.stream()
                        .limit(MOST_ROWS)
                        .map(run ->
                                "  " + run.combination() + ": " + run.failure().orElseThrow() + "\n")
                        .collect(Collectors.joining())
                + more(failed.size(), Sweep.RUNS_FILE);
    }

    private static String means(SweepResult result) {
        List<String> quantities =
                result.mainQuantities().stream().limit(MOST_QUANTITIES).toList();
        var rows = result.statistics().means().stream()
                .filter(mean -> quantities.contains(mean.quantity()))
                .collect(Collectors.groupingBy(Mean::combination, LinkedHashMap::new, Collectors.toList()));
        if (rows.isEmpty()) {
            return "";
        }
        var table = new TextTable("lr" + "l".repeat(quantities.size()));
        table.add(cells("", "runs", quantities));
        rows.values().stream()
                .limit(MOST_ROWS)
                .forEach(means -> table.add(cells(
                        means.get(0).combination().toString(),
                        String.valueOf(means.get(0).runs()),
                        quantities.stream()
                                .map(quantity -> means.stream()
                                        .filter(mean -> mean.quantity().equals(quantity))
                                        .map(mean -> withError(mean.estimate()))
                                        .findAny()
                                        .orElse(""))
                                .toList())));
        return table.render() + more(rows.size(), Sweep.MEANS_FILE) + "\n";
    }

    private static String exponents(SweepResult result) {
        List<Scaling> scalings = result.mainScalings();
        if (scalings.isEmpty()) {
            return "";
        }
        var table = new TextTable("llrlrl");
        table.add("", "against", "exponent", "95% interval", "last slope");
        for (Scaling scaling : scalings.subList(0, Math.min(scalings.size(), MOST_ROWS))) {
            Estimate exponent = scaling.exponent();
            table.add(
                    Scaling.isLogarithm(scaling.quantity()) ? "exp " + scaling.quantity() : scaling.quantity(),
                    scaling.key(),
                    fixed(exponent.value()),
                    exponent.hasInterval() ? fixed(exponent.low()) + " to " + fixed(exponent.high()) : "none",
                    fixed(scaling.lastSlope().value()),
                    result.scope(scaling));
        }
        return table.render() + more(scalings.size(), Sweep.FITS_FILE) + "\n";
    }

    private static String constants(SweepResult result) {
        var table = new TextTable("llll");
        result.mainScalings().stream()
                .filter(scaling -> scaling.quantity().equals("function_error"))
                .limit(MOST_ROWS)
                .forEach(scaling -> result.infiniteWidthConstant(scaling).ifPresent(constant -> {
                    Mean widest = scaling.means().get(scaling.means().size() - 1);
                    table.add(
                            "m · function_error",
                            withError(widest.estimate().times(scaling.x(widest))) + " at m = "
                                    + (long) scaling.x(widest),
                            Numbers.show(constant) + " at infinite width",
                            scaling.fixed().toString());
                }));
        return table.render().isEmpty() ? "" : table.render() + "\n";
    }

    private static String withError(Estimate estimate) {
        return Numbers.show(estimate.value())
                + (estimate.hasInterval() ? " ± " + Numbers.showRoughly(estimate.standardError()) : "");
    }

    private static String fixed(double exponent) {
        return String.format(Locale.ROOT, "%.3f", exponent).replace("-0.000", "0.000");
    }

    private static String[] cells(String first, String second, List<String> rest) {
        return Stream.concat(Stream.of(first, second), rest.stream()).toArray(String[]::new);
    }

    private static String more(int rows, String file) {
        return rows > MOST_ROWS ? "  and " + (rows - MOST_ROWS) + " more in " + file + "\n" : "";
    }
}
