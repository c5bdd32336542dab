package meanfield.experiments.network;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.particles.Descent;
import meanfield.particles.FlowComparison;
import meanfield.propagator.TimeGrid;

/** The table {@code [training]}: the gradient flow, or discrete steps. */
final class TrainingSettings {
    static final Keys KEYS = Keys.in("training", "method", "step_size", "batch", "compare");

    private TrainingSettings() {}

    /** Returns the descent, or nothing for the flow. */
    static Optional<Descent> read(Section training) {
        String implied = training.has("batch") ? "sgd" : training.has("step_size") ? "gd" : "flow";
        String method = training.get("method", implied).choice(List.of("flow", "gd", "sgd"));
        if (method.equals("flow")) {
            training.forbid("to method = \"flow\"", "step_size", "batch", "compare");
            return Optional.empty();
        }
        Setting stepSize = training.get("step_size");
        Descent descent = stepSize.check(() -> Descent.plain(stepSize.real()));
        if (method.equals("sgd")) {
            descent =
                    Descent.stochastic(descent.stepSize(), training.get("batch").count(1, Integer.MAX_VALUE));
        } else {
            training.forbid("to method = \"gd\"", "batch");
        }
        return Optional.of(training.get("compare", true).flag() ? descent : descent.withoutFlow());
    }

    /** Returns the grid with every output time on a step. Unless it is given, their number is chosen to suit. */
    static TimeGrid align(TimeGrid grid, Descent descent, Section training, Section time) {
        long total = training.get("step_size").check(() -> descent.stepsIn(grid.end() - grid.start()));
        int suitable = divisorNear(grid.steps(), total);
        Setting steps = time.get("steps", suitable);
        if (steps.count(1, TimeGrid.MOST_STEPS) != suitable) {
            throw steps.error("must divide the " + total + " steps of the descent, so that results fall on them; try "
                    + suitable);
        }
        return new TimeGrid(grid.start(), grid.end(), suitable, grid.tolerance());
    }

    static void write(FlowComparison comparison, Result.Builder result) {
        result.series("flow_loss", comparison.flowLoss())
                .series("flow_function_error", comparison.functionError())
                .series("flow_distance", comparison.distance());
    }

    private static int divisorNear(int wanted, long total) {
        return IntStream.rangeClosed(1, (int) Math.min(total, TimeGrid.MOST_STEPS))
                .filter(divisor -> total % divisor == 0)
                .boxed()
                .min(Comparator.comparingDouble(divisor -> Math.abs(Math.log((double) divisor / wanted))))
                .orElseThrow();
    }
}
