package meanfield.experiments.settings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import meanfield.core.kernel.WarmUp;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.table.Table;
import meanfield.experiments.table.TableOptions;

/** The settings of one experiment, and a record of what was read from them. */
public final class Settings {
    /** Such a table means a job for the kernels, and takes long enough to read for them to be compiled meanwhile. */
    private static final int LARGE_TABLE_BYTES = 1 << 20;

    /** A table that the experiment reads, by its absolute path and the digest of its bytes. */
    public record Input(String file, String sha256) {}

    private final Path file;
    private final InputFiles files;
    private final Section root;
    private final Map<String, Input> inputs = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    /**
     * Wraps a tree of maps, lists and values.
     *
     * @param file the file that messages name, and that paths are relative to
     */
    public Settings(Path file, Map<String, Object> document, InputFiles files) {
        this.file = file;
        this.files = files;
        this.root = new Section(this, "", document);
    }

    public Path file() {
        return file;
    }

    /** Returns the top of the file. */
    public Section root() {
        return root;
    }

    /** Returns every setting read so far, defaults too, with absolute paths and choices in their usual spelling. */
    public Map<String, Object> filled() {
        return root.filled();
    }

    /** Returns the tables read so far, by the dotted names of their keys. */
    public Map<String, Input> inputs() {
        return Collections.unmodifiableMap(inputs);
    }

    /** Returns what the user should know about how the tables were read. */
    public List<String> notes() {
        return notes.stream().distinct().toList();
    }

    /** Refuses a key that was given and never read. */
    public void requireAllRead() {
        root.requireAllRead();
    }

    Optional<TextFile> readFile(String key, Path path) {
        Optional<TextFile> source = files.find(path);
        source.ifPresent(
                found -> inputs.put(key, new Input(path.toAbsolutePath().toString(), found.sha256())));
        return source;
    }

    void note(String sentence) {
        notes.add(sentence);
    }

    Table readTable(TextFile source, TableOptions options) {
        if (source.bytes().length > LARGE_TABLE_BYTES) {
            WarmUp.start();
        }
        Table table = Table.read(source, options);
        notes.addAll(table.notes());
        return table;
    }
}
