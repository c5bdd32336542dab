package meanfield.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import meanfield.experiments.io.Numbers;
import meanfield.experiments.result.Reading;
import meanfield.experiments.sweep.Outcome;
import meanfield.experiments.sweep.Sweep;
import meanfield.experiments.sweep.SweepResult;
import meanfield.experiments.sweep.scaling.Estimate;
import meanfield.experiments.sweep.scaling.Fit;
import meanfield.experiments.sweep.scaling.Mean;
import meanfield.experiments.sweep.scaling.Scaling;

/** What a sweep prints. The tables in its folder have the rest. */
final class SweepSummary {
    private static final int MOST_ROWS = 20;
    private static final int MOST_QUANTITIES = 3;

    private SweepSummary() {}

    static String of(SweepResult result, Path folder, Duration taken) {
        int failed = result.failures().size();
        return result.description() + "\n\n" + means(result) + laws(result, false) + laws(result, true)
                + constants(result)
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
        return result.columnsOfTables(MOST_QUANTITIES).stream()
                .map(quantities -> means(result, quantities))
                .collect(Collectors.joining());
    }

    private static String means(SweepResult result, List<String> quantities) {
        List<List<String>> rows = result.rowsOfMeans(quantities, Reading::show);
        var table = new TextTable("lr" + "l".repeat(quantities.size()));
        table.add(Stream.concat(Stream.of("", "runs"), quantities.stream()).toArray(String[]::new));
        rows.stream().limit(MOST_ROWS).forEach(row -> table.add(row.toArray(String[]::new)));
        return table.render() + more(rows.size(), Sweep.MEANS_FILE) + "\n";
    }

    /** Returns the table of the exponents p in c x^p, or that of the rates r in c e^(rx). */
    private static String laws(SweepResult result, boolean exponential) {
        List<Scaling> scalings = result.mainScalings().stream()
                .filter(scaling -> scaling.fit().exponential() == exponential)
                .toList();
        if (scalings.isEmpty()) {
            return "";
        }
        DoubleFunction<String> words = exponential ? Numbers::show : SweepSummary::fixed;
        var table = new TextTable("llrlrll");
        table.add(
                "",
                "against",
                scalings.get(0).fit().slopeName(),
                "95% interval",
                exponential ? "last rate" : "last slope",
                "law");
        for (Scaling scaling : scalings.subList(0, Math.min(scalings.size(), MOST_ROWS))) {
            Fit fit = scaling.fit();
            Estimate slope = fit.slope();
            table.add(
                    Scaling.isLogarithm(scaling.quantity()) ? "exp " + scaling.quantity() : scaling.quantity(),
                    scaling.key(),
                    words.apply(slope.value()),
                    slope.hasInterval() ? words.apply(slope.low()) + " to " + words.apply(slope.high()) : "none",
                    words.apply(fit.lastSlope().value()),
                    scaling.law().word(),
                    result.scope(scaling));
        }
        return table.render() + more(scalings.size(), Sweep.FITS_FILE) + "\n";
    }

    private static String constants(SweepResult result) {
        var table = new TextTable("llll");
        result.mainScalings().stream()
                .filter(scaling -> scaling.quantity().equals("function_error"))
                .limit(MOST_ROWS)
                .forEach(scaling -> result.infiniteWidthConstant(scaling.key(), scaling.quantity(), scaling.fixed())
                        .ifPresent(constant -> {
                            Mean widest = scaling.means().get(scaling.means().size() - 1);
                            table.add(
                                    "m · function_error",
                                    widest.reading().times(scaling.x(widest)).show() + " at m = "
                                            + (long) scaling.x(widest),
                                    constant.show() + " at infinite width",
                                    scaling.fixed().toString());
                        }));
        return table.render().isEmpty() ? "" : table.render() + "\n";
    }

    private static String fixed(double exponent) {
        return String.format(Locale.ROOT, "%.3f", exponent).replace("-0.000", "0.000");
    }

    private static String more(int rows, String file) {
        return rows > MOST_ROWS ? "  and " + (rows - MOST_ROWS) + " more in " + file + "\n" : "";
    }
}
