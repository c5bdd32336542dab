package meanfield.experiments.sweep.scaling;

import java.util.Map;
import java.util.Optional;
import meanfield.experiments.result.Reading;
import meanfield.experiments.sweep.grid.Combination;

/** What one run found, by the names of the columns of {@code sweep.csv}. */
public record Observation(Combination combination, Map<String, Double> values) {
    /** Returns a quantity with its errors, if the run has it. */
    public Optional<Reading> reading(String quantity) {
        return Reading.find(quantity, column -> Optional.ofNullable(values.get(column)));
    }
}
