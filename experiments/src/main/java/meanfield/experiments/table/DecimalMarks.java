package meanfield.experiments.table;

import java.nio.file.Path;
import java.util.regex.Pattern;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;
import org.jspecify.annotations.Nullable;

/** Makes sure that a table's points or commas mark decimals, and not thousands. */
final class DecimalMarks {
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+−]?[1-9]\\d{0,2}[.,]\\d{3}");

    private record Marked(int line, String cell, boolean comma) {}

    private final Path file;
    private @Nullable Marked first;
    private boolean proven;

    DecimalMarks(Path file) {
        this.file = file;
    }

    /** Takes note of a cell that is a number. */
    void see(int line, String cell) {
        boolean comma = cell.indexOf(',') >= 0;
        if (!comma && cell.indexOf('.') < 0) {
            return;
        }
        if (first == null) {
            first = new Marked(line, cell, comma);
        } else if (first.comma() != comma) {
            throw new InputException(
                    file,
                    line,
                    "%s and %s on line %d mix points and commas; use one decimal mark, and none for thousands"
                            .formatted(Spelling.quote(cell), Spelling.quote(first.cell()), first.line()));
        }
        proven = proven || !MAYBE_THOUSANDS.matcher(cell).matches();
    }

    /** Commas are the usual mark beside semicolons, and points elsewhere. The other needs a number that proves it. */
    void requireUnambiguous(Separator separator) {
        if (first != null && !proven && first.comma() != (separator == Separator.SEMICOLON)) {
            throw new InputException(
                    file,
                    first.line(),
                    Spelling.quote(first.cell()) + " can be read in two ways: with decimals, or with thousands."
                            + " Save the table with commas between columns, decimal points, and no mark for thousands");
        }
    }
}
