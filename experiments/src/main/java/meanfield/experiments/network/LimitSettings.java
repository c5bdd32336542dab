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
    static final Keys KEYS = Keys.in("mean_field", "method", "accuracy", "width", "neurons");

    static final List<String> METHODS = List.of("exact", "particles", "none");

    private LimitSettings() {}

    /**
     * Returns the limit that runs beside a network, if any does.
     *
     * @param particles the table that {@code neurons} names
     */
    static Optional<Limit> read(Section meanField, Model model, Optional<Matrix> particles) {
        Optional<String> obstacle = Limit.whyNotExact(model);
        boolean exact =
                obstacle.isEmpty() && !meanField.has("width") && !meanField.has("accuracy") && particles.isEmpty();
        Setting setting = meanField.get("method", exact ? "exact" : "particles");
        String method = setting.choice(METHODS);
        if (method.equals("particles")) {
            return Optional.of(particles(meanField, particles));
        }
        meanField.forbid("to method = \"" + method + "\"", "accuracy", "width", "neurons");
        if (method.equals("exact") && obstacle.isPresent()) {
            throw setting.error("there is no exact limit, because " + obstacle.get() + "; use \"particles\"");
        }
        return method.equals("exact") ? Optional.of(Limit.exact()) : Optional.empty();
    }

    private static Limit particles(Section meanField, Optional<Matrix> given) {
        if (given.isPresent()) {
            meanField.forbid("beside mean_field.neurons, whose rows give the width", "width", "accuracy");
            return Limit.particles(given.get());
        } else if (meanField.has("width")) {
            meanField.forbid("beside mean_field.width, which fixes the number of particles", "accuracy");
            return Limit.particles(meanField.get("width").count(1, 1 << 30));
        }
        Setting accuracy = meanField.get("accuracy", Limit.DEFAULT_ACCURACY);
        return accuracy.check(() -> Limit.particlesToAccuracy(accuracy.real()));
    }
}
