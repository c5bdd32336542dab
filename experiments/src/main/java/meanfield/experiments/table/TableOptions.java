package meanfield.experiments.table;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import meanfield.experiments.io.Spelling;

/**
 * What the user says about a table that its file does not. A column is given by its name, as a {@code String}, or by its
 * place in the file, as an {@code Integer} from 1.
 *
 * @param header whether the first row names the columns; if this is empty, the file must make it plain
 * @param ignore the columns that are left out
 * @param categorical the columns that become one indicator for each of their values
 * @param dropMissing whether a row that lacks a value is left out, and not refused
 */
public record TableOptions(
        Origin origin, Optional<Boolean> header, List<Object> ignore, List<Object> categorical, boolean dropMissing) {
    public static final TableOptions DEFAULT =
            new TableOptions(Origin.SAMPLES, Optional.empty(), List.of(), List.of(), false);

    /** Where the options come from, which decides the remedies that a message offers and how it spells them. */
    public enum Origin {
        /** The keys beside a table of samples. */
        SAMPLES,
        /** The keys beside a table of neurons, which are {@code header} and {@code ignore}. */
        NEURONS,
        COMMAND_LINE,
        /** This program wrote the table, so every column is data whatever its name. */
        RESULT
    }

    public TableOptions {
        ignore = List.copyOf(ignore);
        categorical = List.copyOf(categorical);
    }

    boolean isForSamples() {
        return origin == Origin.SAMPLES || origin == Origin.COMMAND_LINE;
    }

    /** Returns an option with its value, as the user would write it. */
    String spell(String option, Object value) {
        if (origin != Origin.COMMAND_LINE) {
            return option + " = " + Spelling.shorten(Spelling.toml(value), 400);
        }
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        return items.stream()
                .map(item -> "--" + option + "=" + Spelling.shorten(Spelling.toml(item)))
                .limit(20)
                .collect(Collectors.joining(" "));
    }
}
