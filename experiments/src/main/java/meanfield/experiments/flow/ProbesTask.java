package meanfield.experiments.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import meanfield.core.Progress;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.VectorField;
import meanfield.flow.law.Posterior;

/** {@code [[probes]]}: the exact field at given points, and the model's beside it. */
final class ProbesTask implements Task {
    static final Keys KEYS = Keys.in("probes", "t", "x");

    private final ExactField field;
    private final List<Double> times = new ArrayList<>();
    private final List<double[]> points = new ArrayList<>();

    ProbesTask(Setting probes, ExactField field) {
        this.field = field;
        for (Section probe : probes.sections()) {
            Setting time = probe.get("t");
            time.check(() -> field.path().at(time.real()));
            times.add(time.real());
            double[] x = probe.get("x").vector();
            if (x.length != field.dimension()) {
                throw probe.get("x")
                        .error("has length %d; give %d numbers, as the target's dimension is %2$d"
                                .formatted(x.length, field.dimension()));
            }
            points.add(x);
        }
    }

    @Override
    public String name() {
        return "probes";
    }

    @Override
    public void run(Optional<Model> model, Result.Builder result, Progress progress) {
        List<Object> entries = new ArrayList<>();
        for (int k = 0; k < times.size(); k++) {
            double time = times.get(k);
            double[] x = points.get(k);
            Map<String, Object> entry = Task.node();
            entry.put("t", time);
            entry.put("x", x);
            entry.putAll(valuesOf(field, time, x));
            Posterior posterior = field.posterior(time, x);
            entry.put("mean", posterior.mean());
            entry.put("covariance", List.of(posterior.covariance()));
            model.ifPresent(present -> entry.put("model", valuesOf(present.network(), time, x)));
            entries.add(entry);
            progress.report("probes", (k + 1.0) / times.size());
        }
        result.entry("probes", entries);
    }

    private static Map<String, Object> valuesOf(VectorField field, double time, double[] x) {
        Map<String, Object> values = Task.node();
        values.put("velocity", field.velocity(time, x));
        values.put("jacobian", List.of(TargetSettings.rows(field.jacobian(time, x))));
        return values;
    }
}
