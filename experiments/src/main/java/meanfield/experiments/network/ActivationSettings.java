package meanfield.experiments.network;

import java.util.Map;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.particles.activation.Activation;

/** The key {@code activation}, of the network or of the teacher. */
final class ActivationSettings {
    private static final Map<String, Activation> NAMED = Map.of(
            "relu",
            Activation.relu(),
            "erf",
            Activation.erf(),
            "tanh",
            Activation.tanh(),
            "softplus",
            Activation.softplus());

    private ActivationSettings() {}

    static Keys keysIn(String table) {
        return Keys.in(table, "activation", "activation.hermite", "activation.softplus");
    }

    static Activation read(Setting activation) {
        if (!activation.isSection()) {
            return activation.choice(NAMED, "{ hermite = [c0, c1, ...] }", "{ softplus = sharpness }");
        }
        Section table = activation.section();
        if (table.either("hermite", "softplus").equals("softplus")) {
            Setting sharpness = table.get("softplus");
            return sharpness.check(() -> Activation.softplus(sharpness.real()));
        }
        Setting coefficients = table.get("hermite");
        return coefficients.check(() -> Activation.hermite(coefficients.vector()));
    }
}
