package meanfield.experiments.result;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import meanfield.core.NumericalException;
import meanfield.experiments.table.Csv;
import meanfield.propagator.AnalysisResult;
import meanfield.propagator.bound.BoundResult;

/** What a run found. Every series is finite and has a value at each of the times {@code t}. */
public final class Result {
    public static final String RESULT_FILE = "result.json";
    public static final String SERIES_FILE = "series.csv";
    public static final String PAIRS_FILE = "pairs.csv";

    /** The entry that names the parts that were asked for and failed. A whole result has none. */
    public static final String FAILED = "failed";

    private final Map<String, double[]> series;
    private final Map<String, BoundResult> bounds;
    private final Map<String, Object> entries;
    private final Map<String, Csv> tables;
    private final Map<String, String> texts;
    private final List<String> notes;

    private Result(Builder builder) {
        series = copyInOrder(builder.series);
        bounds = copyInOrder(builder.bounds);
        entries = copyInOrder(builder.entries);
        texts = copyInOrder(builder.texts);
        notes = List.copyOf(builder.notes);
        var columns = new LinkedHashMap<>(series);
        bounds.forEach(
                (key, bound) -> bound.logBoundOverTime().ifPresent(logs -> columns.put("log_bound_" + key, logs)));
        columns.forEach(this::requireFinite);
        var files = new LinkedHashMap<String, Csv>();
        if (!columns.isEmpty()) {
            files.put(SERIES_FILE, Csv.ofColumns(columns));
        }
        files.putAll(builder.tables);
        tables = copyInOrder(files);
    }

    /** Returns the name of the file for a bound's condition over time or its gauge. */
    public static String fileOfBound(String key) {
        return "bound_" + key + ".csv";
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Returns the series by their names in {@code result.json}. The arrays must not be changed. */
    public Map<String, double[]> series() {
        return series;
    }

    /** Returns the value of a series at the last time, if the run has that series. */
    public Optional<Double> last(String name) {
        return Optional.ofNullable(series.get(name)).map(values -> values[values.length - 1]);
    }

    public Map<String, BoundResult> bounds() {
        return bounds;
    }

    /** Returns what {@code result.json} holds beside the series, such as {@code pairs}, as maps, lists and values. */
    public Map<String, Object> entries() {
        return entries;
    }

    /** Returns the tables by the names of their files. */
    public Map<String, Csv> tables() {
        return tables;
    }

    /** Returns the files that are not tables, such as a trained model, by their names. */
    public Map<String, String> texts() {
        return texts;
    }

    /** Returns the names of all its files but {@code result.json}. */
    public List<String> files() {
        return Stream.concat(tables.keySet().stream(), texts.keySet().stream()).toList();
    }

    /** Returns what a reader of the numbers should know, in sentences. */
    public List<String> notes() {
        return notes;
    }

    private void requireFinite(String name, double[] values) {
        for (int i = 0; i < values.length; i++) {
            if (!Double.isFinite(values[i])) {
                throw NumericalException.at(
                        times(series)[i], name + " left the range of a double; rescale the problem");
            }
        }
    }

    private static double[] times(Map<String, double[]> series) {
        return Objects.requireNonNull(series.get("t"), "the series t comes first");
    }

    private static <T> Map<String, T> copyInOrder(Map<String, T> map) {
        return Collections.unmodifiableMap(new LinkedHashMap<>(map));
    }

    /** Collects the parts of a result, and keeps their order. */
    public static final class Builder {
        private final Map<String, double[]> series = new LinkedHashMap<>();
        private final Map<String, BoundResult> bounds = new LinkedHashMap<>();
        private final Map<String, Object> entries = new LinkedHashMap<>();
        private final Map<String, Csv> tables = new LinkedHashMap<>();
        private final Map<String, String> texts = new LinkedHashMap<>();
        private final List<String> notes = new ArrayList<>();
        private final List<String> failed = new ArrayList<>();

        private Builder() {}

        /** Adds a value for each time. The times themselves come first, as {@code t}. */
        public Builder series(String name, double[] values) {
            series.put(name, values);
            return this;
        }

        /** Adds a tree of maps, lists and values to the top of {@code result.json}. */
        public Builder entry(String name, Object tree) {
            entries.put(name, tree);
            return this;
        }

        /** Adds a file, which the job must have announced. */
        public Builder table(String file, Csv table) {
            tables.put(file, table);
            return this;
        }

        /** Adds a file that is not a table, which the job must have announced. */
        public Builder text(String file, String contents) {
            texts.put(file, contents);
            return this;
        }

        public Builder notes(List<String> sentences) {
            notes.addAll(sentences);
            return this;
        }

        /** Records that a part is missing, and why. */
        public Builder failed(String part, NumericalException cause) {
            failed.add(part);
            notes.add(part + " failed, and its results are left out: " + cause.getMessage() + ".");
            return entry(FAILED, List.copyOf(failed));
        }

        /** Adds the norms, the pairs and the bounds that an analysis has. */
        public Builder analysis(AnalysisResult analysis) {
            analysis.norms().ifPresent(norms -> series("log_j", norms.logJ()).series("log_psi", norms.logPsi()));
            analysis.pairs()
                    .ifPresent(pairs -> entry("pairs", AnalysisFormat.largest(pairs))
                            .table(PAIRS_FILE, AnalysisFormat.table(pairs, times(series))));
            bounds.putAll(analysis.bounds());
            bounds.forEach(
                    (key, bound) -> AnalysisFormat.evidence(bound).ifPresent(csv -> table(fileOfBound(key), csv)));
            return entry("bounds", AnalysisFormat.bounds(bounds));
        }

        /** Returns the result, or throws {@link NumericalException} if a series is not finite. */
        public Result build() {
            return new Result(this);
        }
    }
}
