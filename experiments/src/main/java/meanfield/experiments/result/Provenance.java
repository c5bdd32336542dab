package meanfield.experiments.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.settings.Settings.Input;

/**
 * Which experiment a result came from. Two are the same if their settings and the contents of their tables are, wherever
 * the files lie.
 *
 * @param settings the experiment with its defaults filled in
 * @param inputs its tables, by the dotted names of their keys
 */
public record Provenance(Map<String, Object> settings, Map<String, Input> inputs) {
    /** Returns the first way in which this experiment differs from an earlier one, in words. */
    public Optional<String> differenceFrom(Provenance earlier) {
        Map<String, String> then = earlier.flattened();
        Map<String, String> now = flattened();
        return Stream.concat(now.keySet().stream(), then.keySet().stream())
                .filter(key -> !Objects.equals(then.get(key), now.get(key)))
                .findFirst()
                .map(key -> inputs.containsKey(key) && earlier.inputs.containsKey(key)
                        ? "the table of " + key + " had other contents"
                        : "%s was %s and is now %s".formatted(key, show(then, key), show(now, key)));
    }

    /** Returns a digest that is the same for exactly the experiments that do not differ. */
    public String digest() {
        return TextFile.sha256(Documents.toJson(new TreeMap<>(flattened())).getBytes(UTF_8));
    }

    /** Returns the paths of the tables. */
    public List<Path> tables() {
        return inputs.values().stream().map(input -> Path.of(input.file())).toList();
    }

    /** Tells whether a file is one of the tables, under whatever name. */
    public boolean reads(Path file) throws IOException {
        for (Path table : tables()) {
            if (Files.exists(file) && Files.exists(table) && Files.isSameFile(file, table)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Throws {@link InputException} if a file that the settings name is not as it was. A missing one is left to the reader.
     *
     * @param result the file that records this, and that paths are relative to
     */
    public void requireUnchangedInputs(Path result) {
        Map<String, String> named = new Provenance(settings, Map.of()).flattened();
        inputs.forEach((key, input) -> {
            // The settings have the new path of a file that was moved, and none under this key for one that is swept.
            Path file = result.resolveSibling(named.getOrDefault(key, input.file()));
            if (Files.isRegularFile(file) && !TextFile.read(file).sha256().equals(input.sha256())) {
                throw new InputException(
                        file,
                        "has changed since " + result + " was computed, when its SHA-256 checksum was " + input.sha256()
                                + ". Restore it to repeat that run. To use it as it is now, run the experiment's TOML"
                                + " file, or a copy of this result without its \"inputs\"");
            }
        });
    }

    /** Returns each setting by its dotted name, with the digest of a table in place of its path. */
    public Map<String, String> flattened() {
        var leaves = new LinkedHashMap<String, String>();
        settings.forEach((key, value) -> flatten(key, value, leaves));
        inputs.forEach((key, input) -> leaves.put(key, "a table with digest " + input.sha256()));
        return leaves;
    }

    private static void flatten(String key, Object node, Map<String, String> leaves) {
        if (node instanceof Map) {
            Documents.entries(node).forEach((name, value) -> flatten(key + "." + name, value, leaves));
        } else if (node instanceof List<?> items && items.stream().anyMatch(Map.class::isInstance)) {
            for (int i = 0; i < items.size(); i++) {
                flatten(key + "[" + (i + 1) + "]", items.get(i), leaves);
            }
        } else {
            leaves.put(key, spell(node));
        }
    }

    private static String spell(Object value) {
        return value instanceof List<?> items
                ? items.stream().map(Provenance::spell).toList().toString()
                : value.toString();
    }

    private static String show(Map<String, String> leaves, String key) {
        return Spelling.shorten(leaves.getOrDefault(key, "not set"));
    }
}
