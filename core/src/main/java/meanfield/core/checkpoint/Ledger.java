package meanfield.core.checkpoint;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Decides what is saved when. A running loop can be saved only at a point that it offers. So the first to offer once a
 * save is due is saved with all that have ended, and the loops around and beside it follow at their next offers.
 */
final class Ledger {
    private final Store store;
    private final Schedule schedule;
    private final Consumer<IOException> onFailure;
    private final NavigableMap<String, Loop> endedUnsaved = new TreeMap<>();
    private volatile int saves;
    private volatile long lastSave = System.nanoTime();
    private volatile long cost;
    private boolean failing;

    /** The handler hears the first of each series of failures. The computation goes on, and tries again when due. */
    Ledger(Store store, Schedule schedule, Consumer<IOException> onFailure) {
        this.store = store;
        this.schedule = schedule;
        this.onFailure = onFailure;
    }

    /** Returns the entries whose keys begin with this path, which ends in a slash. */
    static <T> SortedMap<String, T> under(NavigableMap<String, T> entries, String path) {
        return entries.subMap(path, path + Character.MAX_VALUE);
    }

    /** Returns the loop with this key, restored if it was saved. */
    synchronized Loop enter(String key, State state) {
        Loop loop = new Loop(key, state, saves);
        store.restore(key, loop);
        return loop;
    }

    void offer(Loop running) {
        if (isDue()) {
            saveAnew(List.of(running));
        } else if (running.savesSeen < saves) {
            saveToo(running);
        }
        running.savesSeen = saves;
    }

    void end(Loop loop) {
        loop.end();
        synchronized (this) {
            endedUnsaved.put(loop.key(), loop);
        }
        if (isDue()) {
            saveAnew(List.of());
        }
    }

    /** Lets go of the loops of a round that is over, whose states may now change. */
    synchronized void forgetUnsaved(String path) {
        under(endedUnsaved, path).clear();
    }

    synchronized void saveAnew(List<Loop> running) {
        cost = save(running);
        lastSave = System.nanoTime();
        if (!failing) {
            saves++;
        }
    }

    private synchronized void saveToo(Loop running) {
        cost += save(List.of(running));
    }

    synchronized boolean isFailing() {
        return failing;
    }

    private boolean isDue() {
        return schedule.isDue(System.nanoTime() - lastSave, cost);
    }

    /** Returns the nanoseconds that it took. */
    private synchronized long save(List<Loop> running) {
        long began = System.nanoTime();
        try {
            store.save(List.copyOf(endedUnsaved.values()), running);
            endedUnsaved.clear();
            failing = false;
        } catch (IOException failure) {
            fail(failure);
        } catch (UncheckedIOException failure) {
            fail(Objects.requireNonNull(failure.getCause()));
        }
        return System.nanoTime() - began;
    }

    private void fail(IOException failure) {
        if (!failing) {
            onFailure.accept(failure);
        }
        failing = true;
    }
}
