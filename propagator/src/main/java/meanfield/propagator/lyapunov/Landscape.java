package meanfield.propagator.lyapunov;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.Piece;

/**
 * What a gauge of one system pays at each time.
 *
 * @param setUp roughly how many multiply-adds it takes to make the rate of one time
 */
record Landscape(LinearSystem system, double setUp, DoubleFunction<Rate> rates) {
    private static final int LARGEST_DENSE = 160;

    /** Splits of H are remembered up to about so many, over all times. */
    private static final double MOST_KEPT = 1e6;

    /** By what part of ∫‖H‖ a straight line may miss the integral of a split in one cell. */
    private static final double SPLIT_TOLERANCE = 0.005;

    /** The cost (3.9). A spin of the frames within a neuron changes nothing, so the drift may stand for D. */
    static Landscape diagonal(LinearSystem system, double start) {
        int group = system.hints().gaugeBlockSize();
        double size = system.size();
        double setUp = system.hFactor(start).isPresent() ? 100 * size * system.blockSize() : size * size * size;
        return new Landscape(system, setUp, time -> {
            Optional<Matrix> factor = system.hFactor(time).filter(f -> 4 * f.columns() <= f.rows());
            Optional<LocalSpectra> d =
                    factor.flatMap(unused -> LocalSpectra.of(system.drift().at(time), group));
            if (factor.isPresent() && d.isPresent()) {
                return new LowRankRate(d.get(), factor.get());
            }
            NotApplicableException.requireWithin(size, LARGEST_DENSE, "rows and columns for D − H as a dense matrix");
            return new DenseRate(
                    system.drift().at(time).toMatrix().minus(system.h(time).toMatrix()), group);
        });
    }

    /** The costs (3.14) under the splits of H that are worth trying, if decomposing H takes at most so many operations. */
    static List<Landscape> delocalised(LinearSystem system, Piece interval, double budget) {
        List<Piece> pieces = Piece.between(system, interval.start(), interval.end());
        double setUp = Eigenbasis.work(system, interval.start());
        NotApplicableException.requireWithin(pieces.size() * setUp, budget, "operations to decompose H");
        Map<Double, List<Split>> known = new ConcurrentHashMap<>();
        Function<Double, List<Split>> all =
                time -> Split.all(Eigenbasis.of(system, time), system.hints().gaugeBlockSize());
        DoubleFunction<List<Split>> splits = time -> known.size() < MOST_KEPT / system.size()
                ? known.computeIfAbsent(time, all)
                : Objects.requireNonNullElseGet(known.get(time), () -> all.apply(time));
        int rank = pieces.stream()
                .mapToInt(piece -> splits.apply(piece.middle()).size() - 1)
                .max()
                .orElseThrow();
        // Of many splits, the first few, the powers of two and the last stand for all.
        return IntStream.rangeClosed(0, rank)
                .filter(split -> split <= 5 || split == rank || Integer.bitCount(split) == 1)
                .mapToObj(split -> penalised(system, interval, setUp, time -> {
                    List<Split> here = splits.apply(time);
                    return here.get(Math.min(split, here.size() - 1));
                }))
                .toList();
    }

    /**
     * The same from samples of the local rates and of the first splits, without a matrix. The penalty bounds a convex
     * function of H, so between two samples it may be interpolated as H is.
     */
    static List<Landscape> sampled(
            LinearSystem system, Piece interval, DoubleConsumer progress, Checkpoint checkpoint) {
        LocalRates rates = LocalRates.ofCommuting(system, interval, Relaxation.share(progress, 0, 0.3), checkpoint);
        int group = system.hints().gaugeBlockSize();
        double norm = KrylovSplits.of(system.h(interval.middle()), group)[1];
        Samples splits = Samples.of(
                nodes -> nodes.stream()
                        .map(node -> KrylovSplits.of(system.h(node.inside()), group))
                        .toList(),
                2 * KrylovSplits.COUNT,
                LocalRates.firstNodes(system, Piece.between(system, interval.start(), interval.end()), 2),
                SPLIT_TOLERANCE * (1 + interval.length() * norm),
                Relaxation.share(progress, 0.3, 1),
                checkpoint);
        return IntStream.range(0, KrylovSplits.COUNT)
                .mapToObj(split -> penalised(rates, interval, 20.0 * rates.size(), time -> {
                    double[] here = splits.fromAbove(time);
                    return new Split(here[2 * split], here[2 * split + 1]);
                }))
                .toList();
    }

    private static Landscape penalised(LinearSystem system, Piece interval, double setUp, DoubleFunction<Split> split) {
        double temperature = 0.1 * system.size() * interval.length();
        return new Landscape(system, setUp, time -> {
            LocalSpectra d = LocalSpectra.of(
                            system.drift().at(time), system.hints().gaugeBlockSize())
                    .orElseThrow(() -> LocalRates.notCommuting(time));
            return new PenalisedRate(d, split.apply(time), temperature);
        });
    }

    int width() {
        return system.size() / system.hints().gaugeBlockSize();
    }

    Rate at(Piece piece, double time) {
        return rates.apply(system.isPiecewiseConstant() ? piece.middle() : piece.inside(time));
    }
}
