package meanfield.experiments.result;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import meanfield.core.NumericalException;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.settings.Settings.Input;

/**
 * What a {@code result.json} says about the run that wrote it.
 *
 * @param files the names of the other files that the run wrote beside it
 */
public record ResultFile(Provenance provenance, List<String> files) {
    /** Reads a file of this format or an earlier one, or throws {@link InputException}. */
    public static ResultFile read(Path file) {
        return of(file, Documents.readJson(TextFile.read(file)));
    }

    /** Does the same for a file that has been parsed. */
    public static ResultFile of(Path file, Map<String, Object> document) {
        if (!(document.get("format_version") instanceof Integer format) || !document.containsKey("experiment")) {
            throw new InputException(
                    file, "is not a result of meanfield; give an experiment in TOML, or a result.json");
        } else if (format > Version.FORMAT) {
            throw new InputException(
                    file, "has format " + format + ", and this version reads " + Version.FORMAT + "; update meanfield");
        }
        var inputs = new LinkedHashMap<String, Input>();
        Documents.entries(document.get("inputs")).forEach((key, node) -> {
            Map<String, Object> input = Documents.entries(node);
            inputs.put(key, new Input(String.valueOf(input.get("file")), String.valueOf(input.get("sha256"))));
        });
        List<String> files = document.get("files") instanceof List<?> names
                ? names.stream().map(String::valueOf).toList()
                : List.of();
        return new ResultFile(new Provenance(Documents.entries(document.get("experiment")), inputs), files);
    }

    /** Returns the text of the file. */
    static String format(Provenance provenance, Result result) {
        var inputs = new LinkedHashMap<String, Object>();
        provenance.inputs().forEach((key, input) -> {
            var entry = new LinkedHashMap<String, Object>();
            entry.put("file", input.file());
            entry.put("sha256", input.sha256());
            inputs.put(key, entry);
        });
        var document = new LinkedHashMap<String, Object>();
        document.put("format_version", Version.FORMAT);
        document.put("program_version", Version.program());
        document.put("program_build", Version.build());
        document.put("experiment", provenance.settings());
        document.put("inputs", inputs);
        document.put("files", result.files());
        document.put("notes", result.notes());
        document.put("series", result.series());
        document.putAll(result.entries());
        try {
            return Documents.toJson(document);
        } catch (IllegalArgumentException notFinite) {
            throw new NumericalException("a result left the range of a double; rescale the problem");
        }
    }
}
