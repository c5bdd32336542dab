package meanfield.experiments.flow;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.linear.Matrix;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.settings.InputFiles;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Settings;
import meanfield.flow.network.Network;

/** A trained network with what is needed to use it again, as {@code model.json} stores it. */
public record Model(Network network, PathSettings schedule, List<Column> columns) {
    public static final String FILE = "model.json";

    private static final String FORMAT = "meanfield-flow-model";
    private static final int VERSION = 1;

    public Model {
        columns = List.copyOf(columns);
        Checks.requireSize("columns", columns.size(), network.dimension());
    }

    /** Reads a model of this version or an earlier one, or throws {@link InputException}. */
    public static Model read(Path file) {
        return read(TextFile.read(file));
    }

    static Model read(TextFile file) {
        Map<String, Object> document = Documents.readJson(file);
        if (!FORMAT.equals(document.get("format"))) {
            throw new InputException(file.path(), "is not a flow model; give the " + FILE + " that [train] writes");
        }
        Section root = new Settings(file.path(), document, InputFiles.onDisk()).root();
        if (root.get("version").count(1, Integer.MAX_VALUE) > VERSION) {
            throw root.get("version")
                    .error("this program reads models up to version " + VERSION + "; update meanfield");
        }
        PathSettings schedule = PathSettings.read(root.section("schedule"));
        List<Column> columns = root.get("columns").sections().stream()
                .map(column -> column.check(() -> new Column(
                        column.get("name").text(),
                        column.get("centre").real(),
                        column.get("scale").real())))
                .toList();
        List<float[][]> layers =
                root.get("layers").sections().stream().map(Model::readLayer).toList();
        double clip = root.has("clip") ? root.get("clip").real() : Double.POSITIVE_INFINITY;
        return root.check(() -> new Model(new Network(layers, clip), schedule, columns));
    }

    private static float[][] readLayer(Section layer) {
        Matrix weights = layer.get("weights").matrix();
        float[][] rows = new float[weights.rows() + 1][];
        for (int input = 0; input < rows.length; input++) {
            double[] row = input < weights.rows()
                    ? weights.row(input)
                    : layer.get("biases").vector();
            rows[input] = new float[row.length];
            for (int output = 0; output < row.length; output++) {
                rows[input][output] = (float) row[output];
            }
        }
        return rows;
    }

    /** Returns the text of the file, which reads back to the same bits. */
    public String toJson() {
        Map<String, Object> document = Task.node();
        document.put("format", FORMAT);
        document.put("version", VERSION);
        document.put("schedule", schedule.toNode());
        document.put("columns", columns.stream().map(Model::toNode).toList());
        if (Double.isFinite(network.clip())) {
            document.put("clip", network.clip());
        }
        document.put("layers", network.weights().stream().map(Model::toNode).toList());
        return Documents.toJson(document);
    }

    private static Map<String, Object> toNode(Column column) {
        Map<String, Object> node = Task.node();
        node.put("name", column.name());
        node.put("centre", column.centre());
        node.put("scale", column.scale());
        return node;
    }

    private static Map<String, Object> toNode(float[][] layer) {
        List<double[]> rows = new ArrayList<>();
        for (float[] row : layer) {
            rows.add(IntStream.range(0, row.length).mapToDouble(j -> row[j]).toArray());
        }
        Map<String, Object> node = Task.node();
        node.put("weights", rows.subList(0, rows.size() - 1));
        node.put("biases", rows.get(rows.size() - 1));
        return node;
    }
}
