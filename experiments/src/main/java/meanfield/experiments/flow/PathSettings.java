package meanfield.experiments.flow;

import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.Schedule;

/**
 * The table {@code [schedule]}.
 *
 * @param sigma "geometric", "linear" or "cosine"
 */
public record PathSettings(String sigma, double sigmaMin, double gamma) {
    static final Keys KEYS = Keys.in("schedule", "sigma", "sigma_min", "gamma");

    private static final Map<String, DoubleFunction<Schedule>> SCHEDULES =
            Map.of("geometric", Schedule::geometric, "linear", Schedule::linear, "cosine", Schedule::cosine);

    static PathSettings read(Section table) {
        String sigma = table.get("sigma").choice(new TreeSet<>(SCHEDULES.keySet()));
        Setting sigmaMin = table.get("sigma_min");
        sigmaMin.check(() -> new PathSettings(sigma, sigmaMin.real(), 1).path());
        Setting gamma = table.get("gamma", 1);
        var settings = new PathSettings(sigma, sigmaMin.real(), gamma.real());
        gamma.check(settings::path);
        return settings;
    }

    public ProbabilityPath path() {
        return new ProbabilityPath(
                Objects.requireNonNull(SCHEDULES.get(sigma), sigma).apply(sigmaMin), gamma);
    }

    Map<String, Object> toNode() {
        Map<String, Object> node = Task.node();
        node.put("sigma", sigma);
        node.put("sigma_min", sigmaMin);
        node.put("gamma", gamma);
        return node;
    }

    String describe() {
        return "%s schedule, sigma_min = %s, gamma = %s".formatted(sigma, sigmaMin, gamma);
    }
}
