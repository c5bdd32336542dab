package meanfield.experiments.report;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.report.figure.Axis;
import meanfield.experiments.report.figure.Colour;
import meanfield.experiments.report.figure.Trace;
import meanfield.experiments.result.Provenance;
import meanfield.experiments.result.Reading;
import meanfield.experiments.result.Result;
import meanfield.experiments.result.ResultFile;
import meanfield.experiments.settings.InputFiles;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.experiments.settings.Settings;
import meanfield.experiments.table.Csv;

/** The files of one run. A value that is missing or of the wrong type is refused by its name. */
final class SavedRun {
    static final Axis TIME = Axis.linear("t", "time t");

    private final Path folder;
    private final Map<String, Csv> inMemory;
    private final Map<String, Object> document;
    private final ResultFile header;
    private final Section root;
    private final Section series;
    private final double[] times;

    SavedRun(Path folder, Map<String, Csv> inMemory) {
        this.folder = folder;
        this.inMemory = inMemory;
        Path file = folder.resolve(Result.RESULT_FILE);
        document = Documents.readJson(TextFile.read(file));
        header = ResultFile.of(file, document);
        root = new Settings(file, document, InputFiles.onDisk()).root();
        series = root.section("series");
        times = series.get("t").vector();
    }

    /** Returns a table at the top of {@code result.json}, which is empty if the run lacks it. */
    Section entry(String name) {
        return root.section(name);
    }

    Optional<Setting> find(String name) {
        return root.find(name);
    }

    /** Returns the method that a table of the experiment chose. */
    String method(String table) {
        return entry("experiment").section(table).get("method", "").text();
    }

    Provenance provenance() {
        return header.provenance();
    }

    List<String> notes() {
        return document.get("notes") instanceof List<?> notes
                ? notes.stream().map(String::valueOf).toList()
                : List.of();
    }

    double[] times() {
        return times;
    }

    double end() {
        return times[times.length - 1];
    }

    boolean has(String name) {
        return series.has(name);
    }

    double[] series(String name) {
        return overTime(series.get(name));
    }

    /** Reads a value for each time. */
    double[] overTime(Setting values) {
        double[] numbers = values.vector();
        if (numbers.length != times.length) {
            throw values.error(
                    "must have a value for each of the " + times.length + " times; run the experiment again");
        }
        return numbers;
    }

    /** Returns the values of a series with their errors. */
    List<Reading> readings(String name) {
        Map<String, Optional<double[]>> columns = new HashMap<>(Map.of(name, Optional.of(series(name))));
        return IntStream.range(0, times.length)
                .mapToObj(k -> Reading.find(
                                name,
                                column -> columns.computeIfAbsent(
                                                column, key -> series.find(key).map(this::overTime))
                                        .map(values -> values[k]))
                        .orElseThrow())
                .toList();
    }

    Reading last(String name) {
        return readings(name).get(times.length - 1);
    }

    Reading largest(String name) {
        return readings(name).stream()
                .max(Comparator.comparingDouble(Reading::value))
                .orElseThrow();
    }

    /** Returns a single number of a table with its errors, if it is there. */
    static Optional<Reading> reading(Section table, String name) {
        return Reading.find(name, key -> table.find(key).map(Setting::real));
    }

    /** Returns a series as a line with the band of its errors, if the run has it. */
    Optional<Trace> line(String name, String label, Colour colour) {
        return trace(name, values -> Trace.line(label, colour, times, values));
    }

    Optional<Trace> dashed(String name, String label, Colour colour) {
        return trace(name, values -> Trace.dashed(label, colour, times, values));
    }

    Optional<Trace> broad(String name, String label, Colour colour) {
        return trace(name, values -> Trace.broad(label, colour, times, values));
    }

    /** Returns a line for a gap between two runs from one start. At that start it is 0, whatever rounding left there. */
    Optional<Trace> gap(String name, String label, Colour colour) {
        return series.find(name).map(this::overTime).map(gaps -> {
            List<Reading> readings = new ArrayList<>(readings(name));
            readings.set(0, Reading.of(0));
            gaps[0] = 0;
            return Trace.line(label, colour, times, gaps).withErrors(readings).withKey(name);
        });
    }

    private Optional<Trace> trace(String name, Function<double[], Trace> style) {
        return series.find(name)
                .map(values ->
                        style.apply(overTime(values)).withErrors(readings(name)).withKey(name));
    }

    /** Returns a dashed line at one height, from the first time to the last. */
    Trace level(String key, String label, double height) {
        return Trace.dashed(label, Colour.GREY, new double[] {times[0], end()}, new double[] {height, height})
                .withKey(key);
    }

    /** Returns a table of at least so many columns, if the run wrote it. */
    Optional<Csv> table(String file, int columns) {
        if (!header.files().contains(file)) {
            return Optional.empty();
        }
        return Optional.ofNullable(inMemory.get(file)).or(() -> {
            Csv table = Csv.read(folder.resolve(file));
            if (table.names().size() < columns) {
                throw damaged(file);
            }
            return Optional.of(table);
        });
    }

    InputException damaged(String file) {
        return new InputException(folder.resolve(file), "is not as the run wrote it; run the experiment again");
    }
}
