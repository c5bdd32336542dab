package meanfield.experiments.table;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;

/** What becomes of each column of a file. Columns count from 0 here, and from 1 for the user. */
final class Columns {
    enum Role {
        NUMBER,
        CATEGORY,
        ROW_NAME,
        IGNORED
    }

    private final Path file;
    private final Layout layout;
    private final TableOptions options;
    private final Role[] roles;

    Columns(Path file, Layout layout, TableOptions options) {
        this.file = file;
        this.layout = layout;
        this.options = options;
        roles = new Role[layout.width()];
        Arrays.setAll(roles, column -> column < layout.margin() ? Role.IGNORED : Role.NUMBER);
        if (layout.hasRowNames() && options.origin() != TableOptions.Origin.RESULT) {
            roles[layout.margin()] = Role.ROW_NAME;
        }
        options.ignore().forEach(key -> roles[find("ignore", key)] = Role.IGNORED);
        for (Object key : options.categorical()) {
            int column = find("categorical", key);
            if (roles[column] == Role.IGNORED) {
                throw new InputException(file, describe(column) + " is both ignored and categorical; choose one");
            }
            roles[column] = Role.CATEGORY;
        }
        if (kept().length == 0) {
            throw new InputException(file, "has no column left; ignore fewer");
        }
    }

    /**
     * Returns the index of a name. Letter case matters only between names that differ in nothing else.
     *
     * @throws IllegalArgumentException unless exactly one column has the name; its message lacks a subject
     */
    static int indexOf(String name, List<String> names) {
        int[] exact = matching(names, name.strip()::equals);
        int[] found = exact.length > 0 ? exact : matching(names, name.strip()::equalsIgnoreCase);
        if (found.length == 0) {
            throw new IllegalArgumentException("has no such column. " + Spelling.suggest(name, names));
        } else if (found.length > 1) {
            throw new IllegalArgumentException("has " + found.length + " columns of that name; rename one");
        }
        return found[0];
    }

    Role role(int column) {
        return roles[column];
    }

    int[] kept() {
        return IntStream.range(0, roles.length)
                .filter(column -> roles[column] == Role.NUMBER || roles[column] == Role.CATEGORY)
                .toArray();
    }

    /** Returns the name of a column, which is empty if it has none. */
    String name(int column) {
        return column < layout.header().size() ? layout.header().get(column) : "";
    }

    /** Returns words for a column, such as {@code column 3 ("bmi")}. */
    String describe(int column) {
        return "column " + (column + 1) + (name(column).isEmpty() ? "" : " (" + Spelling.quote(name(column)) + ")");
    }

    /** Returns what stands for a column in the options. */
    Object key(int column) {
        String name = name(column);
        boolean unique = matching(layout.header(), name::equals).length == 1;
        return unique && Cells.isWord(name) && name.matches("[^\"\\\\\\p{Cntrl}]{1,40}") ? name : (Object) (column + 1);
    }

    private int find(String option, Object key) {
        String subject = options.spell(option, List.of(key)) + ", but the table ";
        if (key instanceof Integer number) {
            if (number >= 1 && number <= roles.length) {
                return number - 1;
            } else if (!layout.header().contains(key.toString())) {
                throw new InputException(file, subject + "has the columns 1 to " + roles.length);
            }
        } else if (layout.header().isEmpty()) {
            throw new InputException(
                    file,
                    subject + "has no header. Give the column's number, from 1, or set " + options.spell("header", true)
                            + " if the first row holds the names");
        }
        try {
            return indexOf(key.toString(), layout.header());
        } catch (IllegalArgumentException unknown) {
            throw new InputException(file, subject + unknown.getMessage());
        }
    }

    private static int[] matching(List<String> names, Predicate<String> matches) {
        return IntStream.range(0, names.size())
                .filter(column -> matches.test(names.get(column)))
                .toArray();
    }
}
