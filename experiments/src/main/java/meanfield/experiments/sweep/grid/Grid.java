package meanfield.experiments.sweep.grid;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;

/** Every combination of the values in {@code [sweep]}, with the last key changing fastest. */
public final class Grid {
    public static final String TABLE = "sweep";
    public static final int MOST_RUNS = 100_000;

    private static final String EXAMPLE = "\"network.seed\" = [1, 2, 3]";

    private final Path file;
    private final Map<String, Object> base;
    private final List<Axis> axes = new ArrayList<>();
    private final int size;

    /** Reads the table {@code [sweep]} of a document, or throws {@link InputException}. */
    public Grid(Path file, Map<String, Object> document) {
        this.file = file;
        base = new LinkedHashMap<>(document);
        Documents.entries(base.remove(TABLE)).forEach(this::read);
        if (axes.isEmpty()) {
            throw new InputException(file, "a sweep needs a table [sweep] with at least one line such as " + EXAMPLE);
        }
        requireSetOnce();
        double runs = axes.stream().mapToDouble(axis -> axis.values().size()).reduce(1, (a, b) -> a * b);
        if (runs > MOST_RUNS) {
            throw new InputException(
                    file,
                    String.format(
                            Locale.ROOT,
                            "[sweep] has %,.0f combinations, and the limit is %,d; use fewer values, or several sweeps",
                            runs,
                            MOST_RUNS));
        }
        size = (int) runs;
    }

    public List<Axis> axes() {
        return List.copyOf(axes);
    }

    /** Returns the document without its {@code [sweep]}. */
    public Map<String, Object> base() {
        return new LinkedHashMap<>(base);
    }

    public int size() {
        return size;
    }

    /** Returns the numbers of all combinations, led by a few that have every value among them. */
    public int[] eachValueFirst() {
        IntStream.Builder order = IntStream.builder();
        int stride = size;
        for (Axis axis : axes) {
            stride /= axis.values().size();
            for (int value = 0; value < axis.values().size(); value++) {
                order.add(value * stride);
            }
        }
        return IntStream.concat(order.build(), IntStream.range(0, size))
                .distinct()
                .toArray();
    }

    public Combination combination(int index) {
        var values = new LinkedHashMap<String, Object>();
        int stride = size;
        for (Axis axis : axes) {
            stride /= axis.values().size();
            values.putAll(
                    axis.values().get(index / stride % axis.values().size()).values());
        }
        return new Combination(values);
    }

    /** Returns the experiment of one combination. A swept table is set before a swept key within it. */
    public Map<String, Object> document(Combination combination) {
        Map<String, Object> document = base;
        for (String name : combination.values().keySet().stream()
                .sorted(Comparator.comparingInt(String::length))
                .toList()) {
            Map<String, Object> before = document;
            Object value = Objects.requireNonNull(combination.values().get(name));
            document = check(name, () -> new Key(name).set(before, value));
        }
        return document;
    }

    /** A dotted key without quotes arrives as tables within tables. */
    private void read(String name, Object node) {
        if (node instanceof Map<?, ?> table && !table.isEmpty()) {
            Documents.entries(table).forEach((inner, value) -> read(name + "." + inner, value));
        } else if (!(node instanceof List<?> values)) {
            throw error(
                    name, "must be a list of values; write [" + Spelling.shorten(Spelling.toml(node)) + "] for one");
        } else if (values.isEmpty()) {
            throw error(name, "has no values, so nothing would run; give at least one, or remove the line");
        } else {
            List<Key> keys = Stream.of(name.split(",", -1))
                    .map(key -> check(name, () -> new Key(key.strip())))
                    .toList();
            axes.add(new Axis(
                    keys, values.stream().map(value -> entry(name, keys, value)).toList()));
        }
    }

    private Combination entry(String name, List<Key> keys, Object value) {
        List<?> parts = keys.size() > 1 && value instanceof List<?> list ? list : List.of(value);
        if (parts.size() != keys.size()) {
            throw error(
                    name,
                    "has " + keys.size() + " keys, so each entry must be a list of " + keys.size() + " values, unlike "
                            + Spelling.shorten(Spelling.toml(value)));
        }
        var values = new LinkedHashMap<String, Object>();
        for (int k = 0; k < parts.size(); k++) {
            values.put(keys.get(k).text(), parts.get(k));
        }
        return new Combination(values);
    }

    private void requireSetOnce() {
        List<Key> keys = axes.stream().flatMap(axis -> axis.keys().stream()).toList();
        for (Key inner : keys) {
            if (keys.indexOf(inner) != keys.lastIndexOf(inner)) {
                throw error(inner.text(), "is given twice; put its values in one list");
            } else if (new Key(TABLE).covers(inner.text())) {
                throw error(inner.text(), "a sweep cannot hold another; give its keys directly");
            }
            for (Key outer : keys) {
                if (!outer.equals(inner)
                        && outer.covers(inner.text())
                        && axes.stream()
                                .flatMap(axis -> axis.values().stream())
                                .anyMatch(entry ->
                                        inner.isWithin(outer, entry.values().get(outer.text())))) {
                    throw error(
                            inner.text(), "is also set by the values of \"" + outer.text() + "\"; keep one of them");
                }
            }
        }
    }

    private <T> T check(String name, Supplier<T> call) {
        try {
            return call.get();
        } catch (IllegalArgumentException refusal) {
            throw error(name, String.valueOf(refusal.getMessage()));
        }
    }

    private InputException error(String name, String problem) {
        return new InputException(file, "[sweep] " + Spelling.quote(name) + ": " + problem);
    }
}
