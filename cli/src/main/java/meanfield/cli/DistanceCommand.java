package meanfield.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import meanfield.experiments.flow.TableDistance;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.table.Table;
import meanfield.experiments.table.TableOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code meanfield distance}. */
@Command(
        name = "distance",
        description = "Print the exact Wasserstein-1 distance between two tables of points.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DistanceCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "A.csv", description = "One point in each row, all of equal weight.")
    Path first;

    @Parameters(index = "1", paramLabel = "B.csv", description = "As many columns, and any number of rows.")
    Path second;

    @Option(
            names = "--header",
            arity = "0..1",
            paramLabel = "true|false",
            description = "Whether the first row names the columns, where the files do not make it plain.")
    @Nullable
    Boolean header;

    @Option(names = "--header-a", arity = "0..1", paramLabel = "true|false", description = "The same for A.csv alone.")
    @Nullable
    Boolean firstHeader;

    @Option(names = "--header-b", arity = "0..1", paramLabel = "true|false", description = "The same for B.csv alone.")
    @Nullable
    Boolean secondHeader;

    @Option(
            names = "--ignore",
            paramLabel = "COLUMN",
            description = "Leave out a column, by its name or its number from 1. May be repeated.")
    List<String> ignore = new ArrayList<>();

    @Option(names = "--ignore-a", paramLabel = "COLUMN", description = "The same for A.csv alone.")
    List<String> firstIgnore = new ArrayList<>();

    @Option(names = "--ignore-b", paramLabel = "COLUMN", description = "The same for B.csv alone.")
    List<String> secondIgnore = new ArrayList<>();

    @Option(
            names = "--categorical",
            paramLabel = "COLUMN",
            description = "Turn a column into an indicator for each value that either table has. May be repeated.")
    List<String> categorical = new ArrayList<>();

    @Option(
            names = "--missing",
            paramLabel = "refuse|drop",
            description = "What becomes of a row with an empty cell, NA, nan or ?. Default: refuse.")
    String missing = "refuse";

    @Override
    public void run() {
        VectorModule.warnIfMissing(spec.commandLine().getErr());
        if (!missing.matches("(?i)refuse|drop")) {
            throw new ParameterException(spec.commandLine(), "--missing is " + missing + "; it must be refuse or drop");
        }
        spec.commandLine()
                .getOut()
                .println(TableDistance.between(
                        read(first, firstHeader, firstIgnore), read(second, secondHeader, secondIgnore)));
    }

    private static List<Object> columns(Stream<String> words) {
        return words.<Object>map(word -> word.matches("\\d{1,9}") ? Integer.valueOf(word) : word)
                .toList();
    }

    private Table read(Path file, @Nullable Boolean ownHeader, List<String> ownIgnore) {
        var options = new TableOptions(
                TableOptions.Origin.COMMAND_LINE,
                Optional.ofNullable(ownHeader == null ? header : ownHeader),
                columns(Stream.concat(ignore.stream(), ownIgnore.stream())),
                columns(categorical.stream()),
                missing.equalsIgnoreCase("drop"));
        Table table = Table.read(TextFile.read(file), options);
        table.notes().forEach(note -> spec.commandLine().getErr().println("Note: " + note));
        return table;
    }
}
