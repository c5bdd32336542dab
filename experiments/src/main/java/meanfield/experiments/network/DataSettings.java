package meanfield.experiments.network;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import meanfield.core.linear.Matrix;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.experiments.settings.TableKeys;
import meanfield.experiments.table.Table;
import meanfield.particles.Data;
import meanfield.particles.Parities;
import meanfield.particles.Samples;
import meanfield.particles.Teacher;
import meanfield.particles.activation.Activation;

/** The table {@code [data]}: a teacher, parities, or a table of samples. */
final class DataSettings {
    static final Keys KEYS = Keys.in(
                    "data", "teacher", "weights", "samples", "label", "standardize", "parities", "count", "seed")
            .and(TableKeys.ofSamples("data"))
            .and(ActivationSettings.keysIn("data"));

    private DataSettings() {}

    static Data read(Section data, Dimension dimension, Setting networkActivation) {
        if (data.has("parities")) {
            data.forbid("to parities", "teacher", "samples", "activation", "label", "standardize");
            TableKeys.forbid(data, "to parities");
            return readParities(data, dimension.settle());
        }
        if (data.either("teacher", "samples").equals("samples")) {
            data.forbid("to a table of samples", "weights", "activation", "count", "seed");
            return readSamples(data, dimension);
        }
        data.forbid("to a teacher", "label", "standardize");
        TableKeys.forbid(data, "to a teacher");
        Teacher teacher = readTeacher(data, dimension);
        Activation activation = ActivationSettings.read(networkActivation.inheritedBy(data));
        return draw(data, (count, seed) -> teacher.draw(count, seed, activation))
                .orElseGet(() -> teacher.withActivation(activation));
    }

    private static Data readParities(Section data, int dimension) {
        Setting parities = data.get("parities");
        List<int[]> terms = parities.countLists(1, dimension);
        Setting weights = data.get("weights", Collections.nCopies(terms.size(), 1.0 / terms.size()));
        double[] factors = weights.vector();
        if (factors.length != terms.size()) {
            throw weights.error("there are " + terms.size() + " parities, so as many weights are needed");
        }
        Parities label = parities.check(() -> {
            Parities sum = Parities.in(dimension);
            for (int k = 0; k < factors.length; k++) {
                sum = sum.plus(factors[k], terms.get(k));
            }
            return sum;
        });
        return draw(data, label::draw).orElseGet(() -> parities.check(label::wholeCube));
    }

    /** Draws a table, if a count is given. Its seed is not the network's, so that runs with several starts share it. */
    private static Optional<Data> draw(Section data, BiFunction<Integer, Long, Samples> source) {
        if (!data.has("count")) {
            data.forbid("without data.count", "seed");
        }
        return data.find("count")
                .map(count -> count.check(() -> source.apply(
                        count.count(1, Integer.MAX_VALUE), data.get("seed", 1).whole(Long.MIN_VALUE, Long.MAX_VALUE))));
    }

    private static Teacher readTeacher(Section data, Dimension dimension) {
        Setting neurons = data.get("teacher");
        if (neurons.isText()) {
            neurons.choice(List.of("single-index"), "rows such as [[1, 0], [0, 1]]");
            return withWeights(data, neurons.check(() -> Teacher.singleIndex(dimension.settle())), 1);
        }
        Matrix rows = neurons.matrix();
        dimension.require(neurons, rows.columns(), "numbers");
        return withWeights(data, neurons.check(() -> Teacher.of(rows)), rows.rows());
    }

    private static Teacher withWeights(Section data, Teacher teacher, int count) {
        Setting weights = data.get("weights", Collections.nCopies(count, 1.0 / count));
        return weights.check(() -> teacher.withWeights(weights.vector()));
    }

    private static Samples readSamples(Section data, Dimension dimension) {
        Setting file = data.get("samples");
        Table table = file.samples();
        Matrix values = table.values();
        int inputCount = values.columns() - 1;
        if (inputCount == 0) {
            throw file.error("has one column; each row needs at least one input and a label");
        }
        int label = readLabel(data, table);
        if (table.isIndicator(label)) {
            throw data.get("categorical")
                    .error("includes the label, which must be a number; choose another column with data.label");
        }
        dimension.require(file, inputCount, "inputs beside its label");
        Samples samples = file.check(() -> Samples.of(
                Matrix.from(values.rows(), inputCount, (i, j) -> values.get(i, j < label ? j : j + 1)),
                IntStream.range(0, values.rows())
                        .mapToDouble(i -> values.get(i, label))
                        .toArray()));
        Setting standardize = data.get("standardize", false);
        if (!standardize.flag()) {
            return samples;
        }
        TableKeys.noteConstantColumns(standardize, table);
        return standardize.check(samples::standardized);
    }

    /** The default is the last column, whose name is recorded among the settings if it has one of its own. */
    private static int readLabel(Section data, Table table) {
        int last = table.values().columns() - 1;
        String lastName = table.names().isEmpty() ? "" : table.names().get(last);
        if (!data.has("label")
                && (lastName.isEmpty()
                        || table.isIndicator(last)
                        || table.names().indexOf(lastName) != last)) {
            return last;
        }
        Setting name = data.get("label", lastName);
        return name.check(() -> table.column(name.text()));
    }
}
