package meanfield.experiments.sweep.grid;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import meanfield.experiments.io.Spelling;

/** A value for each of some swept keys, in the order of the file. */
public record Combination(Map<String, Object> values) {
    public Combination {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    /** Returns the values of the keys that are on none of these axes. */
    public Combination without(List<Axis> axes) {
        var kept = new LinkedHashMap<>(values);
        axes.forEach(axis -> kept.keySet().removeIf(axis::has));
        return new Combination(kept);
    }

    /** Returns words such as {@code network.width = 64, network.seed = 1}. */
    @Override
    public String toString() {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + " = " + Spelling.shorten(Spelling.toml(entry.getValue())))
                .collect(Collectors.joining(", "));
    }
}
