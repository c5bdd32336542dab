package meanfield.experiments.sweep.run;

import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import meanfield.core.Lanes;
import meanfield.core.Memory;
import meanfield.core.NumericalException;
import meanfield.core.Progress;
import meanfield.core.TooLargeException;
import meanfield.core.checkpoint.Schedule;
import meanfield.experiments.Experiment;
import meanfield.experiments.io.InputException;
import meanfield.particles.SharedLimit;

/** Runs tasks in one process, for several threads at once. They share its cores, its memory and their limits. */
public final class Worker {
    private final int threads;
    private final Lanes lanes;
    private final Schedule checkpoints;

    /** The latest used comes last. A limit gives way to a run that needs its memory. */
    private final Map<String, SoftReference<SharedLimit>> limits = new LinkedHashMap<>();

    public Worker(int threads, Schedule checkpoints) {
        this.checkpoints = checkpoints;
        this.threads = threads;
        lanes = new Lanes(threads);
    }

    /**
     * Orders tasks so that those with one limit are close together, and a limit need not be kept for long. So many limits
     * take turns, so that each thread can start on one of its own.
     */
    public static List<Task> inOrder(List<Task> tasks, int threads) {
        List<List<Task>> groups = List.copyOf(tasks.stream()
                .collect(Collectors.groupingBy(Task::limit, LinkedHashMap::new, Collectors.toList()))
                .values());
        var ordered = new ArrayList<Task>();
        for (int first = 0; first < groups.size(); first += threads) {
            List<List<Task>> some = groups.subList(first, Math.min(groups.size(), first + threads));
            int longest = some.stream().mapToInt(List::size).max().orElse(0);
            for (int turn = 0; turn < longest; turn++) {
                for (List<Task> group : some) {
                    if (turn < group.size()) {
                        ordered.add(group.get(turn));
                    }
                }
            }
        }
        return ordered;
    }

    /** Runs a task and saves its result in this very folder. Returns the cause if it fails or is cancelled. */
    public Optional<String> run(Task task, Inputs inputs, Path folder, Progress progress) {
        try {
            lanes.run(() -> Experiment.of(inputs.experiment(), task.document(), inputs, limit(task.limit())::of)
                    .runInto(folder, true, checkpoints, progress));
            return Optional.empty();
        } catch (InputException
                | TooLargeException
                | NumericalException
                | UncheckedIOException
                | CancellationException failure) {
            return Optional.of(String.valueOf(failure.getMessage()).replace(inputs.experiment() + ": ", ""));
        } catch (OutOfMemoryError failure) {
            return Optional.of(String.format(
                    Locale.ROOT,
                    "even alone it needs more than the %.1f GiB of memory that the JVM may use; make it smaller or raise -Xmx",
                    Memory.limit() / Memory.GIB));
        } catch (RuntimeException | StackOverflowError fault) {
            return Optional.of("a fault in the program (" + fault + "); run this experiment alone for the details");
        }
    }

    private synchronized SharedLimit limit(String name) {
        SharedLimit limit =
                Optional.ofNullable(limits.remove(name)).map(SoftReference::get).orElseGet(SharedLimit::new);
        limits.put(name, new SoftReference<>(limit));
        if (limits.size() > 2 * threads) {
            limits.remove(limits.keySet().iterator().next());
        }
        return limit;
    }
}
