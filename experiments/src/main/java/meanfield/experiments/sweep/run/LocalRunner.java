package meanfield.experiments.sweep.run;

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
import meanfield.core.Progress;
import meanfield.core.checkpoint.Schedule;

/** Runs tasks side by side in this process, on as many threads as {@link Parallel} gives the caller. */
public final class LocalRunner implements Runner {
    private final Schedule checkpoints;

    /** Takes the schedule by which each run saves checkpoints in its own folder. */
    public LocalRunner(Schedule checkpoints) {
        this.checkpoints = checkpoints;
    }

    @Override
    public void run(Batch batch, Listener listener) {
        List<Task> tasks = batch.tasks();
        int threads = Parallel.threads();
        var worker = new Worker(threads, checkpoints);
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            var ended = new ExecutorCompletionService<Map.Entry<Task, Optional<String>>>(pool);
            for (Task task : Worker.inOrder(tasks, threads)) {
                ended.submit(() -> Map.entry(
                        task, worker.run(task, batch.inputs(), batch.folderOf(task), listenerOf(task, batch))));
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

    private static Progress listenerOf(Task task, Batch batch) {
        return new Progress() {
            @Override
            public void report(String stage, double fraction) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException("it was interrupted");
                }
            }

            @Override
            public void note(String message) {
                batch.notes().accept(task.folder() + ": " + message);
            }
        };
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
