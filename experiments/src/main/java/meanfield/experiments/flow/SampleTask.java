package meanfield.experiments.flow;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import meanfield.core.NumericalException;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.table.Csv;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.Sampler;
import meanfield.flow.field.VectorField;
import meanfield.flow.law.Target;

/** {@code [sample]}: draws from the model's flow, or from the exact one if there is no model, in the user's units. */
record SampleTask(Optional<ExactField> exact, List<Column> columns, int count, long seed) implements Task {
    static final Keys KEYS = Keys.in("sample", "count", "seed");

    /** How many draws from the target make a smooth histogram, and how many a cloud. */
    private static final int DRAWS_ON_A_LINE = 20_000;

    private static final int DRAWS_IN_SPACE = 2000;

    static SampleTask read(Section table, Optional<ExactField> exact, List<Column> columns) {
        int count = table.get("count", 2000).count(1, 100_000_000 / columns.size());
        return table.check(() -> {
            Sampler.requireRoom(count, columns.size());
            return new SampleTask(exact, columns, count, FlowKind.seed(table));
        });
    }

    @Override
    public String name() {
        return "sample";
    }

    @Override
    public boolean needsModel() {
        return true;
    }

    @Override
    public void run(Optional<Model> model, Result.Builder result, Progress progress) {
        VectorField field = model.<VectorField>map(Model::network).orElseGet(exact::orElseThrow);
        double[][] samples = Sampler.sample(field, count, seed, progress);
        Map<String, Object> entry = Task.node();
        entry.put("count", count);
        entry.put("field", model.isPresent() ? "model" : "exact");
        result.entry("sample", entry).table(FlowFiles.SAMPLES, inUsersUnits(samples));
        exact.ifPresent(given -> addDraws(given.target(), result));
    }

    /** Adds draws to compare the samples with. A target that is too hard to draw from costs only those. */
    private void addDraws(Target target, Result.Builder result) {
        int draws = columns.size() == 1 ? DRAWS_ON_A_LINE : Math.min(count, DRAWS_IN_SPACE);
        try {
            result.table(
                    FlowFiles.TARGET_SAMPLES, inUsersUnits(target.draw(draws, new SplittableRandom(~seed).split())));
        } catch (NumericalException refusal) {
            result.notes(List.of(FlowFiles.TARGET_SAMPLES + " was left out, because " + refusal.getMessage() + "."));
        }
    }

    private Csv inUsersUnits(double[][] points) {
        Matrix values = Matrix.from(
                points.length,
                columns.size(),
                (i, j) -> columns.get(j).centre() + columns.get(j).scale() * points[i][j]);
        return new Csv(columns.stream().map(Column::name).toList(), values);
    }
}
