package meanfield.propagator.dense;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import meanfield.core.Memory;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.linear.Factor;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Phase;
import meanfield.propagator.system.Piece;
import org.jspecify.annotations.Nullable;

/** Multiplies the propagators of a system's pieces into those between any two times. */
final class Transitions<F extends Factor<F>> {
    private static final int NORMS_PER_BATCH = 16;

    private final LinearSystem system;
    private final F identity;
    private final Function<Piece, F> overPiece;
    private @Nullable F overPeriod;

    Transitions(LinearSystem system, F identity, Function<Piece, F> overPiece) {
        this.system = system;
        this.identity = identity;
        this.overPiece = overPiece;
    }

    F between(double from, double to) {
        if (system.period().isEmpty()) {
            return pieceByPiece(from, to);
        }
        double period = system.period().getAsDouble();
        Phase first = Phase.of(from, period);
        Phase last = Phase.of(to, period);
        if (first.turns() == last.turns()) {
            return pieceByPiece(first.within(), last.within());
        }
        if (overPeriod == null) {
            overPeriod = pieceByPiece(0, period);
        }
        F periods = overPeriod.powerTimes(last.turns() - first.turns() - 1, pieceByPiece(first.within(), period));
        return pieceByPiece(0, last.within()).times(periods);
    }

    /** Returns, for each of the first so many times, the log norms from it to itself and every later time. */
    double[][] logNorms(double[] times, int starts, DoubleConsumer progress, Checkpoint checkpoint) {
        double area = (double) system.size() * system.size();
        Memory.require(3 * Double.BYTES * area * (starts + NORMS_PER_BATCH), "the products from each start");
        double[][] logNorms = new double[starts][];
        Arrays.setAll(logNorms, start -> new double[times.length - start]);
        checkpoint.once("norms", State.of(logNorms), inside -> {
            List<F> products = new ArrayList<>();
            State state = State.of(logNorms).and(archive -> transfer(archive, products));
            int batch = Math.max(1, NORMS_PER_BATCH / starts);
            inside.inRanges("products", times.length - 1, batch, state, (from, to) -> {
                List<Runnable> norms = new ArrayList<>();
                for (int end = from + 1; end <= to; end++) {
                    F step = between(times[end - 1], times[end]);
                    products.replaceAll(step::times);
                    if (end <= starts) {
                        products.add(step);
                    }
                    for (int start = 0; start < products.size(); start++) {
                        double[] row = logNorms[start];
                        int index = end - start;
                        F product = products.get(start);
                        norms.add(() -> row[index] = product.toWide().logNorm());
                    }
                }
                Parallel.forEach(
                        norms.size(),
                        40 * area * system.size() * norms.size(),
                        k -> norms.get(k).run());
                progress.accept(to / (times.length - 1.0));
            });
        });
        return logNorms;
    }

    private void transfer(Archive archive, List<F> products) {
        products.addAll(Collections.nCopies(archive.count(products.size()) - products.size(), identity));
        products.replaceAll(product -> product.transfer(archive));
    }

    private F pieceByPiece(double from, double to) {
        return Piece.between(system, from, to).stream()
                .map(overPiece)
                .reduce((earlier, later) -> later.times(earlier))
                .orElse(identity);
    }
}
