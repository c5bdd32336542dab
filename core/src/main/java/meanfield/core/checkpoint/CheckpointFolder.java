package meanfield.core.checkpoint;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The checkpoint of one job, in a folder that is made at the first save. One process at a time may use it. */
public final class CheckpointFolder {
    private static final String AFRESH = ", so the run starts from the beginning";

    private final Path folder;
    private final Map<String, String> label;
    private final Supplier<String> program;
    private final Consumer<String> notes;
    private final Store store;
    private final Ledger ledger;

    /**
     * Reads and writes nothing yet.
     *
     * @param label everything that the job's numbers depend on, by name
     * @param code a class from each jar or folder of classes that computes them
     * @param notes hears that the job goes on from a checkpoint, why it cannot, or that a save failed
     */
    public CheckpointFolder(
            Path folder, Map<String, String> label, List<Class<?>> code, Schedule schedule, Consumer<String> notes) {
        this(
                folder,
                label,
                () -> Fingerprint.of(Stream.concat(Stream.of(Checkpoint.class), code.stream())
                        .toList()),
                schedule,
                notes);
    }

    CheckpointFolder(
            Path folder,
            Map<String, String> label,
            Supplier<String> program,
            Schedule schedule,
            Consumer<String> notes) {
        this.folder = folder;
        this.label = label;
        this.program = program;
        this.notes = notes;
        store = new Store(folder, label, program);
        ledger = new Ledger(
                store,
                schedule,
                failure -> notes.accept("a checkpoint could not be saved in " + folder + " (" + failure.getMessage()
                        + "); the run goes on, keeps any earlier one, and will try again"));
    }

    /**
     * Returns the checkpoint to run the job with. One that is damaged or of another program is removed, with a note.
     *
     * @throws IllegalArgumentException if the folder holds the checkpoint of a job with another label
     */
    public Checkpoint open() {
        try {
            store.readIndex().ifPresent(this::resume);
        } catch (IOException | UncheckedIOException damage) {
            startAfresh("is damaged (" + damage.getMessage() + ")");
        }
        return new Checkpoint(ledger, "");
    }

    /** Tells whether the job has been long enough for a checkpoint, whether or not that could be saved. */
    public boolean wasDue() {
        return !store.isEmpty() || ledger.isFailing();
    }

    /** Saves the work that has ended since the last save, and tells whether there is a checkpoint now. */
    public boolean update() {
        ledger.saveAnew(List.of());
        return !store.isEmpty();
    }

    /** Removes the checkpoint, as is due once the job's results are safe. */
    public void remove() {
        try {
            store.clear();
        } catch (IOException failure) {
            notes.accept("the checkpoint in " + folder + " could not be removed (" + failure.getMessage() + ")");
        }
    }

    private void resume(Index found) {
        if (found.format != Index.FORMAT) {
            startAfresh("has format " + found.format + " and this version reads " + Index.FORMAT);
            return;
        }
        Optional<String> difference = Stream.concat(label.keySet().stream(), found.label.keySet().stream())
                .filter(key -> !Objects.equals(label.get(key), found.label.get(key)))
                .findFirst();
        if (difference.isPresent()) {
            throw new IllegalArgumentException(
                    "holds the checkpoint of an unfinished run with another " + difference.get());
        }
        if (!found.program.equals(program.get())) {
            startAfresh("is of another build of the program or of Java, whose numbers may differ");
            return;
        }
        try {
            store.adopt(found);
        } catch (IOException damage) {
            throw new UncheckedIOException(damage.getMessage(), damage);
        }
        notes.accept("resuming from the checkpoint in " + folder);
    }

    private void startAfresh(String reason) {
        notes.accept("the checkpoint in " + folder + " " + reason + AFRESH);
        remove();
    }
}
