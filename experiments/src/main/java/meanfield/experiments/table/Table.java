package meanfield.experiments.table;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Memory;
import meanfield.core.linear.Matrix;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;
import meanfield.experiments.io.TextFile;

/** The numbers of a file: at least one row, all finite. It remembers their lines, so that a message can point at one. */
public final class Table {
    private final Path file;

    /** A column for each variable. That of a categorical one holds the place of its value among its categories. */
    private final Matrix cells;

    private final List<Variable> variables;
    private final List<Variable> variableOfColumn;
    private final Matrix values;
    private final List<String> names;
    private final int[] lines;
    private final List<String> notes;

    Table(Path file, Matrix cells, List<Variable> variables, int[] lines, List<String> notes) {
        this.file = file;
        this.cells = cells;
        this.variables = List.copyOf(variables);
        this.lines = lines;
        this.notes = List.copyOf(notes);
        variableOfColumn = variables.stream()
                .flatMap(variable -> variable.names().stream().map(name -> variable))
                .toList();
        List<String> all = variables.stream()
                .flatMap(variable -> variable.names().stream())
                .toList();
        names = all.stream().allMatch(String::isEmpty) ? List.of() : all;
        values = variables.stream().anyMatch(Variable::isCategorical) ? withIndicators() : cells;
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
        return read(file, TableOptions.DEFAULT);
    }

    /** Reads a table that has text, missing values or a header of numbers. */
    public static Table read(TextFile file, TableOptions options) {
        try (var rows = new Rows(file)) {
            return new TableReader(file.path(), rows, options).read();
        }
    }

    public Path file() {
        return file;
    }

    public Matrix values() {
        return values;
    }

    /** Returns a name for each column, or none if no column has one. An indicator's is like {@code sex=female}. */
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

    /** Tells whether a column, from 0, is the indicator of one value of a categorical column. */
    public boolean isIndicator(int column) {
        return variableOfColumn.get(column).isCategorical();
    }

    /**
     * Returns the index of the column of this name, or of its first indicator. Letter case matters only between names
     * that differ in nothing else.
     *
     * @throws IllegalArgumentException unless exactly one column has the name
     */
    public int column(String name) {
        if (names.isEmpty()) {
            throw new IllegalArgumentException(file
                    + " has no header; add a first line that names its columns, or set header = true if it has one");
        }
        try {
            int found =
                    Columns.indexOf(name, variables.stream().map(Variable::name).toList());
            return variableOfColumn.indexOf(variables.get(found));
        } catch (IllegalArgumentException unknown) {
            throw new IllegalArgumentException(file + " " + unknown.getMessage(), unknown);
        }
    }

    /** Returns words for a column, from 0: its name in quotes, or else its number among those that are kept. */
    public String describeColumn(int column) {
        boolean named = column < names.size() && !names.get(column).isEmpty();
        return "column " + (named ? Spelling.quote(names.get(column)) : column + 1);
    }

    /**
     * Returns this table with an indicator, of zeros, for each category that only another has.
     *
     * @throws InputException unless the two have their categorical columns in the same places
     */
    public Table withCategoriesOf(Table other) {
        if (!categoricalPlaces().equals(other.categoricalPlaces())) {
            throw new InputException(
                    file, "has its categorical columns in other places than " + other.file + "; give one order");
        } else if (categoricalPlaces().isEmpty()) {
            return this;
        }
        Variable[] joint = variables.toArray(Variable[]::new);
        int[][] places = new int[joint.length][];
        for (int j : categoricalPlaces()) {
            List<String> own = joint[j].categories();
            joint[j] = Variable.categorical(
                    joint[j].name(),
                    Stream.concat(own.stream(), other.variables.get(j).categories().stream())
                            .toList());
            places[j] = joint[j].placesOf(own);
        }
        Matrix moved = Matrix.from(
                cells.rows(),
                joint.length,
                (i, j) -> joint[j].isCategorical() ? places[j][(int) cells.get(i, j)] : cells.get(i, j));
        return new Table(file, moved, List.of(joint), lines, notes);
    }

    private List<Integer> categoricalPlaces() {
        return IntStream.range(0, variables.size())
                .filter(j -> variables.get(j).isCategorical())
                .boxed()
                .toList();
    }

    private Matrix withIndicators() {
        int width = variableOfColumn.size();
        double count = (double) cells.rows() * width;
        String what = cells.rows() + " rows of " + width + " numbers, with an indicator for each category";
        if (count > Integer.MAX_VALUE - 8) {
            throw new InputException(file, "would have " + what + "; ignore a column that has so many values");
        }
        Memory.require(Double.BYTES * count, "reading " + file + " as " + what + ",");
        double[] numbers = new double[(int) count];
        for (int i = 0, at = 0; i < cells.rows(); i++) {
            for (int j = 0; j < cells.columns(); j++) {
                Variable variable = variables.get(j);
                if (variable.isCategorical()) {
                    numbers[at + (int) cells.get(i, j)] = 1;
                    at += variable.categories().size();
                } else {
                    numbers[at++] = cells.get(i, j);
                }
            }
        }
        return Matrix.wrap(cells.rows(), width, numbers);
    }
}
