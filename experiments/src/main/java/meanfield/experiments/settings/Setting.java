package meanfield.experiments.settings;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.Spelling;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.table.Table;
import meanfield.experiments.table.TableOptions;

/** The value of one key. Each way to read it throws an {@link InputException} if the value is of another type. */
public final class Setting {
    private final Section section;
    private final String key;
    private final Object value;

    Setting(Section section, String key, Object value) {
        this.section = section;
        this.key = key;
        this.value = value;
    }

    /** Returns the dotted name of the key. */
    public String name() {
        return section.name(key);
    }

    public boolean isText() {
        return value instanceof String;
    }

    public boolean isSection() {
        return value instanceof Map;
    }

    public boolean isListOfLists() {
        return value instanceof List<?> items && items.stream().anyMatch(List.class::isInstance);
    }

    /** Returns the setting of this key in another table, with this one's value as its default. */
    public Setting inheritedBy(Section other) {
        return other.get(key, value);
    }

    public boolean flag() {
        if (value instanceof Boolean flag) {
            return read(flag);
        }
        throw error("must be true or false, without quotes");
    }

    public String text() {
        if (value instanceof String text) {
            return read(text);
        }
        throw error("must be text in quotes");
    }

    /** Reads a finite number, which may be written as an integer. */
    public double real() {
        return read(finite(value, ""));
    }

