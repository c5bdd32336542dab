package meanfield.spark;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an executor says of one run.
 *
 * @param folder the task's
 * @param files the text of each file of the result, by its name
 * @param failure why there is no result, if there is none
 * @param kernels the kernels that the executor computes with
 */
record Reply(
        String folder, Map<String, String> files, @Nullable String failure, String kernels) implements Serializable {}
