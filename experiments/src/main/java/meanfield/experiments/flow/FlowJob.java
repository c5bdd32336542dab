package meanfield.experiments.flow;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.Progress;
import meanfield.experiments.kind.Job;
import meanfield.experiments.result.Result;
import meanfield.flow.field.ProbabilityPath;

/**
 * Trains a model or takes a loaded one, if either is asked for, and runs the tasks. A part that fails is named in the
 * result and leaves the others whole. The job fails only if no part is left.
 */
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
        // The Lipschitz search replaces these times by its own.
        double[] times = IntStream.rangeClosed(0, 20).mapToDouble(k -> k / 20.0).toArray();
        result.series("t", times)
                .series(
                        "sigma",
                        Arrays.stream(times).map(path.schedule().sigma()).toArray());
        Map<String, NumericalException> failures = new LinkedHashMap<>();
        Optional<Model> model = loaded;
        try {
            model = training.map(settings -> settings.train(result, progress)).or(() -> loaded);
        } catch (NumericalException failure) {
            failures.put("train", failure);
        }
        for (Task task : tasks) {
            try {
                if (task.needsModel() && failures.containsKey("train")) {
                    throw new NumericalException("there is no trained model");
                }
                task.run(model, result, progress);
            } catch (NumericalException failure) {
                failures.put(task.name(), failure);
            }
        }
        if (failures.size() == tasks.size() + (training.isPresent() ? 1 : 0)) {
            throw failures.values().iterator().next();
        }
        failures.forEach(result::failed);
    }
}
