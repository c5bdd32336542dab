package meanfield.cli;

import java.nio.file.Path;
import meanfield.experiments.flow.TableDistance;
import meanfield.experiments.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code meanfield distance}. */
@Command(name = "distance", description = "Print the exact Wasserstein-1 distance between two tables of points.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DistanceCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(index = "0", paramLabel = "A.csv", description = "One point in each row, all of equal weight.")
    Path first;

    @Parameters(index = "1", paramLabel = "B.csv", description = "As many columns, and any number of rows.")
    Path second;

    @Override
    public void run() {
        VectorModule.warnIfMissing(spec.commandLine().getErr());
        spec.commandLine().getOut().println(TableDistance.between(read(first), read(second)));
    }

    private Table read(Path file) {
        Table table = Table.read(file);
        table.notes().forEach(note -> spec.commandLine().getErr().println("Note: " + note));
        return table;
    }
}
