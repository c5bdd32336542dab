package meanfield.experiments.settings;

import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.Standardization;
import meanfield.core.linear.Matrix;
import meanfield.experiments.io.Spelling;
import meanfield.experiments.table.Table;
import meanfield.experiments.table.TableOptions;

/**
 * The keys that say how to read a table, which stand beside the key that names its file. One that is left out is not
 * recorded among the settings, so an experiment is the same as it was before the key existed.
 */
public final class TableKeys {
    private static final String[] ALL = {"header", "ignore", "categorical", "missing"};

    private TableKeys() {}

    /** Returns the keys for a table of samples that is named in this section. */
    public static Keys ofSamples(String section) {
        return Keys.in(section, ALL);
    }

    /** Returns the keys for a table of neurons that is named in this section. */
    public static Keys ofNeurons(String section) {
        return Keys.in(section, "header", "ignore");
    }

    /** Refuses the keys in a section that names no table; the circumstance completes "does not apply". */
    public static void forbid(Section section, String circumstance) {
        section.forbid(circumstance, ALL);
    }

    /** Tells the user of the columns that standardizing turns into zeros. */
    public static void noteConstantColumns(Setting standardize, Table table) {
        Matrix byColumn = table.values().transpose();
        List<String> constant = IntStream.range(0, byColumn.rows())
                .filter(column -> Standardization.isConstant(byColumn.row(column)))
                .mapToObj(table::describeColumn)
                .toList();
        if (!constant.isEmpty()) {
            standardize.note("In %s, %s %s constant up to rounding, and so 0 after standardizing."
                    .formatted(
                            table.file().getFileName(),
                            Spelling.shorten(String.join(", ", constant), 200),
                            constant.size() == 1 ? "is" : "are"));
        }
    }

    static TableOptions read(Section section, TableOptions.Origin origin) {
        return new TableOptions(
                origin,
                section.find("header").map(Setting::flag),
                section.find("ignore").map(Setting::columns).orElse(List.of()),
                section.find("categorical").map(Setting::columns).orElse(List.of()),
                section.find("missing")
                        .map(missing ->
                                missing.choice(List.of("refuse", "drop")).equals("drop"))
                        .orElse(false));
    }
}
