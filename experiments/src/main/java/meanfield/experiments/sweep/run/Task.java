package meanfield.experiments.sweep.run;

import java.io.Serializable;
import java.util.Map;

/**
 * One run to be done.
 *
 * @param folder where its result belongs, relative to the sweep's folder
 * @param document its experiment, which has been checked
 * @param limit a name that is the same for the tasks that have the same limit
 */
public record Task(String folder, Map<String, Object> document, String limit) implements Serializable {}
