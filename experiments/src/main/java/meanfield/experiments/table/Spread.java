package meanfield.experiments.table;

import java.util.stream.IntStream;

/** Picks a few rows or columns to stand for many. */
public final class Spread {
    private Spread() {}

    /** Returns at most so many indices below a count: every kth from the first, and the last. */
    public static int[] indices(int count, int most) {
        int stride = Math.max(1, (count + most - 3) / Math.max(1, most - 1));
        return IntStream.range(0, count)
                .filter(k -> k % stride == 0 || k == count - 1)
                .toArray();
    }
}
