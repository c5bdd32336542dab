package meanfield.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import meanfield.experiments.report.Report;
import meanfield.experiments.report.page.Page;
import meanfield.experiments.report.page.PageFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code meanfield report}. */
@Command(
        name = "report",
        description = "From stored results, write report.html, and each figure as PDF, SVG, PNG and CSV.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ReportCommand implements Runnable {
    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The folder of a run, or its result.json.")
    Path results;

    @Option(
            names = "--force",
            description = "Replace a report.html or figures that meanfield did not write, or that were edited.")
    boolean force;

    @Override
    public void run() {
        Path folder =
                results.endsWith("result.json") && Files.isRegularFile(results) ? results.resolveSibling("") : results;
        Page page = Report.of(folder);
        if (!force) {
            PageFiles.requireNothingLost(folder);
        }
        PrintWriter out = spec.commandLine().getOut();
        Path figures = PageFiles.writeFigures(page, folder, force);
        out.println("Wrote " + PageFiles.write(page, folder, force));
        out.println("Wrote each figure as PDF, SVG, PNG and CSV in " + figures);
    }
}
