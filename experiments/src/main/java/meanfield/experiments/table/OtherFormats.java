package meanfield.experiments.table;

import java.nio.file.Path;
import java.util.regex.Pattern;
import meanfield.experiments.io.InputException;

/** Refuses by name the formats of data sets that look much like a table. */
final class OtherFormats {
    private static final Pattern ARFF = Pattern.compile("(?i)@(?:relation|attribute)\\s.*");

    /** A label, and then pairs index:value. */
    private static final Pattern LIBSVM =
            Pattern.compile("[-+.,eE\\d]+\\s+(?:qid:\\d+\\s+)?\\d+:[-+.eE\\d]+(?:\\s+\\d+:.*|\\s*#.*)?");

    private OtherFormats() {}

    static void refuse(Path file, Rows rows, TableOptions options) {
        String first =
                rows.lines().filter(line -> !line.startsWith("%")).findFirst().orElse("");
        if (ARFF.matcher(first).matches()) {
            throw new InputException(
                    file, "is an ARFF file, not a table; convert it to CSV, or keep only the lines below @data");
        }
        // A time of day looks like a pair, and then the user has said what to do with it.
        if (LIBSVM.matcher(first).matches()
                && options.ignore().isEmpty()
                && options.categorical().isEmpty()) {
            throw new InputException(
                    file,
                    "is a LIBSVM file of pairs index:value, not a table; convert it to CSV with every value written"
                            + " out, as after scikit-learn's load_svmlight_file");
        }
    }
}
