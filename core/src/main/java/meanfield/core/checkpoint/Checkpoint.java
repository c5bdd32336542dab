package meanfield.core.checkpoint;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A place in a computation, at which loops run so that they can be resumed. A loop is known by the loops around it, its
 * name, and how many of that name came before it here. So:
 *
 * <ul>
 *   <li>Work inside a loop uses the checkpoint that the loop hands to it.
 *   <li>Tasks that run at the same time use different names.
 *   <li>A loop's state holds everything that its rounds change. It is not copied when the loop ends, and so must stay
 *       as it is until the round or the {@link #once} around it is over.
 * </ul>
 */
public final class Checkpoint {
    /** Runs every loop from its start, and saves nothing. */
    public static final Checkpoint NONE = new Checkpoint(null, "");

    private final @Nullable Ledger ledger;
    private final String path;
    private final Map<String, Integer> uses = new ConcurrentHashMap<>();
    private Runnable offer = () -> {};

    Checkpoint(@Nullable Ledger ledger, String path) {
        this.ledger = ledger;
        this.path = path;
    }

    /** Runs the rounds from 0 to {@code count - 1}, but for those that the saved state has behind it. */
    public void repeat(String name, int count, State state, Round round) {
        loop(name, state, index -> index < count, round);
    }

    /** Runs rounds for as long as a condition on the state holds. */
    public void repeatWhile(String name, State state, BooleanSupplier more, Consumer<Checkpoint> round) {
        loop(name, state, index -> more.getAsBoolean(), (index, inside) -> round.accept(inside));
    }

    /** Works through 0 to {@code length} in ranges of {@code grain}, which may be another when it is resumed. */
    public void inRanges(String name, int length, int grain, State state, Range range) {
        int[] done = {0};
        repeatWhile(name, state.and(archive -> done[0] = archive.count(done[0])), () -> done[0] < length, round -> {
            int from = done[0];
            done[0] += Math.min(grain, length - from);
            range.run(from, done[0]);
        });
    }

    /** Does work that sets this result, or restores the result. What the work saved on its way is then dropped. */
    public void once(String name, State result, Consumer<Checkpoint> work) {
        repeat(name, 1, result, (index, inside) -> work.accept(inside.branch("")));
    }

    /** Returns the rows that the work gives or has given. They must not be changed. */
    public double[][] remember(String name, Function<Checkpoint, double[][]> work) {
        double[][][] found = {{}};
        once(name, archive -> found[0] = archive.rows(found[0]), inside -> found[0] = work.apply(inside));
        return found[0];
    }

    public double rememberNumber(String name, ToDoubleFunction<Checkpoint> work) {
        return remember(name, inside -> new double[][] {{work.applyAsDouble(inside)}})[0][0];
    }

    /** Returns a place of its own for work that runs on another thread, or at a moment that is not known yet. */
    public Checkpoint branch(String name) {
        return ledger == null ? NONE : new Checkpoint(ledger, nextKey(name) + "/");
    }

    /**
     * Lets the loop that handed over this checkpoint be saved in the middle of a long round. The round must be one that
     * can start again from the state as it is now, and that has no loops of its own.
     */
    public void offer() {
        offer.run();
    }

    private void loop(String name, State state, IntPredicate more, Round round) {
        if (ledger == null) {
            for (int index = 0; more.test(index); index++) {
                round.run(index, NONE);
            }
            return;
        }
        Loop loop = ledger.enter(nextKey(name), state);
        for (boolean going = !loop.hasEnded() && more.test(loop.round()); going; ) {
            Checkpoint inside = new Checkpoint(ledger, loop.pathOfRound());
            inside.offer = () -> ledger.offer(loop);
            round.run(loop.round(), inside);
            if (!inside.uses.isEmpty()) {
                ledger.forgetUnsaved(inside.path);
            }
            loop.advance();
            going = more.test(loop.round());
            if (going) {
                ledger.offer(loop);
            } else {
                ledger.end(loop);
            }
        }
    }

    private String nextKey(String name) {
        return path + name + "#" + uses.merge(name, 1, Integer::sum);
    }

    /** Work on the indices from {@code from} up to but not including {@code to}. */
    @FunctionalInterface
    public interface Range {
        void run(int from, int to);
    }

    /** One round of a loop. */
    @FunctionalInterface
    public interface Round {
        void run(int index, Checkpoint inside);
    }
}
