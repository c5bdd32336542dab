package meanfield.experiments.table;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;
import meanfield.experiments.io.TextFile;

/** The numbers of a file: at least one row, all finite. It remembers their lines, so that a message can point at one. */
public final class Table {
    private final Path file;
    private final Matrix values;
    private final List<String> names;
    private final int[] lines;
    private final List<String> notes;

    Table(Path file, Matrix values, List<String> names, int[] lines, List<String> notes) {
        this.file = file;
        this.values = values;
        this.names = List.copyOf(names);
        this.lines = lines;
        this.notes = List.copyOf(notes);
    }

    /**
     * Reads a table.
     *
     * @throws InputException if a value is missing or no number, or the file can be read in two ways
     */
    public static Table read(Path file) {
        return read(TextFile.read(file));
    }

    /** Reads a table from a file that is already in memory. */
    public static Table read(TextFile file) {
        try (var rows = new Rows(file)) {
            return new TableReader(file.path(), rows).read();
        }
    }

    public Path file() {
        return file;
    }

    public Matrix values() {
        return values;
    }

    /** Returns a name for each column, or none if the file has no header. */
    public List<String> names() {
        return names;
    }

    /** Returns sentences about what in the file was not taken for data, comments and the header aside. */
    public List<String> notes() {
        return notes;
    }

    /** Returns the line of the file, from 1, that holds a row, from 0. */
    public int line(int row) {
        return lines[row];
    }

    /**
     * Returns the index of the column of this name. Letter case matters only between names that differ in nothing else.
     *
     * @throws IllegalArgumentException unless exactly one column has the name
     */
    public int column(String name) {
        if (names.isEmpty()) {
            throw new IllegalArgumentException(file + " has no header; add a first line that names its columns");
        }
        int[] exact = columns(name.strip()::equals);
        int[] found = exact.length > 0 ? exact : columns(name.strip()::equalsIgnoreCase);
        if (found.length == 0) {
            throw new IllegalArgumentException(file + " has no such column. " + Spelling.suggest(name, names));
        } else if (found.length > 1) {
            throw new IllegalArgumentException(file + " has " + found.length + " columns of that name; rename one");
        }
        return found[0];
    }

    /** Returns words for a column, from 0, such as {@code column 3 ("bmi")}. */
    public String describeColumn(int column) {
        return describeColumn(names, column);
    }

    static String describeColumn(List<String> names, int column) {
        boolean named = column < names.size() && !names.get(column).isEmpty();
        return "column " + (column + 1) + (named ? " (" + Spelling.quote(names.get(column)) + ")" : "");
    }

    private int[] columns(Predicate<String> matches) {
        return IntStream.range(0, names.size())
                .filter(column -> matches.test(names.get(column)))
                .toArray();
    }
}
