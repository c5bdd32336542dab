package meanfield.experiments.sweep.run;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import meanfield.core.Parallel;

/** Runs tasks side by side in this process, on as many threads as {@link Parallel} gives the caller. */
public final class LocalRunner implements Runner {
    @Override
    public void run(List<Task> tasks, Inputs inputs, Path folder, Listener listener) {
        int threads = Parallel.threads();
        var worker = new Worker(threads);
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            var ended = new ExecutorCompletionService<Map.Entry<Task, Optional<String>>>(pool);
            for (Task task : Worker.inOrder(tasks, threads)) {
                ended.submit(() -> Map.entry(task, worker.run(task, inputs, folder.resolve(task.folder()))));
            }
            for (int count = 0; count < tasks.size(); count++) {
                Map.Entry<Task, Optional<String>> outcome = ended.take().get();
                listener.ended(outcome.getKey(), outcome.getValue());
            }
        } catch (InterruptedException interruption) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the sweep was interrupted");
        } catch (ExecutionException fault) {
            throw new IllegalStateException(fault.getCause());
        } finally {
            stop(pool);
        }
    }

    /** No run may write after the caller has given up the folder. */
    private static void stop(ExecutorService pool) {
        pool.shutdownNow();
        boolean interrupted = Thread.interrupted();
        while (!pool.isTerminated()) {
            try {
                pool.awaitTermination(1, TimeUnit.DAYS);
            } catch (InterruptedException again) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
