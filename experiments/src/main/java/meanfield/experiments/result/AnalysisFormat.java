package meanfield.experiments.result;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import meanfield.core.linear.Matrix;
import meanfield.experiments.table.Csv;
import meanfield.propagator.PairNorms;
import meanfield.propagator.bound.BoundResult;

/** How pairs and bounds are spelt in the files of a result. */
final class AnalysisFormat {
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

    static Map<String, Object> bounds(Map<String, BoundResult> bounds) {
        var entries = new LinkedHashMap<String, Object>();
        bounds.forEach((key, bound) -> entries.put(key, bound(bound)));
        return entries;
    }

    private static Map<String, Object> bound(BoundResult bound) {
        var entry = new LinkedHashMap<String, Object>();
        entry.put("status", bound.status().name().toLowerCase(Locale.ROOT));
        bound.condition().ifPresent(condition -> entry.put("condition", condition));
        bound.logBound().ifPresent(logBound -> entry.put("log_bound", logBound));
        bound.logBoundOverTime().ifPresent(logs -> entry.put("log_bound_over_time", logs));
        bound.reason().ifPresent(reason -> entry.put("reason", reason));
        return entry;
    }
}
