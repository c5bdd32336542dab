package meanfield.experiments.flow;

import java.util.Map;
import java.util.Optional;
import meanfield.core.Progress;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.flow.evaluation.ConvergenceRate;
import meanfield.flow.evaluation.ErrorBound;
import meanfield.flow.evaluation.Estimate;
import meanfield.flow.evaluation.Fidelity;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.VectorField;
import meanfield.flow.network.Network;

/** {@code [evaluate]}: W1 beside its floor and, for a model, each term of Theorem 2.1. */
record EvaluateTask(ExactField exact, int count, int repeats, long seed) implements Task {
    static final Keys KEYS = Keys.in("evaluate", "count", "repeats", "seed");

    static EvaluateTask read(Section table, ExactField exact) {
        int count = table.get("count", 2000).count(1, 10_000_000);
        int repeats = table.get("repeats", 4).count(2, 10_000);
        return table.check(() -> {
            Fidelity.requireMeasurable(exact.target(), count, repeats);
            return new EvaluateTask(exact, count, repeats, FlowKind.seed(table));
        });
    }

    @Override
    public String name() {
        return "evaluate";
    }

    @Override
    public boolean needsModel() {
        return true;
    }

    @Override
    public void run(Optional<Model> model, Result.Builder result, Progress progress) {
        VectorField field = model.<VectorField>map(Model::network).orElse(exact);
        Fidelity fidelity = Fidelity.measure(field, exact.target(), count, repeats, seed, progress);
        Map<String, Object> entry = Task.node();
        put(entry, "w1", fidelity.distance());
        put(entry, "w1_floor", fidelity.floor());
        entry.put("smoothing_bias", ErrorBound.smoothingBias(exact));
        if (model.isPresent()) {
            Network network = model.get().network();
            ErrorBound bound = ErrorBound.measure(exact, network, network.lipschitzBound(), seed, progress);
            put(entry, "field_mse", bound.fieldError());
            entry.put("lipschitz_lower", bound.lipschitzSearched());
            entry.put("lipschitz_upper", bound.lipschitzBound());
            entry.put("log_right_side_lower", bound.logSearchedRightSide());
            entry.put("log_right_side", bound.logRightSide());
            var rate = new ConvergenceRate(exact.dimension(), 1);
            entry.put("proved_slope", rate.provedSlope());
            entry.put("optimal_slope", rate.optimalSlope());
        }
        result.entry("evaluate", entry);
    }

    private static void put(Map<String, Object> entry, String key, Estimate estimate) {
        entry.put(key, estimate.mean());
        entry.put(key + "_standard_error", estimate.standardError());
    }
}
