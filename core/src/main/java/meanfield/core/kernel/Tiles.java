package meanfield.core.kernel;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import meanfield.core.Parallel;
import org.jspecify.annotations.Nullable;

/** The loops over tiles. Each sum receives its tiles in an order that depends on the sizes alone. */
public final class Tiles {
    private static final ThreadLocal<Tile> TILE = ThreadLocal.withInitial(Tile::new);

    /** A meeting of two bands reuses their points from cache, and there should be enough meetings to share out. */
    private static final int GROUPS_PER_BAND = 3;

    private static final int FEWEST_BANDS = 16;
    private static final int MOST_BANDS = 256;

    /** So many tasks keep many cores busy to the end, and parts of so many groups repay their own sums. */
    private static final int TASKS = 48;

    private static final int GROUPS_PER_PART = 4;

    private Tiles() {}

    /**
     * Visits every tile. Where the targets are too few to share out evenly, the sources are cut into parts too, so
     * threads may work on the same targets. The body must therefore add to their sums through
     * {@link Tile#sumOverSources} alone, and not read them. It must not start another loop over tiles.
     */
    public static void forAllPairs(Points sources, Points targets, Consumer<Tile> body) {
        int groups = sources.groups();
        int parts = Math.max(1, Math.min(groups / GROUPS_PER_PART, TASKS / Math.max(1, targets.groups())));
        @Nullable PartSums[] held = new PartSums[parts * targets.groups()];
        Parallel.forEach(held.length, work(sources, targets), task -> {
            int group = task / parts;
            int part = task % parts;
            held[task] = part == 0 ? null : new PartSums(group);
            visit(sources, part * groups / parts, (part + 1) * groups / parts, targets, group, held[task], body);
        });
        Stream.of(held).filter(Objects::nonNull).forEach(PartSums::deliver);
    }

    /**
     * Visits the tiles of one group of targets in order, on the calling thread. It serves a sum that needs two passes
     * over the same tiles.
     */
    public static void forTargetGroup(Points sources, Points targets, int group, Consumer<Tile> body) {
        visit(sources, 0, sources.groups(), targets, group, null, body);
    }

    /**
     * Visits the tiles on and above the diagonal of a set's pairs with itself. The body may add to the sums of both
     * its sources and its targets.
     *
     * <p>The groups are cut into bands, which meet as in a round-robin tournament: round r pairs the bands whose
     * numbers add up to r, modulo their count. A meeting starts once both its bands have finished the round before, so
     * no two threads share a band, and none waits for a whole round.
     */
    public static void forUnorderedPairs(Points points, Consumer<Tile> body) {
        int groups = points.groups();
        int bands = Math.min(groups, Math.min(Math.max(FEWEST_BANDS, groups / GROUPS_PER_BAND), MOST_BANDS));
        var roundsDone = new AtomicIntegerArray(bands);
        var failed = new AtomicBoolean();
        Parallel.forEach(bands * bands, work(points, points), meeting -> {
            int round = meeting / bands;
            int band = meeting % bands;
            int partner = Math.floorMod(round - band, bands);
            if (partner < band) {
                return;
            }
            while (Math.min(roundsDone.get(band), roundsDone.get(partner)) < round) {
                if (failed.get()) {
                    return;
                }
                LockSupport.parkNanos(10_000);
            }
            try {
                meet(
                        points,
                        band * groups / bands,
                        (band + 1) * groups / bands,
                        partner * groups / bands,
                        (partner + 1) * groups / bands,
                        body);
            } catch (RuntimeException | Error e) {
                failed.set(true);
                throw e;
            }
            roundsDone.set(band, round + 1);
            // A band that met itself may be further on by now, and a second write would set it back for good.
            if (partner != band) {
                roundsDone.set(partner, round + 1);
            }
        });
    }

    private static void meet(
            Points points, int firstSource, int endSource, int firstTarget, int endTarget, Consumer<Tile> body) {
        for (int target = firstTarget; target < endTarget; target++) {
            visit(points, firstSource, Math.min(endSource, target + 1), points, target, null, body);
        }
    }

    private static void visit(
            Points sources,
            int firstSource,
            int endSource,
            Points targets,
            int target,
            @Nullable PartSums held,
            Consumer<Tile> body) {
        Tile tile = TILE.get();
        for (int source = firstSource; source < endSource; source++) {
            tile.moveTo(sources, source, targets, target, held);
            body.accept(tile);
        }
    }

    private static double work(Points sources, Points targets) {
        return (double) sources.count() * targets.count() * (2 * sources.dimension() + 8);
    }
}
