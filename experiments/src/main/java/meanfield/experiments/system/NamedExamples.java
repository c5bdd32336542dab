package meanfield.experiments.system;

import java.util.Map;
import java.util.function.Function;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.propagator.system.DraftExamples;
import meanfield.propagator.system.LinearSystem;

/** The systems that {@code example} can name, each with the keys that it reads. */
final class NamedExamples {
    private static final Map<String, Function<Section, LinearSystem>> READERS = Map.of(
            "relay", table -> DraftExamples.relay(dimension(table), strength(table)),
            "long-relay", table -> DraftExamples.longRelay(dimension(table), strength(table), repeats(table)),
            "rise-and-fall", table -> DraftExamples.riseAndFall(dimension(table), strength(table)),
            "alternating", table -> DraftExamples.alternating(table.get("decay").real()));

    private NamedExamples() {}

    static String[] parameters() {
        return new String[] {"dimension", "strength", "repeats", "decay"};
    }

    static LinearSystem read(Section table) {
        Setting example = table.get("example");
        Function<Section, LinearSystem> reader = example.choice(READERS);
        LinearSystem system = table.check(() -> reader.apply(table));
        table.forbidUnread("to this example");
        return system;
    }

    private static int dimension(Section table) {
        return table.get("dimension").count(1, Integer.MAX_VALUE);
    }

    private static double strength(Section table) {
        return table.get("strength", 1).real();
    }

    private static int repeats(Section table) {
        return table.get("repeats", 1).count(1, Integer.MAX_VALUE);
    }
}
