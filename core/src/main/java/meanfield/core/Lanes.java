package meanfield.core;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shares cores and memory between jobs that several threads run side by side.
 *
 * <p>The cores are divided among the jobs at work, so the last job of many ends on all of them. A job starts in one lane,
 * with one lane's share of the memory. If it asks {@link Memory} for more, or runs out, it starts again in more lanes,
 * and at worst alone. {@link Memory#limit()} stays the whole limit, so a job computes what it would by itself.
 */
public final class Lanes {
    /** A job announces its large parts one by one, and never their sum. */
    private static final double MARGIN = 2;

    /** The threads that help a job are started by its own, and inherit its place. */
    private static final ThreadLocal<@Nullable Place> PLACE = new InheritableThreadLocal<>();

    private final int count;
    private final double bytesPerLane;
    private final Semaphore free;
    private final AtomicInteger atWork = new AtomicInteger();

    /** Makes one lane for each of so many threads. */
    public Lanes(int count) {
        Checks.requireAtLeast("count", count, 1);
        this.count = count;
        bytesPerLane = Memory.limit() / (MARGIN * count);
        free = new Semaphore(count, true);
    }

    /** Waits for room and runs the job on this thread. The job must be safe to start again. */
    public <T> T run(Supplier<T> job) {
        int lanes = 1;
        while (true) {
            try {
                return runIn(lanes, job);
            } catch (Crowded crowded) {
                lanes = (int) Math.min(count, Math.max(2 * lanes, Math.ceil(crowded.bytes / bytesPerLane)));
            } catch (OutOfMemoryError failure) {
                if (lanes == count) {
                    throw failure;
                }
                lanes = count;
            }
        }
    }

    /** Waits for something that another job does, and lends this job's cores to the others meanwhile. */
    public static void await(Runnable waiting) {
        Place place = PLACE.get();
        if (place == null) {
            waiting.run();
            return;
        }
        place.owner.atWork.decrementAndGet();
        try {
            waiting.run();
        } finally {
            place.owner.atWork.incrementAndGet();
        }
    }

    /** Ends this thread's job, to be started again with more room, if it has neighbours and so much is too much. */
    static void requireRoom(double bytes) {
        Place place = PLACE.get();
        if (place != null && place.lanes < place.owner.count && bytes > place.lanes * place.owner.bytesPerLane) {
            throw new Crowded(bytes);
        }
    }

    private <T> T runIn(int lanes, Supplier<T> job) {
        free.acquireUninterruptibly(lanes);
        atWork.incrementAndGet();
        try {
            PLACE.set(new Place(this, lanes));
            return Parallel.with(new Team(() -> Math.max(1, count / Math.max(1, atWork.get()))), job);
        } finally {
            PLACE.remove();
            atWork.decrementAndGet();
            free.release(lanes);
        }
    }

    private record Place(Lanes owner, int lanes) {}

    private static final class Crowded extends RuntimeException {
        final double bytes;

        Crowded(double bytes) {
            super("the job needs more than its share of the memory", null, false, false);
            this.bytes = bytes;
        }
    }
}
