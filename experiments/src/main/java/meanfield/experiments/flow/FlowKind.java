package meanfield.experiments.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import meanfield.experiments.kind.Job;
import meanfield.experiments.kind.Kind;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.flow.field.ExactField;

/** Reads {@code kind = "flow"}. */
public final class FlowKind implements Kind {
    @Override
    public String name() {
        return "flow";
    }

    @Override
    public Keys keys() {
        return TargetSettings.KEYS
                .and(PathSettings.KEYS)
                .and(LipschitzTask.KEYS)
                .and(ProbesTask.KEYS)
                .and(TrainSettings.KEYS)
                .and(Keys.in("model", "file"))
                .and(SampleTask.KEYS)
                .and(EvaluateTask.KEYS);
    }

    @Override
    public Job read(Section root) {
        Optional<Model> loaded = root.find("model")
                .map(table -> Model.read(table.section().get("file").file()));
        if (loaded.isPresent()) {
            root.forbid("to a model that is loaded", "train");
        }
        Optional<TargetSettings> target = Optional.empty();
        if (root.has("target") || loaded.isEmpty()) {
            target = Optional.of(TargetSettings.read(root.section("target"), loaded));
        } else {
            root.forbid("without a [target]", "probes", "lipschitz", "evaluate");
        }
        PathSettings schedule = readSchedule(root, loaded);
        Optional<TrainSettings> training = target.filter(given -> root.has("train"))
                .map(given -> TrainSettings.read(root.section("train"), given, schedule));
        List<Column> columns = loaded.isPresent()
                ? loaded.get().columns()
                : target.orElseThrow().columns();
        List<Task> tasks =
                readTasks(root, target.map(given -> new ExactField(given.target(), schedule.path())), columns);
        if (tasks.isEmpty() && training.isEmpty()) {
            throw root.error("nothing is asked for; add [lipschitz], [[probes]], [train], [sample] or [evaluate]");
        }
        List<String> files = new ArrayList<>(training.isPresent() ? List.of(FlowFiles.LOSS, Model.FILE) : List.of());
        if (root.has("sample")) {
            files.add(FlowFiles.SAMPLES);
            target.ifPresent(given -> files.add(FlowFiles.TARGET_SAMPLES));
        }
        String description = "A flow in dimension %d (%s), %s"
                .formatted(
                        columns.size(), target.map(TargetSettings::kind).orElse("a saved model"), schedule.describe());
        return new FlowJob(description, files, schedule.path(), loaded, training, tasks);
    }

    static long seed(Section table) {
        return table.get("seed", 1).whole(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private static PathSettings readSchedule(Section root, Optional<Model> loaded) {
        if (loaded.isPresent() && !root.has("schedule")) {
            return loaded.get().schedule();
        }
        PathSettings schedule = PathSettings.read(root.section("schedule"));
        if (loaded.isPresent() && !loaded.get().schedule().equals(schedule)) {
            throw root.section("schedule")
                    .error("the model was trained with the "
                            + loaded.get().schedule().describe() + "; remove this table");
        }
        return schedule;
    }

    private static List<Task> readTasks(Section root, Optional<ExactField> exact, List<Column> columns) {
        List<Task> tasks = new ArrayList<>();
        root.find("probes").ifPresent(probes -> tasks.add(new ProbesTask(probes, exact.orElseThrow())));
        root.find("lipschitz").ifPresent(table -> tasks.add(LipschitzTask.read(table.section(), exact.orElseThrow())));
        root.find("sample").ifPresent(table -> tasks.add(SampleTask.read(table.section(), exact, columns)));
        root.find("evaluate").ifPresent(table -> tasks.add(EvaluateTask.read(table.section(), exact.orElseThrow())));
        return tasks;
    }
}
