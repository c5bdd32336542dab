package meanfield.experiments.flow;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import meanfield.core.Progress;
import meanfield.experiments.kind.Job;
import meanfield.experiments.result.Result;
import meanfield.flow.field.ProbabilityPath;

/** Trains a model or takes a loaded one, if either is asked for, and runs the tasks. */
record FlowJob(
        String description,
        List<String> files,
        ProbabilityPath path,
        Optional<Model> loaded,
        Optional<TrainSettings> training,
        List<Task> tasks)
        implements Job {
    @Override
    public void run(Result.Builder result, Progress progress) {
        if (tasks.stream().noneMatch(LipschitzTask.class::isInstance)) {
            double[] times =
                    IntStream.rangeClosed(0, 20).mapToDouble(k -> k / 20.0).toArray();
            result.series("t", times)
                    .series(
                            "sigma",
                            Arrays.stream(times).map(path.schedule().sigma()).toArray());
        }
        Optional<Model> model =
                training.map(settings -> settings.train(result, progress)).or(() -> loaded);
        tasks.forEach(task -> task.run(model, result, progress));
    }
}
