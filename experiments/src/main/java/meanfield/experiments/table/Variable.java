package meanfield.experiments.table;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A column of a file that is kept.
 *
 * @param name empty if it has none
 * @param categories the sorted values of a categorical column, and none for a column of numbers
 */
record Variable(String name, List<String> categories) {
    /** Sorts the values as numbers if all are, so that 1 and 1.0 are one category, and otherwise as text. */
    static Variable categorical(String name, Collection<String> values) {
        var sorted = new TreeSet<>(order(values));
        sorted.addAll(values);
        return new Variable(name, List.copyOf(sorted));
    }

    boolean isCategorical() {
        return !categories.isEmpty();
    }

    /** Returns the names of the columns of numbers that it becomes. */
    List<String> names() {
        return isCategorical()
                ? categories.stream().map(value -> name + "=" + value).toList()
                : List.of(name);
    }

    /** Returns the place of each of these values among the categories. */
    int[] placesOf(List<String> values) {
        Map<String, Integer> places = new TreeMap<>(order(categories));
        categories.forEach(category -> places.put(category, places.size()));
        return values.stream().mapToInt(value -> places.getOrDefault(value, -1)).toArray();
    }

    private static Comparator<String> order(Collection<String> values) {
        // A double would merge long codes that differ only in their last digits.
        return values.stream().allMatch(Cells::isNumber)
                ? Comparator.comparing(Cells::exact)
                : Comparator.naturalOrder();
    }
}
