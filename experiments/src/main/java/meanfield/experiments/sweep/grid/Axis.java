package meanfield.experiments.sweep.grid;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One line of {@code [sweep]}: a key and its values, or several keys that change together.
 *
 * @param values each has a value for every one of the keys
 */
public record Axis(List<Key> keys, List<Combination> values) {
    public Axis {
        keys = List.copyOf(keys);
        values = List.copyOf(values);
    }

    /** Returns its keys, with commas between them. */
    public String name() {
        return keys.stream().map(Key::text).collect(Collectors.joining(", "));
    }

    /** Returns the first key, against which exponents are fitted. */
    public String leader() {
        return keys.get(0).text();
    }

    public boolean has(String key) {
        return values.get(0).values().containsKey(key);
    }

    /** Returns whether runs that differ only along it are repetitions of one random experiment. */
    public boolean isSeed() {
        return keys.stream().allMatch(key -> key.shortName().equals("seed"));
    }
}
