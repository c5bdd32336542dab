package meanfield.experiments.result;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;
import meanfield.experiments.table.Csv;
import meanfield.propagator.PairNorms;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.lyapunov.Gauge;
import meanfield.propagator.system.Piece;
import meanfield.propagator.volterra.Condition;

/** How pairs and bounds are spelt in the files of a result. */
public final class AnalysisFormat {
    private AnalysisFormat() {}

    static Map<String, Object> largest(PairNorms pairs) {
        var largest = new LinkedHashMap<String, Object>();
        largest.put("log_j_max", pairs.logJMax());
        largest.put("log_psi_max", pairs.logPsiMax());
        return largest;
    }

    /** Returns a row for each pair of times s ≤ t. */
    static Csv table(PairNorms pairs, double[] times) {
        DoubleStream.Builder cells = DoubleStream.builder();
        for (int earlier = 0; earlier < times.length; earlier++) {
            for (int later = earlier; later < times.length; later++) {
                cells.add(times[earlier]).add(times[later]);
                cells.add(pairs.logJ(later, earlier)).add(pairs.logPsi(later, earlier));
            }
        }
        List<String> names = List.of("s", "t", "log_j", "log_psi");
        double[] values = cells.build().toArray();
        return new Csv(names, Matrix.wrap(values.length / names.size(), names.size(), values));
    }

    /** Returns the bounds as {@code result.json} holds them. */
    public static Map<String, Object> bounds(Map<String, BoundResult> bounds) {
        var entries = new LinkedHashMap<String, Object>();
        bounds.forEach((key, bound) -> entries.put(key, bound(key, bound)));
        return entries;
    }

    /** Returns the condition over time or the gauge, whichever the bound has. */
    static Optional<Csv> evidence(BoundResult bound) {
        return bound.conditionOverTime()
                .map(AnalysisFormat::table)
                .or(() -> bound.gauge().map(AnalysisFormat::table));
    }

    private static Csv table(Condition condition) {
        return new Csv(
                List.of("t", "condition"),
                Matrix.of(condition.times(), condition.values()).transpose());
    }

    private static Csv table(Gauge gauge) {
        List<String> names = IntStream.rangeClosed(0, gauge.width())
                .mapToObj(column -> column == 0 ? "t" : "r_" + (column - 1))
                .toList();
        double[] cells = DoubleStream.of(gauge.times())
                .flatMap(time -> DoubleStream.concat(DoubleStream.of(time), DoubleStream.of(gauge.at(time))))
                .toArray();
        return new Csv(names, Matrix.wrap(cells.length / names.size(), names.size(), cells));
    }

    private static Map<String, Object> bound(String key, BoundResult bound) {
        var entry = new LinkedHashMap<String, Object>();
        entry.put("status", bound.status().name().toLowerCase(Locale.ROOT));
        bound.condition().ifPresent(condition -> entry.put("condition", condition));
        bound.conditionAtLeast().ifPresent(atLeast -> {
            entry.put("condition_at_least", atLeast.value());
            atLeast.failsBy().ifPresent(time -> entry.put("fails_by", time));
        });
        bound.logBound().ifPresent(logBound -> entry.put("log_bound", logBound));
        bound.logBoundOverTime().ifPresent(logs -> entry.put("log_bound_over_time", logs));
        bound.conditionOverTime().ifPresent(condition -> {
            Piece longest = condition.longestInterval();
            entry.put("longest_interval", List.of(longest.start(), longest.end()));
            entry.put("condition_file", Result.fileOfBound(key));
        });
        bound.gauge().ifPresent(gauge -> {
            entry.put("gauge_file", Result.fileOfBound(key));
            entry.put("gauge_interpolation", gauge.degree() == 1 ? "linear" : "quadratic");
        });
        bound.reason().ifPresent(reason -> entry.put("reason", reason));
        return entry;
    }
}
