package meanfield.core;

import java.util.function.IntConsumer;
import java.util.function.Supplier;

/**
 * Runs independent tasks on every core. Callers cut work by its size alone, never by the number of threads, and each
 * task writes its own output, so results have the same bits on any number of threads.
 */
public final class Parallel {
    /** Below this many multiply-adds, handing work to another core costs more than it saves. */
    private static final double LEAST_SHARED_WORK = 200_000;

    private static final int MOST_THREADS = 4096;
    private static final Team EVERY_CORE = Team.of(Runtime.getRuntime().availableProcessors());
    private static final ThreadLocal<Team> CURRENT = ThreadLocal.withInitial(() -> EVERY_CORE);

    private Parallel() {}

    /** Returns the number of threads that work started from this thread will use. */
    public static int threads() {
        return CURRENT.get().size();
    }

    /** Runs the job with this many threads in place of one for each core. */
    public static <T> T withThreads(int threads, Supplier<T> job) {
        Checks.require(
                threads >= 1 && threads <= MOST_THREADS,
                "threads must be between 1 and " + MOST_THREADS + ", not " + threads);
        return with(Team.of(threads), job);
    }

    static <T> T with(Team team, Supplier<T> job) {
        Team outer = CURRENT.get();
        try (team) {
            CURRENT.set(team);
            return job.get();
        } finally {
            CURRENT.set(outer);
        }
    }

    /**
     * Runs the tasks 0 to {@code count - 1} and waits for them. Inside a task, it runs them on that task's thread. If
     * several fail, the failure of the lowest number is thrown.
     *
     * @param work roughly how many multiply-adds all the tasks take together
     */
    public static void forEach(int count, double work, IntConsumer task) {
        if (count < 2 || work < LEAST_SHARED_WORK || !CURRENT.get().tryRun(count, task)) {
            for (int index = 0; index < count; index++) {
                task.accept(index);
            }
        }
    }

    /** Cuts 0 to {@code length} into ranges of {@code grain} and runs them as {@link #forEach} does. */
    public static void forRanges(int length, int grain, double work, RangeTask task) {
        int count = (int) (((long) length + grain - 1) / grain);
        forEach(count, work, index -> task.run(index * grain, (int) Math.min(length, (index + 1L) * grain)));
    }

    static void join(Team team) {
        CURRENT.set(team);
    }

    /** Work on the indices from {@code from} up to but not including {@code to}. */
    @FunctionalInterface
    public interface RangeTask {
        void run(int from, int to);
    }
}
