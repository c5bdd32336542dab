package meanfield.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Schedule;
import meanfield.experiments.Experiment;
import meanfield.experiments.report.Report;
import meanfield.experiments.result.Result;
import meanfield.experiments.sweep.Sweep;
import meanfield.experiments.sweep.SweepResult;
import meanfield.experiments.sweep.run.LocalRunner;
import meanfield.experiments.sweep.run.Runner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code meanfield run}. */
@Command(
        name = "run",
        description = "Run an experiment or a sweep, print a summary, and save the results and a report.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RunCommand implements Callable<Integer> {
    private static final int MOST_THREADS = 1024;

    @Spec
    CommandSpec spec;

    @Parameters(paramLabel = "FILE", description = "An experiment in TOML, or a result.json to run again.")
    Path file;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder for the results. The default for NAME.toml is results/NAME.")
    @Nullable
    Path out;

    @Option(names = "--force", description = "Replace the results of a different experiment.")
    boolean force;

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "Default: one for each core. The results do not depend on it.")
    int threads = Math.min(Parallel.threads(), MOST_THREADS);

    @Option(
            names = "--checkpoint-seconds",
            paramLabel = "N",
            description =
                    "The time between checkpoints, from which the same command goes on if it is killed. Default: ${DEFAULT-VALUE}.")
    BigDecimal checkpointSeconds = BigDecimal.valueOf(Schedule.DEFAULT_SECONDS);

    @Mixin
    ReportOption report;

    /** What computes a sweep in place of this process. */
    @Nullable
    Runner sweepRunner;

    @Override
    public Integer call() {
        if (threads < 1 || threads > MOST_THREADS) {
            throw new ParameterException(
                    spec.commandLine(), "--threads is " + threads + "; it must be from 1 to " + MOST_THREADS);
        }
        if (checkpointSeconds.signum() < 0) {
            throw new ParameterException(
                    spec.commandLine(), "--checkpoint-seconds is " + checkpointSeconds + "; it must be 0 or more");
        }
        VectorModule.warnIfMissing(spec.commandLine().getErr());
        Map<String, Object> document = Experiment.document(file);
        report.check(folder(), force);
        if (sweepRunner != null || Sweep.isIn(document)) {
            return Parallel.withThreads(threads, () -> runSweep(document));
        }
        return Parallel.withThreads(threads, () -> runOne(document));
    }

    private int runSweep(Map<String, Object> document) {
        long began = System.nanoTime();
        Sweep sweep = Sweep.of(file, document);
        PrintWriter err = spec.commandLine().getErr();
        SweepResult result;
        try (var progress = ProgressDisplay.onStandardError(err)) {
            result = sweep.on(sweepRunner == null ? new LocalRunner(checkpoints()) : sweepRunner)
                    .runInto(folder(), force, progress);
        }
        Duration taken = Duration.ofNanos(System.nanoTime() - began);
        spec.commandLine().getOut().print(SweepSummary.of(result, folder(), taken));
        spec.commandLine().getOut().flush();
        err.print(SweepSummary.failures(result));
        report.write(
                folder(), () -> Report.of(folder(), result), spec.commandLine().getOut());
        return result.failures().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private Schedule checkpoints() {
        return Schedule.every(Duration.ofNanos((long) (checkpointSeconds.doubleValue() * 1e9)));
    }

    private Path folder() {
        return out == null ? Path.of("results", Experiment.nameOf(file)) : out;
    }

    private int runOne(Map<String, Object> document) {
        long began = System.nanoTime();
        Experiment experiment = Experiment.of(file, document);
        Path folder = folder();
        Result result;
        try (var progress = ProgressDisplay.onStandardError(spec.commandLine().getErr())) {
            result = experiment.runInto(folder, force, checkpoints(), progress);
        }
        PrintWriter printed = spec.commandLine().getOut();
        printed.print(
                Summary.of(experiment.description(), result, folder, Duration.ofNanos(System.nanoTime() - began)));
        printed.flush();
        report.write(folder, () -> Report.of(folder, result), printed);
        Object failed = result.entries().get(Result.FAILED);
        if (failed != null) {
            spec.commandLine().getErr().println("meanfield: " + failed + " failed; the other results are saved");
            return ExitCode.SOFTWARE;
        }
        return ExitCode.OK;
    }
}
