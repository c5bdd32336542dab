package meanfield.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LanesTest {
    private final Lanes lanes = new Lanes(4);

    @Test
    void theCoresAreDividedAmongTheJobsAtWork() {
        var both = new Phaser(2);
        assertThat(together(2, () -> {
                    both.arriveAndAwaitAdvance();
                    int threads = Parallel.threads();
                    both.arriveAndAwaitAdvance();
                    return threads;
                }))
                .containsExactly(2, 2);
        assertThat(lanes.run(Parallel::threads)).isEqualTo(4);
    }

    @Test
    void aJobThatWaitsLendsItsCores() {
        var other = new AtomicInteger();
        lanes.run(() -> {
            Lanes.await(() -> other.set(together(1, Parallel::threads).get(0)));
            return 0;
        });
        assertThat(other).hasValue(4);
    }

    @Test
    void jobsThatDoNotFitSideBySideTakeTurns() {
        var inside = new AtomicInteger();
        assertThat(together(4, () -> {
                    Memory.require(0.6 * Memory.limit(), "a large job");
                    int seen = inside.incrementAndGet();
                    LockSupport.parkNanos(20_000_000);
                    inside.decrementAndGet();
                    return seen;
                }))
                .containsOnly(1);
    }

    @Test
    void aJobThatRunsOutOfMemoryIsTriedOnceMoreAlone() {
        var attempts = new AtomicInteger();
        assertThatThrownBy(() -> lanes.run(() -> {
                    attempts.incrementAndGet();
                    throw new OutOfMemoryError();
                }))
                .isInstanceOf(OutOfMemoryError.class);
        assertThat(attempts).hasValue(2);
    }

    private List<Integer> together(int count, Supplier<Integer> job) {
        List<CompletableFuture<Integer>> jobs = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> lanes.run(job), task -> new Thread(task).start()))
                .limit(count)
                .toList();
        return jobs.stream().map(CompletableFuture::join).toList();
    }
}
