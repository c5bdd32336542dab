package meanfield.experiments.settings;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;

/** One table of an experiment, such as {@code [time]}. */
public final class Section {
    private final Settings settings;
    private final String path;
    private final Map<String, Object> given;

    /** What each key was read as: a value, a section or a list of sections. */
    private final Map<String, Object> read = new LinkedHashMap<>();

    private final List<Section> children = new ArrayList<>();

    Section(Settings settings, String path, Map<String, Object> given) {
        this.settings = settings;
        this.path = path;
        this.given = given;
    }

    public boolean has(String key) {
        return given.containsKey(key);
    }

    /** Returns a setting that must be given. */
    public Setting get(String key) {
        return find(key).orElseThrow(() -> missing(key, "add it"));
    }

    /** Returns a setting, or its default: a number, a string, a boolean or a list of those. */
    public Setting get(String key, Object fallback) {
        return new Setting(this, key, given.getOrDefault(key, fallback));
    }

    /** Returns a setting that has no default and may be left out. */
    public Optional<Setting> find(String key) {
        return Optional.ofNullable(given.get(key)).map(value -> new Setting(this, key, value));
    }

    /** Returns a table within this one. One that is left out is empty. */
    public Section section(String key) {
        return read.get(key) instanceof Section known
                ? known
                : get(key, Map.of()).section();
    }

    /** Returns which of two keys is given, and refuses both and neither. */
    public String either(String first, String second) {
        if (has(first) && has(second)) {
            throw get(first).error("cannot be combined with " + name(second) + "; remove one of them");
        } else if (!has(first) && !has(second)) {
            throw missing(first, "add it, or " + second + " in its place,");
        }
        return has(first) ? first : second;
    }

    /** Refuses each of these keys that is given; the circumstance completes "does not apply". */
    public void forbid(String circumstance, String... keys) {
        for (String key : keys) {
            if (has(key)) {
                throw get(key).error("does not apply " + circumstance + "; remove it");
            }
        }
    }

    /** Refuses each key that is given and has not been read. */
    public void forbidUnread(String circumstance) {
        forbid(
                circumstance,
                given.keySet().stream().filter(key -> !read.containsKey(key)).toArray(String[]::new));
    }

    /** Returns what a library call makes of this table's values, and blames the table if the call refuses them. */
    public <T> T check(Supplier<T> call) {
        return check(call, this::error);
    }

    /** Returns an error about this table as a whole. */
    public InputException error(String problem) {
        return new InputException(settings.file(), path.isEmpty() ? problem : "[" + path + "]: " + problem);
    }

    static <T> T check(Supplier<T> call, Function<String, InputException> blame) {
        try {
            return call.get();
        } catch (IllegalArgumentException refusal) {
            throw blame.apply(String.valueOf(refusal.getMessage()));
        }
    }

    private InputException missing(String key, String remedy) {
        String place = path.isEmpty() ? " at the top" : " under [" + path + "]";
        return new InputException(settings.file(), name(key) + " is missing; " + remedy + place);
    }

    Settings settings() {
        return settings;
    }

    String name(String key) {
        return Keys.join(path, key);
    }

    void markRead(String key, Object value) {
        // The last reading decides the order, so a value stands in the same place whether it was given or derived.
        read.remove(key);
        read.put(key, value);
    }

    Section child(String name, Object entries) {
        var child = new Section(settings, name(name), Documents.entries(entries));
        children.add(child);
        return child;
    }

    void requireAllRead() {
        forbidUnread("together with the other settings");
        children.forEach(Section::requireAllRead);
    }

    Map<String, Object> filled() {
        var filled = new LinkedHashMap<String, Object>();
        read.forEach((key, value) -> filled.put(key, fill(value)));
        return filled;
    }

    private static Object fill(Object value) {
        if (value instanceof Section section) {
            return section.filled();
        }
        return value instanceof List<?> items
                ? items.stream().map(Section::fill).toList()
                : value;
    }
}
