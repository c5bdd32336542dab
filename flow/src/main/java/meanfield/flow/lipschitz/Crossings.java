package meanfield.flow.lipschitz;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.BiFunction;
import java.util.function.ToDoubleBiFunction;

/**
 * Finds steep places that are too thin for any grid, such as the border between two modes when the noise is small.
 *
 * <p>A map that is steep on a thin sheet jumps across it, and the jump shows between two points however far they are
 * from the sheet. So the segment that hides the most is halved, again and again.
 *
 * @param <S> what an evaluation returns
 */
final class Crossings<S extends Climb.Site> {
    /** Two evaluated points, and how much might lie between them. */
    record Segment<S>(S from, S to, double promise) {}

    private final PriorityQueue<Segment<S>> queue =
            new PriorityQueue<>(Comparator.comparingDouble(segment -> -segment.promise));
    private final ToDoubleBiFunction<S, S> promise;

    /** Takes a measure of what a segment hides; one whose promise is not above 0 is dropped. */
    Crossings(ToDoubleBiFunction<S, S> promise) {
        this.promise = promise;
    }

    void add(S from, S to) {
        Segment<S> segment = new Segment<>(from, to, promise.applyAsDouble(from, to));
        if (segment.promise > 0) {
            queue.add(segment);
        }
    }

    /** Returns the most promising segments that are left. */
    List<Segment<S>> best(int count) {
        return queue.stream().sorted(queue.comparator()).limit(count).toList();
    }

    /** Halves at most {@code budget} segments. Promises may fall meanwhile, as the visits raise the best so far. */
    void bisect(int budget, BiFunction<double[], Double, S> visit) {
        for (int left = budget; left > 0 && !queue.isEmpty(); ) {
            Segment<S> segment = queue.remove();
            double[] from = segment.from.point();
            double[] to = segment.to.point();
            double[] middle = Box.midpoint(from, to);
            if (promise.applyAsDouble(segment.from, segment.to) > 0
                    && !Arrays.equals(middle, from)
                    && !Arrays.equals(middle, to)) {
                S site = visit.apply(middle, Box.distance(from, middle));
                add(segment.from, site);
                add(site, segment.to);
                left--;
            }
        }
    }
}
