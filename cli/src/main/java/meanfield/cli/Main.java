package meanfield.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.Objects;
import meanfield.experiments.result.Version;
import meanfield.experiments.sweep.run.Runner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The program's entry point. */
@Command(
        name = "meanfield",
        description = "Two-layer networks beside their mean-field limit: propagators and bounds on the gap.",
        subcommands = {
            RunCommand.class,
            ReportCommand.class,
            DistanceCommand.class,
            ExamplesCommand.class,
            CompletionCommand.class,
            HelpCommand.class
        },
        mixinStandardHelpOptions = true,
        versionProvider = Main.ProgramVersion.class,
        scope = ScopeType.INHERIT,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:done", "1:the run failed", "2:the input is wrong"})
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        exitAfter(null, arguments);
    }

    /** Does what {@link #main} does. Given a runner, {@code run} takes only sweeps, and computes them there. */
    public static void exitAfter(@Nullable Runner sweepRunner, String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        System.setProperty("java.awt.headless", "true");
        CommandLine parser = commandLine();
        Objects.requireNonNull(parser.getSubcommands().get("run")).<RunCommand>getCommand().sweepRunner = sweepRunner;
        System.exit(execute(
                parser, new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), arguments));
    }

    /** Runs a command line in this process, and returns its exit status. */
    public static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        return execute(commandLine(), out, err, arguments);
    }

    private static int execute(CommandLine parser, PrintWriter out, PrintWriter err, String... arguments) {
        try {
            return parser.setOut(out)
                    .setErr(err)
                    .setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure, err))
                    .execute(arguments);
        } catch (OutOfMemoryError failure) {
            return Failures.report(failure, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Returns the parser of all commands. */
    public static CommandLine commandLine() {
        CommandLine parser = new CommandLine(new Main()).setExpandAtFiles(false);
        // In the annotation, every command would inherit it.
        parser.getCommandSpec().usageMessage().footer("%nStart with: meanfield examples single-index");
        Objects.requireNonNull(parser.getSubcommands().get("help"))
                .getCommandSpec()
                .usageMessage()
                .header(new String[0])
                .synopsisHeading("Usage: ")
                .description("Describe a command and its options.");
        return parser;
    }

    static final class ProgramVersion implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"meanfield " + Version.program()};
        }
    }
}
