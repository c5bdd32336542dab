package meanfield.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import meanfield.core.Progress;
import meanfield.experiments.sweep.Sweep;
import meanfield.experiments.sweep.SweepResult;
import meanfield.experiments.sweep.scaling.Estimate;

/** How fast a network's gap to its limit falls with its width, from a sweep that is put together in Java. */
public final class FirstSweep {
    private FirstSweep() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createTempDirectory("first-sweep-");
        Map<String, Object> document = Map.of(
                "kind", "network",
                "network", Map.of("dimension", 4, "activation", Map.of("hermite", List.of(0, 0, 1))),
                "data", Map.of("teacher", "single-index"),
                "time", Map.of("end", 1, "steps", 1),
                "analysis", Map.of("propagator", false, "bounds", List.of()),
                "sweep", Map.of("network.width", List.of(16, 256), "network.seed", List.of(1, 2, 3, 4, 5, 6)));

        SweepResult result = Sweep.of(Path.of("widths"), document).runInto(folder, false, Progress.NONE);
        Estimate exponent = result.mainScalings().get(0).exponent();
        System.out.printf("%.2f, from %.2f to %.2f%n", exponent.value(), exponent.low(), exponent.high());
        System.out.println("The tables are in " + folder);
    }
}
