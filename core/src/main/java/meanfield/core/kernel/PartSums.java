package meanfield.core.kernel;

import java.util.IdentityHashMap;

/** What some of the sources add to the sums of one group of targets, held back so that other threads can take the rest. */
final class PartSums {
    private final int group;
    private final IdentityHashMap<Points, Points> held = new IdentityHashMap<>();

    PartSums(int group) {
        this.group = group;
    }

    /** Returns the rows that stand in for the group's rows of these sums. */
    Panel rows(Points sums) {
        return held.computeIfAbsent(sums, key -> new Points(sums.groupSize(group), sums.dimension()))
                .rows(0);
    }

    /** Adds all that is held to the sums that it stands in for. */
    void deliver() {
        held.forEach((sums, part) ->
                Vectors.addScaled(1, part.data(), 0, sums.data(), sums.offset(group * Tile.SIZE), part.data().length));
        held.clear();
    }
}
