package meanfield.core;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads behind {@link Parallel}. An integrator hands out thousands of jobs a second, each about as long as it
 * takes to wake a sleeping thread, so idle threads spin for a moment before they sleep.
 */
final class Team implements AutoCloseable {
    private static final long SPIN_NANOS = 100_000;

    private final IntSupplier size;
    private final AtomicReference<@Nullable Job> current = new AtomicReference<>();
    private final List<Thread> workers = new CopyOnWriteArrayList<>();
    private volatile boolean closed;

    /** Makes a team whose size may change from one job to the next. */
    Team(IntSupplier size) {
        this.size = size;
    }

    static Team of(int size) {
        return new Team(() -> size);
    }

    int size() {
        return size.getAsInt();
    }

    /** Runs the tasks with the caller taking part, or returns false at once if there is nobody free to help. */
    boolean tryRun(int count, IntConsumer task) {
        Job job = new Job(count, task);
        int helpers = size() - 1;
        if (helpers == 0 || !current.compareAndSet(null, job)) {
            return false;
        }
        try {
            while (workers.size() < helpers) {
                workers.add(startWorker(workers.size() + 1));
            }
            for (int helper = 0; helper < helpers; helper++) {
                LockSupport.unpark(workers.get(helper));
            }
            job.takePart();
            job.await();
        } finally {
            current.set(null);
        }
        return true;
    }

    @Override
    public void close() {
        closed = true;
        workers.forEach(LockSupport::unpark);
    }

    private Thread startWorker(int number) {
        Thread worker = new Thread(() -> work(number), "meanfield-" + number);
        worker.setDaemon(true);
        worker.start();
        return worker;
    }

    private void work(int number) {
        Parallel.join(this);
        long idleSince = System.nanoTime();
        while (!closed) {
            Job job = current.get();
            if (job != null && job.hasTasksLeft() && number < size()) {
                job.takePart();
                idleSince = System.nanoTime();
            } else {
                pause(idleSince);
            }
        }
    }

    private static void pause(long idleSince) {
        if (System.nanoTime() - idleSince < SPIN_NANOS) {
            Thread.onSpinWait();
        } else {
            LockSupport.park();
        }
    }

    private static final class Job {
        private final Thread caller = Thread.currentThread();
        private final int count;
        private final IntConsumer task;
        private final AtomicInteger next = new AtomicInteger();
        private final AtomicInteger finished = new AtomicInteger();
        private volatile int firstFailed = Integer.MAX_VALUE;
        private @Nullable Throwable failure;

        Job(int count, IntConsumer task) {
            this.count = count;
            this.task = task;
        }

        boolean hasTasksLeft() {
            return next.get() < count;
        }

        void takePart() {
            for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
                try {
                    if (index < firstFailed) {
                        task.accept(index);
                    }
                } catch (RuntimeException | Error thrown) {
                    fail(index, thrown);
                }
                if (finished.incrementAndGet() == count) {
                    LockSupport.unpark(caller);
                }
            }
        }

        private synchronized void fail(int index, Throwable thrown) {
            if (index < firstFailed) {
                failure = thrown;
                firstFailed = index;
            }
        }

        void await() {
            long idleSince = System.nanoTime();
            while (finished.get() < count) {
                pause(idleSince);
            }
            if (failure instanceof RuntimeException exception) {
                throw exception;
            }
            if (failure instanceof Error error) {
                throw error;
            }
        }
    }
}
