package meanfield.experiments.network;

import java.util.List;
import java.util.Optional;
import meanfield.core.linear.Matrix;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.particles.Limit;
import meanfield.particles.Model;

/** The table {@code [mean_field]}. */
final class LimitSettings {
    static final Keys KEYS = Keys.in("mean_field", "method", "width", "neurons");

    static final List<String> METHODS = List.of("exact", "particles", "none");

    private LimitSettings() {}

    /**
     * Returns the limit that runs beside a network of this width, if any does.
     *
     * @param particles the table that {@code neurons} names
     */
    static Optional<Limit> read(Section meanField, Model model, int width, Optional<Matrix> particles) {
        Optional<String> obstacle = Limit.whyNotExact(model);
        boolean exact = obstacle.isEmpty() && !meanField.has("width") && particles.isEmpty();
        Setting setting = meanField.get("method", exact ? "exact" : "particles");
        String method = setting.choice(METHODS);
        if (method.equals("particles")) {
            if (particles.isPresent()) {
                meanField.forbid("beside mean_field.neurons, whose rows give the width", "width");
            }
            return particles
                    .map(Limit::particles)
                    .or(() -> Optional.of(Limit.particles(meanField
                            .get("width", model.widthFrom(Limit.defaultWidth(width)))
                            .count(1, Integer.MAX_VALUE))));
        }
        meanField.forbid("to method = \"" + method + "\"", "width", "neurons");
        if (method.equals("exact") && obstacle.isPresent()) {
            throw setting.error("there is no exact limit, because " + obstacle.get() + "; use \"particles\"");
        }
        return method.equals("exact") ? Optional.of(Limit.exact()) : Optional.empty();
    }
}
