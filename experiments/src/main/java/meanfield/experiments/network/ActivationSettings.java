package meanfield.experiments.network;

import java.util.Map;
import meanfield.experiments.settings.Keys;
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
        return Keys.in(table, "activation", "activation.hermite");
    }

    static Activation read(Setting activation) {
        if (activation.isSection()) {
            Setting coefficients = activation.section().get("hermite");
            return coefficients.check(() -> Activation.hermite(coefficients.vector()));
        }
        return activation.choice(NAMED, "{ hermite = [c0, c1, ...] }");
    }
}
