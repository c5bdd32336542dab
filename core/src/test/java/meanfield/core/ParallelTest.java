package meanfield.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ParallelTest {
    @Test
    void tasksRunOnAsManyThreadsAsAsked() {
        CyclicBarrier allThree = new CyclicBarrier(3);
        int[] arrivals = new int[3];
        int threads = Parallel.withThreads(3, () -> {
            Parallel.forEach(3, 1e9, task -> arrivals[task] = await(allThree));
            return Parallel.threads();
        });
        assertThat(threads).isEqualTo(3);
        assertThat(arrivals).containsExactlyInAnyOrder(0, 1, 2);
    }

    @Test
    void nestedRangesCoverEachIndexOnce() {
        int[][] visits = new int[20][1001];
        Parallel.forEach(
                20,
                1e9,
                row -> Parallel.forRanges(1001, 64, 1e9, (from, to) -> {
                    for (int i = from; i < to; i++) {
                        visits[row][i]++;
                    }
                }));
        assertThat(Arrays.stream(visits).flatMapToInt(Arrays::stream)).containsOnly(1);
    }

    @Test
    void theFailureOfTheLowestTaskIsThrown() {
        assertThatThrownBy(() -> Parallel.forEach(100, 1e9, task -> Checks.require(task < 7, "task " + task)))
                .hasMessage("task 7");
    }

    private static int await(CyclicBarrier barrier) {
        try {
            return barrier.await(5, TimeUnit.MINUTES);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
