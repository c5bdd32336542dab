package meanfield.experiments.settings;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;

/**
 * The keys that an experiment may have.
 *
 * @param paths dotted names, such as {@code time.end}; the keys in a list of tables are named without an index
 */
public record Keys(List<String> paths) {
    public Keys {
        paths = List.copyOf(paths);
    }

    /** Returns the keys of one table. The top of the file is the table {@code ""}. */
    public static Keys in(String table, String... keys) {
        return new Keys(Stream.of(keys).map(key -> join(table, key)).toList());
    }

    public Keys and(Keys more) {
        return new Keys(Stream.concat(paths.stream(), more.paths.stream()).toList());
    }

    /** Refuses the first key of the document that is not among these, and says which was probably meant. */
    public void requireKnown(Path file, Map<String, Object> document) {
        requireKnown(file, "", document);
    }

    static String join(String table, String key) {
        return table.isEmpty() ? key : table + "." + key;
    }

    private void requireKnown(Path file, String table, Object node) {
        List<String> known = namesIn(table);
        if (known.isEmpty()) {
            return;
        }
        if (node instanceof Collection<?> items) {
            items.forEach(item -> requireKnown(file, table, item));
        }
        Documents.entries(node).forEach((key, value) -> {
            if (!known.contains(key)) {
                throw new InputException(file, "unknown key " + join(table, key) + ". " + advice(key, known));
            }
            requireKnown(file, join(table, key), value);
        });
    }

    private List<String> namesIn(String table) {
        String prefix = join(table, "");
        return paths.stream()
                .filter(path -> path.startsWith(prefix))
                .map(path -> path.substring(prefix.length()).split("\\.", 2)[0])
                .distinct()
                .toList();
    }

    private String advice(String key, List<String> known) {
        Optional<String> elsewhere = paths.stream()
                .filter(path -> path.equals(key) || path.endsWith("." + key))
                .findFirst()
                .map(path -> path.equals(key)
                        ? "It belongs at the top, above every table. "
                        : "It belongs under [" + path.substring(0, path.length() - key.length() - 1) + "]. ");
        Optional<String> misspelt = Spelling.nearest(key, known).map(near -> "Did you mean " + near + "? ");
        return elsewhere.or(() -> misspelt).orElse("") + "The keys here are " + String.join(", ", known);
    }
}
