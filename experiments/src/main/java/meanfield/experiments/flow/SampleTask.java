package meanfield.experiments.flow;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.table.Csv;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.Sampler;
import meanfield.flow.field.VectorField;

/** {@code [sample]}: draws from the model's flow, or from the exact one if there is no model, in the user's units. */
record SampleTask(Optional<ExactField> exact, List<Column> columns, int count, long seed) implements Task {
    static final Keys KEYS = Keys.in("sample", "count", "seed");
    static final String FILE = "samples.csv";

    static SampleTask read(Section table, Optional<ExactField> exact, List<Column> columns) {
        int count = table.get("count", 2000).count(1, 100_000_000 / columns.size());
        return table.check(() -> {
            Sampler.requireRoom(count, columns.size());
            return new SampleTask(exact, columns, count, FlowKind.seed(table));
        });
    }

    @Override
    public void run(Optional<Model> model, Result.Builder result, Progress progress) {
        VectorField field = model.<VectorField>map(Model::network).orElseGet(exact::orElseThrow);
        double[][] samples = Sampler.sample(field, count, seed, progress);
        Matrix values = Matrix.from(
                count,
                columns.size(),
                (i, j) -> columns.get(j).centre() + columns.get(j).scale() * samples[i][j]);
        Map<String, Object> entry = Task.node();
        entry.put("count", count);
        entry.put("field", model.isPresent() ? "model" : "exact");
        result.entry("sample", entry)
                .table(FILE, new Csv(columns.stream().map(Column::name).toList(), values));
    }
}
