package meanfield.experiments.sweep.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import meanfield.core.Checks;
import meanfield.experiments.io.Documents;
import org.jspecify.annotations.Nullable;

/** A place in an experiment, such as {@code time.end} or {@code system.at[2].D}. Entries of lists count from 1. */
public record Key(String text) {
    private static final Pattern STEP = Pattern.compile("[^.\\[\\]]+|\\[\\d{1,9}]");
    private static final Pattern WHOLE = Pattern.compile("[^.\\[\\]]++(?:\\.[^.\\[\\]]++|\\[\\d{1,9}]){0,20}");

    public Key {
        Checks.require(
                WHOLE.matcher(text).matches(),
                "this is no key; write one as in \"network.width\" or \"system.at[1].D\"");
    }

    /** Returns its last name, such as {@code end}. */
    public String shortName() {
        return text.substring(text.lastIndexOf('.') + 1);
    }

    /** Returns whether the other place is this one or lies within it. */
    public boolean covers(String other) {
        return other.equals(text) || other.startsWith(text + ".") || other.startsWith(text + "[");
    }

    /**
     * Returns a copy of the document with the value in this place, in tables that are made if need be.
     *
     * @throws IllegalArgumentException if the key and the document disagree about a list
     */
    public Map<String, Object> set(Map<String, Object> document, Object value) {
        return Documents.entries(set(document, steps(), value));
    }

    /** Returns whether a value that stands at an outer place reaches down to this one. */
    boolean isWithin(Key outer, @Nullable Object value) {
        Object node = value;
        for (MatchResult step : steps().subList(outer.steps().size(), steps().size())) {
            node = Documents.entries(node).get(step.group());
        }
        return node != null;
    }

    private List<MatchResult> steps() {
        return STEP.matcher(text).results().toList();
    }

    private Object set(@Nullable Object node, List<MatchResult> steps, Object value) {
        if (steps.isEmpty()) {
            return value;
        }
        String step = steps.get(0).group();
        List<MatchResult> rest = steps.subList(1, steps.size());
        int start = steps.get(0).start();
        if (step.startsWith("[")) {
            var items = new ArrayList<Object>(node instanceof List<?> list ? list : List.of());
            int index = Integer.parseInt(step.substring(1, step.length() - 1)) - 1;
            if (index < 0 || index >= items.size()) {
                throw new IllegalArgumentException(text.substring(0, start)
                        + (items.isEmpty()
                                ? " is not a list in this experiment; give it there, or sweep it as a whole"
                                : " has the entries 1 to " + items.size() + "; choose one of them"));
            }
            items.set(index, set(items.get(index), rest, value));
            return items;
        } else if (node instanceof List) {
            String list = text.substring(0, start - 1);
            throw new IllegalArgumentException(
                    "%s is a list; name its entry, as in \"%s[1].%s\"".formatted(list, list, text.substring(start)));
        }
        Map<String, Object> table = Documents.entries(node);
        table.put(step, set(table.get(step), rest, value));
        return table;
    }
}
