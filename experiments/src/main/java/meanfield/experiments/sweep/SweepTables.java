package meanfield.experiments.sweep;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import meanfield.experiments.io.Spelling;
import meanfield.experiments.result.Reading;
import meanfield.experiments.sweep.grid.Key;
import meanfield.experiments.sweep.scaling.Estimate;
import meanfield.experiments.sweep.scaling.Fit;
import meanfield.experiments.sweep.scaling.Mean;
import meanfield.experiments.sweep.scaling.Scaling;
import tools.jackson.core.io.NumberOutput;

/** The tables of a sweep as CSV. A value that a row lacks is an empty cell. */
final class SweepTables {
    /** Text that a spreadsheet would take for a formula, a number or a date, unless an apostrophe comes first. */
    private static final Pattern MISREAD = Pattern.compile("(?s)\\s*[=+\\-@].*|[\\t\\r].*|[\\d.][\\d.,:/eE+\\- %]*");

    private static final Pattern PLAIN = Pattern.compile("[\\w./=+-]*");

    private SweepTables() {}

    static String runs(SweepResult result) {
        var columns = new ArrayList<String>();
        result.axes().forEach(axis -> axis.keys().forEach(key -> columns.add(key.text())));
        result.runs().stream()
                .flatMap(run -> run.values().keySet().stream())
                .distinct()
                .filter(name -> !columns.contains(name))
                .forEach(columns::add);
        columns.addAll(result.failures().isEmpty() ? List.of("folder") : List.of("folder", "error"));
        return csv(columns, result.runs().stream().map(SweepTables::row));
    }

    static String means(SweepResult result) {
        return csv(
                columns(result, "quantity", "runs", "mean", "standard_error"),
                result.statistics().means().stream().map(SweepTables::row));
    }

    static String fits(SweepResult result) {
        return csv(
                columns(
                        result,
                        "quantity",
                        "against",
                        "exponent",
                        "low",
                        "high",
                        "last_slope",
                        "infinite_width_constant",
                        "points",
                        "least",
                        "greatest",
                        "law",
                        "rate",
                        "rate_low",
                        "rate_high",
                        "last_rate"),
                result.statistics().scalings().stream().map(scaling -> row(scaling, result)));
    }

    private static Map<String, Object> row(Outcome run) {
        var row = new LinkedHashMap<String, Object>(run.values());
        row.putAll(run.combination().values());
        run.failure().ifPresentOrElse(cause -> row.put("error", cause), () -> row.put("folder", run.folder()));
        return row;
    }

    private static Map<String, Object> row(Mean mean) {
        var row = new LinkedHashMap<>(mean.combination().values());
        row.putAll(Map.of(
                "quantity",
                mean.quantity() + (mean.atLeast() ? Reading.AT_LEAST : ""),
                "runs",
                mean.runs(),
                "mean",
                mean.estimate().value()));
        if (mean.estimate().hasInterval()) {
            row.put("standard_error", mean.estimate().standardError());
        }
        return row;
    }

    private static Map<String, Object> row(Scaling scaling, SweepResult result) {
        Fit fit = scaling.fit();
        Estimate slope = fit.slope();
        var row = new LinkedHashMap<>(scaling.fixed().values());
        row.putAll(Map.of(
                "quantity",
                scaling.quantity(),
                "against",
                scaling.key(),
                "law",
                scaling.law().word()));
        row.put(fit.slopeName(), slope.value());
        row.put(fit.exponential() ? "last_rate" : "last_slope", fit.lastSlope().value());
        row.putAll(Map.of("points", scaling.means().size(), "least", scaling.least(), "greatest", scaling.greatest()));
        if (slope.hasInterval()) {
            String prefix = fit.exponential() ? "rate_" : "";
            row.putAll(Map.of(prefix + "low", slope.low(), prefix + "high", slope.high()));
        }
        result.infiniteWidthConstant(scaling).ifPresent(constant -> row.put("infinite_width_constant", constant));
        return row;
    }

    private static List<String> columns(SweepResult result, String... more) {
        return Stream.concat(
                        result.axes().stream()
                                .filter(axis -> !axis.isSeed())
                                .flatMap(axis -> axis.keys().stream())
                                .map(Key::text),
                        Stream.of(more))
                .toList();
    }

    private static String csv(List<String> columns, Stream<Map<String, Object>> rows) {
        return Stream.concat(
                        Stream.of(List.<Object>copyOf(columns)),
                        rows.map(row -> columns.stream()
                                .map(name -> row.getOrDefault(name, ""))
                                .toList()))
                .map(cells -> cells.stream().map(SweepTables::cell).collect(Collectors.joining(",", "", "\n")))
                .collect(Collectors.joining());
    }

    private static String cell(Object value) {
        if (value instanceof Double number) {
            return NumberOutput.toString(number, true);
        }
        String text =
                value instanceof String own ? (MISREAD.matcher(own).matches() ? "'" : "") + own : Spelling.toml(value);
        return PLAIN.matcher(text).matches() ? text : '"' + text.replace("\"", "\"\"") + '"';
    }
}
