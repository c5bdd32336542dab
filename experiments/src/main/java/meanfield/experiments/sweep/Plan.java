package meanfield.experiments.sweep;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import meanfield.core.Lanes;
import meanfield.core.Parallel;
import meanfield.experiments.Experiment;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.network.NetworkKind;
import meanfield.experiments.result.Provenance;
import meanfield.experiments.settings.Settings.Input;
import meanfield.experiments.sweep.grid.Axis;
import meanfield.experiments.sweep.grid.Combination;
import meanfield.experiments.sweep.grid.Grid;
import meanfield.experiments.sweep.grid.Key;
import meanfield.experiments.sweep.run.Inputs;

/** The runs of a sweep, every one of which is checked before any starts. */
final class Plan {
    static final String WIDTH = "network.width";

    private final Path file;
    private final Grid grid;
    private final Inputs inputs;
    private final List<Run> runs;
    private final Map<String, Input> tables = new ConcurrentSkipListMap<>();
    private final Set<String> tableKeys = ConcurrentHashMap.newKeySet();
    private final Map<String, Optional<Run>> theories = new HashMap<>();

    Plan(Path file, Map<String, Object> document) {
        this.file = file;
        grid = new Grid(file, document);
        axes().forEach(this::requireDistinct);
        inputs = new Inputs(file);
        Run[] checked = new Run[grid.size()];
        var lanes = new Lanes(Parallel.threads());
        // So a wrong value shows at once, however many runs there are.
        int[] order = grid.eachValueFirst();
        Parallel.forEach(order.length, Double.MAX_VALUE, turn -> {
            int index = order[turn];
            Combination combination = grid.combination(index);
            Map<String, Object> experiment = grid.document(combination);
            checked[index] = lanes.run(() -> check(combination, experiment));
        });
        runs = List.of(checked);
        requireDistinct();
    }

    static String identity(Provenance provenance) {
        return provenance.digest().substring(0, 16);
    }

    List<Axis> axes() {
        return grid.axes();
    }

    Inputs inputs() {
        return inputs;
    }

    List<Run> runs() {
        return runs;
    }

    /** Returns the run at infinite width that predicts the errors of this one, in a sweep over widths that has a theory. */
    Optional<Run> theoryOf(Run run) {
        return axes().stream().anyMatch(axis -> axis.name().equals(WIDTH))
                ? NetworkKind.atInfiniteWidth(run.document())
                        .flatMap(document -> theories.computeIfAbsent(run.limit(), limit -> theory(document)))
                : Optional.empty();
    }

    /** Returns the sweep as it was written but with absolute paths, and its tables. A swept one is named with its path. */
    Provenance provenance() {
        Map<String, Object> document = Documents.entries(absolute("", grid.base()));
        var swept = new LinkedHashMap<String, Object>();
        for (Axis axis : axes()) {
            swept.put(axis.name(), axis.values().stream().map(this::asWritten).toList());
        }
        document.put(Grid.TABLE, swept);
        return new Provenance(document, tables);
    }

    private Run check(Combination combination, Map<String, Object> document) {
        Provenance provenance;
        try {
            provenance = Experiment.of(file, document, inputs.recording(), UnaryOperator.identity())
                    .provenance();
        } catch (InputException wrong) {
            throw blame(combination, wrong);
        }
        provenance.inputs().forEach((key, table) -> {
            boolean swept = keys().anyMatch(outer -> outer.covers(key));
            tables.put(swept ? key + SweepRecord.SWEPT_TABLE + table.file() : key, table);
            tableKeys.add(key);
        });
        return new Run(
                combination,
                document,
                identity(provenance),
                NetworkKind.limitOf(provenance).digest());
    }

    private InputException blame(Combination combination, InputException wrong) {
        String problem = String.valueOf(wrong.getMessage()).replace(file + ": ", "");
        boolean bare = keys().map(Key::text)
                .anyMatch(key -> !key.contains(".") && problem.startsWith("unknown key " + key + "."));
        return new InputException(
                file,
                problem + "\n  in the run of [sweep] with " + combination
                        + (bare ? "\n  A swept key is written with its table, as in \"time.end\"" : ""));
    }

    private Optional<Run> theory(Map<String, Object> document) {
        try {
            return Optional.of(check(new Combination(Map.of(WIDTH, "infinite")), document));
        } catch (InputException noTheory) {
            return Optional.empty();
        }
    }

    /** A run that counted twice would make the error bars too short. */
    private void requireDistinct(Axis axis) {
        Set<Combination> values = new HashSet<>();
        axis.values().stream().filter(value -> !values.add(value)).findFirst().ifPresent(value -> {
            throw new InputException(file, "[sweep]: " + value + " is listed twice; remove one");
        });
    }

    /** Values that are spelt differently may still mean the same. */
    private void requireDistinct() {
        Map<String, Run> seen = new HashMap<>();
        for (Run run : runs) {
            Run twin = seen.putIfAbsent(run.identity(), run);
            if (twin != null) {
                throw new InputException(
                        file,
                        "[sweep]: the run with " + twin.combination() + " is the same experiment as the one with "
                                + run.combination() + "; remove one of the values");
            }
        }
    }

    private Stream<Key> keys() {
        return axes().stream().flatMap(axis -> axis.keys().stream());
    }

    private Object asWritten(Combination entry) {
        List<Object> values = entry.values().entrySet().stream()
                .map(value -> absolute(value.getKey(), value.getValue()))
                .toList();
        return values.size() == 1 ? values.get(0) : values;
    }

    private Object absolute(String key, Object node) {
        if (node instanceof String name && tableKeys.contains(key)) {
            return file.resolveSibling(name).toAbsolutePath().toString();
        } else if (!(node instanceof Map)) {
            return node;
        }
        Map<String, Object> table = Documents.entries(node);
        table.replaceAll((name, value) -> absolute(key.isEmpty() ? name : key + "." + name, value));
        return table;
    }
}
