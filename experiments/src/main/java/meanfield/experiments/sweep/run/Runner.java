package meanfield.experiments.sweep.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Computes the runs of a sweep. */
@FunctionalInterface
public interface Runner {
    /**
     * Saves the result of each task as it ends, in the task's folder within this one. It tells the listener of every task
     * once, on the calling thread.
     */
    void run(List<Task> tasks, Inputs inputs, Path folder, Listener listener);

    /** Hears that a task has ended, with the cause if it failed. */
    @FunctionalInterface
    interface Listener {
        void ended(Task task, Optional<String> failure);
    }
}
