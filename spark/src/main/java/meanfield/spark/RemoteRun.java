package meanfield.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Schedule;
import meanfield.core.kernel.Kernels;
import meanfield.experiments.sweep.run.Inputs;
import meanfield.experiments.sweep.run.Task;
import meanfield.experiments.sweep.run.Worker;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;

/** Runs a task on an executor. A failure of the run is a reply, so Spark repeats only what it has lost itself. */
final class RemoteRun implements Function<byte[], byte[]> {
    /** Stands for as many threads as the executor's machine has cores. */
    static final int EVERY_CORE = 0;

    /** The tasks of an executor share a worker, and so their limits. */
    private static final Map<Integer, Worker> WORKERS = new ConcurrentHashMap<>();

    private final Broadcast<Inputs> inputs;
    private final int threads;

    RemoteRun(Broadcast<Inputs> inputs, int threads) {
        this.inputs = inputs;
        this.threads = threads;
    }

    @Override
    public byte[] call(byte[] task) throws IOException {
        return Serialized.write(run(Serialized.read(task, Task.class)));
    }

    private Reply run(Task task) throws IOException {
        // A checkpoint would be lost with the executor that needs it.
        Worker worker = WORKERS.computeIfAbsent(
                threads == EVERY_CORE ? Runtime.getRuntime().availableProcessors() : threads,
                count -> new Worker(count, Schedule.NEVER));
        Path scratch = Files.createTempDirectory(Path.of(SparkFiles.getRootDirectory()), "meanfield-");
        Optional<String> failure = worker.run(task, inputs.value(), scratch, Progress.NONE);
        return new Reply(
                task.folder(),
                take(scratch),
                failure.orElse(null),
                Kernels.get().description());
    }

    private static Map<String, String> take(Path scratch) throws IOException {
        Map<String, String> texts = new HashMap<>();
        try (Stream<Path> files = Files.list(scratch)) {
            for (Path file : files.toList()) {
                texts.put(file.getFileName().toString(), Files.readString(file));
                Files.delete(file);
            }
        }
        Files.delete(scratch);
        return texts;
    }
}
