package meanfield.propagator.lyapunov;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.propagator.system.Eigenbasis;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.Piece;

/** The bounds that a diagonal metric e^(−2R) gives. Each holds for every gauge R, and is convex in it. */
public enum Relaxation {
    /** log ‖Ψ‖ ≤ max_i r_i(T) + ∫λ(e^(−R) (D − H) e^R − R′). */
    DIAGONAL {
        @Override
        List<Landscape> landscapes(LinearSystem system, Piece interval) {
            return List.of(Landscape.diagonal(system, interval.start()));
        }
    },
    /** The same with H replaced by a penalty on the spread of R, under the best split of H into strong and weak. */
    DELOCALISED {
        @Override
        List<Landscape> landscapes(LinearSystem system, Piece interval) {
            List<Piece> pieces = Piece.between(system, interval.start(), interval.end());
            NotApplicableException.requireWithin(
                    pieces.size() * Eigenbasis.work(system, interval.start()), BUDGET / 2, "operations to decompose H");
            Map<Double, List<Split>> known = new ConcurrentHashMap<>();
            Function<Double, List<Split>> all = time ->
                    Split.all(Eigenbasis.of(system, time), system.hints().gaugeBlockSize());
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
                    .mapToObj(split -> Landscape.delocalised(system, interval, time -> {
                        List<Split> here = splits.apply(time);
                        return here.get(Math.min(split, here.size() - 1));
                    }))
                    .toList();
        }
    };

    /** The operations that one search may take: some ten seconds. */
    private static final double BUDGET = 2.4e10;

    /** Splits of H are remembered up to about so many, over all times. */
    private static final double MOST_KEPT = 1e6;

    /** The tolerance of a first pricing, which rules out most gauges that are picked by hand. */
    private static final double ROUGH = 1;

    /** A periodic system is optimised over as many periods as have about this many pieces. */
    private static final int PIECES_PER_WINDOW = 256;

    abstract List<Landscape> landscapes(LinearSystem system, Piece interval);

    /**
     * Returns the cheapest gauge found, which is never worse than R = 0.
     *
     * @throws NotApplicableException if a hypothesis is missing or the system is too large
     */
    public Gauged optimise(
            LinearSystem system, double start, double end, DoubleConsumer progress, Checkpoint checkpoint) {
        system.requireDefinedOn(start, end);
        Piece window = window(system, start, end);
        List<Landscape> landscapes = landscapes(system, window);
        List<GaugeSearch> searches = landscapes.stream()
                .map(landscape -> new GaugeSearch(landscape, window, BUDGET, checkpoint))
                .toList();
        int chosen = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int k = searches.size() - 1; k >= 0; k--) {
            double cost = searches.get(k).begin(1.0 / searches.size(), least).logBound();
            chosen = cost < least ? k : chosen;
            least = Math.min(least, cost);
        }
        Gauged best = orByHand(searches.get(chosen).finish(progress), landscapes.get(chosen), window);
        return window.end() == end
                ? best
                : new Gauged(best.gauge(), Cost.of(landscapes.get(chosen), best.gauge(), end));
    }

    public Gauged optimise(LinearSystem system, double start, double end) {
        return optimise(system, start, end, unused -> {}, Checkpoint.NONE);
    }

    /** Returns the bound on log ‖Ψ‖ that any gauge gives, from its first time to the end. */
    public double cost(LinearSystem system, Gauge gauge, double end) {
        double[] times = gauge.times();
        system.requireDefinedOn(times[0], end);
        Piece window = new Piece(times[0], Math.min(end, times[times.length - 1]));
        return landscapes(system, window).stream()
                .mapToDouble(landscape -> Cost.of(landscape, gauge, end))
                .min()
                .orElseThrow();
    }

    /**
     * On constant pieces, prices finely the gauge that a search priced roughly. A search may end on its budget before it
     * has overtaken the gauges of Section 3.3, so one of those is returned if it is cheaper.
     */
    private static Gauged orByHand(Gauged found, Landscape landscape, Piece window) {
        if (!landscape.system().isPiecewiseConstant() || landscape.width() == 1) {
            return found;
        }
        Gauged best = new Gauged(found.gauge(), Cost.of(landscape, found.gauge(), window.end()));
        for (double factor : new double[] {1, landscape.width() / (landscape.width() - 1.0)}) {
            Gauge gauge = Gauge.following(landscape.system(), window.start(), window.end(), factor);
            if (Cost.of(landscape, gauge, window.end(), ROUGH) - ROUGH < best.logBound()) {
                double cost = Cost.of(landscape, gauge, window.end());
                best = cost < best.logBound() ? new Gauged(gauge, cost) : best;
            }
        }
        return best;
    }

    private static Piece window(LinearSystem system, double start, double end) {
        double period = system.period().orElse(Double.POSITIVE_INFINITY);
        if (period >= end - start) {
            return new Piece(start, end);
        }
        int periods =
                Math.max(1, PIECES_PER_WINDOW / Piece.between(system, 0, period).size());
        return new Piece(start, Math.min(end, start + periods * period));
    }
}
