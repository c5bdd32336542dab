package meanfield.experiments.sweep;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import meanfield.experiments.sweep.grid.Combination;

/**
 * How one run of a sweep ended.
 *
 * @param folder where its own result lies, relative to the sweep's folder
 * @param values the last value of each series and each single number that it found, by their columns in {@code sweep.csv}
 * @param failure why it has no result, if it has none
 */
public record Outcome(
        Combination combination,
        String folder,
        Map<String, Double> values,
        List<String> notes,
        Optional<String> failure) {}
