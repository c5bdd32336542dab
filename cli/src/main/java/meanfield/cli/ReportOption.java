package meanfield.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.Supplier;
import meanfield.experiments.report.page.Page;
import meanfield.experiments.report.page.PageFiles;
import picocli.CommandLine.Option;

/** The report that follows a run, unless {@code --no-report} is given. */
final class ReportOption {
    @Option(names = "--no-report", description = "Write no report.html. The command report can make it later.")
    boolean unwanted;

    private boolean force;

    /** The results are saved, and only the report is missing. */
    static final class Failure extends RuntimeException {
        Failure(Path folder, Throwable cause) {
            super(
                    "the results are saved in " + folder + ", but there is no report: " + cause.getMessage()
                            + ". The command report tries again",
                    cause);
        }
    }

    /** Refuses, before anything is computed, a folder in which the report would replace a file of the user's. */
    void check(Path folder, boolean force) {
        this.force = force;
        if (!unwanted && !force) {
            PageFiles.requireNothingLost(folder);
        }
    }

    /** Follows the saving of results. An earlier report goes in any case, since it may tell of other results. */
    void write(Path folder, Supplier<Page> page, PrintWriter out) {
        try {
            PageFiles.remove(folder);
            if (!unwanted) {
                out.println("The report is " + PageFiles.write(page.get(), folder, force));
            }
        } catch (RuntimeException | OutOfMemoryError failure) {
            throw new Failure(folder, failure);
        }
    }
}
