package meanfield.experiments;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import meanfield.core.NumericalException;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.CheckpointFolder;
import meanfield.core.checkpoint.Schedule;
import meanfield.experiments.io.InputException;
import meanfield.experiments.result.Provenance;
import meanfield.experiments.result.Result;
import meanfield.experiments.result.ResultFolder;
import meanfield.flow.network.Trainer;
import meanfield.particles.Simulation;
import meanfield.propagator.Analysis;

/** Keeps the work of one run safe, from its first checkpoint until its results are on the disk. */
final class LongRun {
    private static final String CHECKPOINT_FOLDER = "checkpoint";

    /** One class from each module that computes. */
    private static final List<Class<?>> CODE = List.of(Analysis.class, Simulation.class, Trainer.class, LongRun.class);

    private final Path folder;
    private final Provenance provenance;
    private final Progress progress;
    private final CheckpointFolder checkpoints;

    /** The folder must have been claimed. */
    LongRun(Path folder, Provenance provenance, Schedule schedule, Progress progress) {
        this.folder = folder;
        this.provenance = provenance;
        this.progress = progress;
        checkpoints = new CheckpointFolder(
                folder.resolve(CHECKPOINT_FOLDER), provenance.flattened(), CODE, schedule, progress::note);
    }

    Result complete(boolean force, Function<Progress, Result> job, Consumer<Result> save) {
        Result result;
        try {
            result = job.apply(progress.with(open(force)));
        } catch (NumericalException failure) {
            // Going on would only fail again.
            checkpoints.remove();
            throw failure;
        }
        try {
            save.accept(result);
        } catch (UncheckedIOException failure) {
            throw new UncheckedIOException(
                    failure.getMessage() + rescue(result), Objects.requireNonNull(failure.getCause()));
        }
        checkpoints.remove();
        return result;
    }

    private Checkpoint open(boolean force) {
        try {
            return checkpoints.open();
        } catch (IllegalArgumentException foreign) {
            if (!force) {
                throw new InputException(
                        folder,
                        foreign.getMessage() + "; choose another folder with --out, or discard it with --force");
            }
            checkpoints.remove();
            return checkpoints.open();
        }
    }

    /** Keeps what it can of a result that its own folder would not take, and returns the end of a sentence on it. */
    private String rescue(Result result) {
        if (!checkpoints.wasDue()) {
            return "";
        }
        String resumable = checkpoints.update() ? "; the same command goes on from the checkpoint" : "";
        return saveElsewhere(result)
                        .map(spare -> "; they are in " + spare + " instead")
                        .orElse("")
                + resumable;
    }

    private Optional<Path> saveElsewhere(Result result) {
        try {
            Path spare = Files.createTempDirectory("meanfield-");
            try (var claimed = ResultFolder.claim(spare, provenance, result.files(), false)) {
                claimed.save(result);
            } catch (UncheckedIOException | InputException alsoFull) {
                Files.delete(spare);
                return Optional.empty();
            }
            return Optional.of(spare);
        } catch (IOException unusable) {
            return Optional.empty();
        }
    }
}
