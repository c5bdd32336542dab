package meanfield.experiments.sweep;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Schedule;
import meanfield.experiments.Experiment;
import meanfield.experiments.io.InputException;
import meanfield.experiments.result.Result;
import meanfield.experiments.result.ResultFolder;
import meanfield.experiments.sweep.grid.Axis;
import meanfield.experiments.sweep.grid.Combination;
import meanfield.experiments.sweep.grid.Grid;
import meanfield.experiments.sweep.run.Batch;
import meanfield.experiments.sweep.run.LocalRunner;
import meanfield.experiments.sweep.run.Runner;
import meanfield.experiments.sweep.run.Task;

/** An experiment with a table {@code [sweep]}, every combination of which has been checked. */
public final class Sweep {
    public static final String RUNS_FILE = "sweep.csv";
    public static final String MEANS_FILE = "means.csv";
    public static final String FITS_FILE = "fits.csv";

    private final Plan plan;
    private final Runner runner;

    private Sweep(Plan plan, Runner runner) {
        this.plan = plan;
        this.runner = runner;
    }

    /**
     * Reads a file with a {@code [sweep]}, or the sweep that a {@code result.json} records.
     *
     * @throws InputException if anything is wrong in any of its runs
     */
    public static Sweep read(Path file) {
        return of(file, Experiment.document(file));
    }

    /**
     * Checks a sweep given as a tree of maps, lists and values.
     *
     * @param file the file that messages name, and that paths are relative to
     */
    public static Sweep of(Path file, Map<String, Object> document) {
        return new Sweep(new Plan(file, document), new LocalRunner(Schedule.DEFAULT));
    }

    /** Returns whether a document is a sweep and not a single experiment. */
    public static boolean isIn(Map<String, Object> document) {
        return document.containsKey(Grid.TABLE);
    }

    /** Returns the same sweep, computed there in place of this process. */
    public Sweep on(Runner runner) {
        return new Sweep(plan, runner);
    }

    /**
     * Computes the runs that the folder lacks, saves each as it ends, and then writes the tables. A run that fails does not
     * stop the others: see {@link SweepResult#failures()}.
     *
     * @param force whether the tables of a different sweep may be replaced; the folders of its runs stay
     * @throws InputException if the folder is in use or cannot be written, or something in it would be lost
     */
    public SweepResult runInto(Path folder, boolean force, Progress progress) {
        try (var claimed = ResultFolder.claim(
                folder,
                plan.provenance(),
                List.of(RUNS_FILE, MEANS_FILE, FITS_FILE),
                force,
                earlier -> SweepRecord.difference(plan, earlier, folder))) {
            SweepResult found = complete(folder, progress);
            Result.Builder result = Result.builder()
                    .text(RUNS_FILE, SweepTables.runs(found))
                    .text(MEANS_FILE, SweepTables.means(found))
                    .text(FITS_FILE, SweepTables.fits(found));
            SweepRecord.add(found, result);
            claimed.save(result.build());
            return found;
        }
    }

    private SweepResult complete(Path folder, Progress progress) {
        var folders = new RunFolders(folder);
        List<Axis> widthAndSeeds = plan.axes().stream()
                .filter(axis -> axis.isSeed() || axis.name().equals(Plan.WIDTH))
                .toList();
        Map<Combination, Run> theories = new LinkedHashMap<>();
        for (Run run : plan.runs()) {
            plan.theoryOf(run)
                    .ifPresent(theory -> theories.putIfAbsent(run.combination().without(widthAndSeeds), theory));
        }
        Map<String, Run> missing = new LinkedHashMap<>();
        theories.values().forEach(theory -> missing.put(theory.identity(), theory));
        plan.runs().forEach(run -> missing.put(run.identity(), run));

        List<Run> all = List.copyOf(missing.values());
        Map<String, Outcome> ended = new ConcurrentHashMap<>();
        Parallel.forEach(
                all.size(),
                Double.MAX_VALUE,
                index -> folders.reusable(all.get(index))
                        .ifPresent(outcome -> ended.put(all.get(index).identity(), outcome)));
        missing.keySet().removeAll(ended.keySet());
        long reused = plan.runs().stream()
                .map(run -> ended.get(run.identity()))
                .filter(outcome -> outcome != null && outcome.failure().isEmpty())
                .count();

        if (folders.outdated() > 0) {
            progress.note("another build of meanfield, whose numbers may differ, saved " + folders.outdated()
                    + " of the runs, so they are computed again");
        }
        if (!missing.isEmpty()) {
            progress.report("runs", (double) ended.size() / all.size());
            List<Task> tasks = missing.values().stream()
                    .map(run -> new Task(folders.of(run), run.document(), run.limit()))
                    .toList();
            runner.run(new Batch(tasks, plan.inputs(), folder, progress::note), (task, failure) -> {
                Run run = Objects.requireNonNull(missing.get(RunFolders.identityIn(task.folder())));
                ended.put(
                        run.identity(),
                        failure.map(cause -> folders.failed(run, cause))
                                .or(() -> folders.saved(run))
                                .orElseGet(() -> folders.failed(run, "its result cannot be read back")));
                progress.report("runs", (double) ended.size() / all.size());
            });
        }
        return collect(ended, theories, (int) reused);
    }

    private SweepResult collect(Map<String, Outcome> ended, Map<Combination, Run> theories, int reused) {
        List<Outcome> runs = plan.runs().stream()
                .map(run -> Objects.requireNonNull(ended.get(run.identity())))
                .toList();
        Map<Combination, Outcome> predictions = new LinkedHashMap<>();
        theories.forEach(
                (fixed, theory) -> predictions.put(fixed, Objects.requireNonNull(ended.get(theory.identity()))));
        return SweepResult.of(plan.axes(), runs, reused, predictions, true);
    }
}
