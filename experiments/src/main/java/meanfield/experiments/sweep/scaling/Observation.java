package meanfield.experiments.sweep.scaling;

import java.util.Map;
import meanfield.experiments.sweep.grid.Combination;

/** What one run found, by the names of the columns of {@code sweep.csv}. */
public record Observation(Combination combination, Map<String, Double> values) {}