    /** Reads a whole number, which may be written as 1e4. */
    public long whole(long min, long max) {
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            var exact = new BigDecimal(number.toString());
            if (exact.stripTrailingZeros().scale() <= 0
                    && exact.compareTo(BigDecimal.valueOf(min)) >= 0
                    && exact.compareTo(BigDecimal.valueOf(max)) <= 0) {
                return read(exact.longValue());
            }
        }
        throw error("must be a whole number from " + min + " to " + max + (isText() ? ", without quotes" : ""));
    }

    /** Reads a whole number of things. */
    public int count(int min, int max) {
        return (int) whole(min, max);
    }

    /** Reads one of the choices in any letter case, and returns it as the choices spell it. */
    public String choice(Collection<String> choices, String... otherForms) {
        return read(match(value, choices, "is not known. ", otherForms));
    }

    /**
     * Reads one of the map's keys in any letter case, and returns what it stands for.
     *
     * @param otherForms what else the key may be, for the message that lists the choices
     */
    public <T> T choice(Map<String, T> choices, String... otherForms) {
        return Objects.requireNonNull(choices.get(choice(new TreeSet<>(choices.keySet()), otherForms)));
    }

    /** Reads a list of choices, and returns each once. */
    public List<String> choices(Collection<String> choices) {
        if (!(value instanceof List<?> items)) {
            throw error("must be a list in brackets. " + Spelling.suggest("", choices));
        }
        return read(items.stream()
                .map(item -> match(item, choices, Spelling.toml(item) + " is not known. "))
                .distinct()
                .toList());
    }

    /** Reads a list of whole numbers of things, which may be empty. */
    public List<Integer> counts(int min, int max) {
        if (!(value instanceof List<?> items)) {
            throw error("must be a list of whole numbers, such as [64, 64]");
        }
        return read(items.stream()
                .map(item -> new Setting(section, key, item).count(min, max))
                .toList());
    }

    /** Reads a list of finite numbers that is not empty. */
    public double[] vector() {
        double[] numbers = numbers(value, "");
        read(boxed(numbers));
        return numbers;
    }

    /** Reads a list of lists of whole numbers, which may differ in length. */
    public List<int[]> countLists(int min, int max) {
        if (!(value instanceof List<?> items) || !isListOfLists()) {
            throw error("must be a list of lists, such as [[1], [1, 2]]");
        }
        List<double[]> lists = items.stream().map(item -> numbers(item, "")).toList();
        if (lists.stream().flatMapToDouble(Arrays::stream).anyMatch(n -> n != Math.rint(n) || n < min || n > max)) {
            throw error("must hold whole numbers from " + min + " to " + max);
        }
        List<int[]> counts = lists.stream()
                .map(list -> Arrays.stream(list).mapToInt(n -> (int) n).toArray())
                .toList();
        read(counts.stream()
                .map(list -> Arrays.stream(list).asLongStream().boxed().toList())
                .toList());
        return counts;
    }

    /** Reads a list of rows of one length. */
    public Matrix matrix() {
        if (!(value instanceof List<?> items) || !isListOfLists()) {
            throw error("must be a list of rows, such as [[1, 0], [0, 1]]");
        }
        double[][] rows = new double[items.size()][];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = numbers(items.get(i), "row " + (i + 1) + " ");
            if (rows[i].length != rows[0].length) {
                throw error("row %d has length %d and row 1 has length %d; give every row the same length"
                        .formatted(i + 1, rows[i].length, rows[0].length));
            }
        }
        read(Arrays.stream(rows).map(Setting::boxed).toList());
        return Matrix.of(rows);
    }

    /** Reads a table of neurons in the file that this setting names, as the {@link TableKeys} beside it say. */
    public Table table() {
        return section.settings().readTable(file(), TableKeys.read(section, TableOptions.Origin.NEURONS));
    }

    /** Reads a table of samples in the file that this setting names, as the {@link TableKeys} beside it say. */
    public Table samples() {
        return section.settings().readTable(file(), TableKeys.read(section, TableOptions.Origin.SAMPLES));
    }

    /** Reads a column of a table or a list of them, each by its name or by its number from 1. */
    List<Object> columns() {
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        return read(items.stream()
                .<Object>map(item -> {
                    var column = new Setting(section, key, item);
                    return column.isText() ? column.text() : column.count(1, Integer.MAX_VALUE);
                })
                .toList());
    }

    /** Adds a sentence to the notes of the result. */
    public void note(String sentence) {
        section.settings().note(sentence);
    }

    /** Reads the file that this setting names, relative to the experiment's file. */
    public TextFile file() {
        String name = text();
        Path path = check(() -> section.settings().file().resolveSibling(name));
        read(path.toAbsolutePath().toString());
        return section.settings()
                .readFile(name(), path)
                .orElseThrow(() -> error("there is no file " + path + "; a path is relative to the experiment's file"));
    }

    /** Reads a table of keys. */
    public Section section() {
        if (!isSection()) {
            throw error("must be a table; write [" + name() + "] on a line above its keys");
        }
        return read(section.child(key, value));
    }

    /** Reads a list of tables that is not empty. Messages count them from 1. */
    public List<Section> sections() {
        if (!(value instanceof List<?> items)
                || items.isEmpty()
                || !items.stream().allMatch(Map.class::isInstance)) {
            throw error("must be a list of tables; write [[" + name() + "]] on a line above each");
        }
        return read(IntStream.range(0, items.size())
                .mapToObj(i -> section.child(key + "[" + (i + 1) + "]", items.get(i)))
                .toList());
    }

    /** Returns what a library call makes of this setting, and blames the setting if the call refuses it. */
    public <T> T check(Supplier<T> call) {
        return Section.check(call, this::error);
    }

    /** Returns an error that names the file, the key and the value before the problem. */
    public InputException error(String problem) {
        return new InputException(
                section.settings().file(), name() + " = " + Spelling.shorten(Spelling.toml(value)) + ": " + problem);
    }

    private <T> T read(T checked) {
        section.markRead(key, checked);
        return checked;
    }

    private String match(Object item, Collection<String> choices, String problem, String... otherForms) {
        String others = Arrays.stream(otherForms).map(form -> ", or " + form).collect(Collectors.joining());
        return choices.stream()
                .filter(choice -> item instanceof String text && choice.equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(
                        () -> error(problem + Spelling.suggest(Spelling.shorten(item.toString()), choices) + others));
    }

    private double[] numbers(Object list, String place) {
        if (!(list instanceof List<?> items) || items.isEmpty()) {
            throw error(place + "must be a list of numbers, such as [1, 0.5]");
        }
        double[] numbers = new double[items.size()];
        for (int i = 0; i < numbers.length; i++) {
            Object item = items.get(i);
            numbers[i] = isFinite(item)
                    ? ((Number) item).doubleValue()
                    : finite(
                            item,
                            place + "entry " + (i + 1) + " is " + Spelling.shorten(Spelling.toml(item)) + " and ");
        }
        return numbers;
    }

    private double finite(Object item, String place) {
        if (!isFinite(item)) {
            throw error(place + "must be a finite number" + (item instanceof String ? ", without quotes" : ""));
        }
        return ((Number) item).doubleValue();
    }

    private static boolean isFinite(Object item) {
        return item instanceof Number number && Double.isFinite(number.doubleValue());
    }

    private static List<Double> boxed(double[] numbers) {
        return Arrays.stream(numbers).boxed().toList();
    }
}
