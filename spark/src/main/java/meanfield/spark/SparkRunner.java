package meanfield.spark;

import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import meanfield.experiments.io.InputException;
import meanfield.experiments.result.Staging;
import meanfield.experiments.sweep.run.Batch;
import meanfield.experiments.sweep.run.Inputs;
import meanfield.experiments.sweep.run.Runner;
import meanfield.experiments.sweep.run.Task;
import meanfield.experiments.sweep.run.Worker;
import org.apache.spark.FutureAction;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Function1;
import scala.collection.Iterator;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** Computes a sweep's runs as one Spark job, with a task for each. The context should have {@link #prepare}d settings. */
public final class SparkRunner implements Runner {
    private static final String JAVA_OPTIONS = "spark.executor.extraJavaOptions";

    private final JavaSparkContext context;

    public SparkRunner(JavaSparkContext context) {
        this.context = context;
    }

    /** Turns the vector kernels on for the executors, and lifts the limits on the size of a job's replies. */
    public static SparkConf prepare(SparkConf settings) {
        return settings.setIfMissing("spark.driver.maxResultSize", "0")
                .setIfMissing("spark.kryoserializer.buffer.max", "2047m")
                .set(
                        JAVA_OPTIONS,
                        "--add-modules=jdk.incubator.vector -Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0 "
                                + settings.get(JAVA_OPTIONS, ""));
    }

    @Override
    public void run(Batch batch, Listener listener) {
        Map<String, Task> open = new LinkedHashMap<>();
        Worker.inOrder(batch.tasks(), 1).forEach(task -> open.put(task.folder(), task));
        // An empty entry marks the end of the job.
        BlockingQueue<Optional<byte[]>> replies = new LinkedBlockingQueue<>();
        Broadcast<Inputs> inputs = context.broadcast(batch.inputs());
        FutureAction<?> job = submit(List.copyOf(open.values()), inputs, replies);
        Set<String> kernels = new HashSet<>();
        try {
            for (Optional<byte[]> next = replies.take(); next.isPresent(); next = replies.take()) {
                Reply reply = Serialized.read(next.get(), Reply.class);
                if (kernels.add(reply.kernels())) {
                    batch.notes().accept("Spark's executors compute with " + reply.kernels());
                }
                Task task = Objects.requireNonNull(open.remove(reply.folder()));
                listener.ended(task, Optional.ofNullable(reply.failure()).or(() -> save(batch, task, reply)));
            }
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the sweep was interrupted");
        } finally {
            if (!context.sc().isStopped()) {
                job.cancel();
                inputs.unpersist();
            }
        }
        open.values().forEach(task -> listener.ended(task, Optional.of("Spark gave up: " + cause(job))));
    }

    /** Java's own face of Spark hands over results only once all are there, so this takes Scala's. */
    private FutureAction<?> submit(
            List<Task> tasks, Broadcast<Inputs> inputs, BlockingQueue<Optional<byte[]>> replies) {
        JavaRDD<byte[]> runs = context.parallelize(
                        tasks.stream().map(Serialized::write).toList(), tasks.size())
                .map(new RemoteRun(inputs, threadsOfAnExecutor()));
        List<Object> partitions = IntStream.range(0, tasks.size())
                .<Object>mapToObj(index -> index)
                .toList();
        FutureAction<BoxedUnit> job = context.sc()
                .submitJob(
                        runs.rdd(),
                        new OnlyReply(),
                        CollectionConverters.asScala(partitions).toIndexedSeq(),
                        (partition, reply) -> {
                            replies.add(Optional.of(reply));
                            return BoxedUnit.UNIT;
                        },
                        () -> BoxedUnit.UNIT);
        job.onComplete(outcome -> replies.add(Optional.empty()), ExecutionContext.global());
        return job;
    }

    /** Unless it is told, an executor takes one core on YARN and Kubernetes, and its whole machine elsewhere. */
    private int threadsOfAnExecutor() {
        if (context.isLocal()) {
            return context.defaultParallelism();
        }
        boolean sharedMachines =
                context.master().equals("yarn") || context.master().startsWith("k8s");
        return context.getConf().getInt("spark.executor.cores", sharedMachines ? 1 : RemoteRun.EVERY_CORE);
    }

    private static Optional<String> save(Batch batch, Task task, Reply reply) {
        try {
            Staging.install(batch.folderOf(task), reply.files());
            return Optional.empty();
        } catch (IOException failure) {
            return Optional.of("its result could not be saved (" + InputException.reason(failure) + ")");
        }
    }

    private static String cause(FutureAction<?> job) {
        return String.valueOf(job.value().get().failed().get().getMessage())
                .lines()
                .findFirst()
                .orElse("");
    }

    private static final class OnlyReply implements Function1<Iterator<byte[]>, byte[]>, Serializable {
        @Override
        public byte[] apply(Iterator<byte[]> partition) {
            return partition.next();
        }
    }
}
