package meanfield.experiments.sweep.run;

import java.util.Optional;

/** Computes the runs of a sweep. */
@FunctionalInterface
public interface Runner {
    /**
     * Saves the result of each task as it ends, in its folder. It tells the listener of every task
     * once, on the calling thread.
     */
    void run(Batch batch, Listener listener);

    /** Hears that a task has ended, with the cause if it failed. */
    @FunctionalInterface
    interface Listener {
        void ended(Task task, Optional<String> failure);
    }
}
