package meanfield.propagator.volterra;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.Function;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.propagator.system.Piece;

/**
 * What a theorem on Volterra equations says of one problem.
 *
 * @param logBound the logarithm of its bound; Burton's gives none when its condition fails, and the others still do
 */
public record Verdict(Condition condition, OptionalDouble logBound) {
    /** Returns what the evaluation gives, or has given before the checkpoint. */
    public static Verdict remembered(Checkpoint checkpoint, String name, Function<Checkpoint, Verdict> evaluation) {
        double[][] rows =
                checkpoint.remember(name, inside -> evaluation.apply(inside).toRows());
        return new Verdict(
                new Condition(rows[0], rows[1], new Piece(rows[2][0], rows[2][1])),
                Arrays.stream(rows[3]).findAny());
    }

    /** Returns the verdict with its distances from a less accurate one added. */
    Verdict plusDistanceFrom(Verdict other) {
        return new Verdict(
                condition.plus(Math.abs(condition.largest() - other.condition.largest())),
                logBound.stream()
                        .flatMap(own -> other.logBound.stream().map(log -> own + Math.abs(own - log)))
                        .findAny());
    }

    private double[][] toRows() {
        Piece longest = condition.longestInterval();
        return new double[][] {
            condition.times(),
            condition.values(),
            {longest.start(), longest.end()},
            logBound.stream().toArray()
        };
    }
}
