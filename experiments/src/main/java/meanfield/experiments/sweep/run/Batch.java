package meanfield.experiments.sweep.run;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * The runs that a sweep still lacks.
 *
 * @param folder the sweep's folder
 * @param notes hears what a user should be told meanwhile, from any thread
 */
public record Batch(List<Task> tasks, Inputs inputs, Path folder, Consumer<String> notes) {
    public Path folderOf(Task task) {
        return folder.resolve(task.folder());
    }
}
