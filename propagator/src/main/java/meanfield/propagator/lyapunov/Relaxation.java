package meanfield.propagator.lyapunov;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import meanfield.core.NumericalException;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.system.Piece;
import meanfield.propagator.system.SemidefiniteForm;

/** The bounds that a diagonal metric e^(−2R) gives. Each holds for every gauge R, and is convex in it. */
public enum Relaxation {
    /** log ‖Ψ‖ ≤ max_i r_i(T) + ∫λ(e^(−R) (D − H) e^R − R′). */
    DIAGONAL {
        @Override
        List<Landscape> landscapes(LinearSystem system, Piece window) {
            return List.of(Landscape.diagonal(system, window.start()));
        }

        @Override
        Gauged optimiseMatrixFree(
                LinearSystem system, Piece window, double[] ends, DoubleConsumer progress, Checkpoint checkpoint) {
            Samples rates = LocalRates.sample(system, window, share(progress, 0, 0.1), checkpoint);
            try {
                Gauge gauge = SlackSearch.find(system, rates, share(progress, 0.1, 0.5), checkpoint);
                return MatrixFreeRate.price(system, gauge, ends, share(progress, 0.5, 1), checkpoint);
            } catch (NumericalException overflow) {
                Gauge zero = Gauge.zero(window.start(), window.end(), rates.value(0).length);
                return MatrixFreeRate.price(system, zero, ends, share(progress, 0.5, 1), checkpoint);
            }
        }

        @Override
        Gauged priceMatrixFree(LinearSystem system, Gauge gauge, Piece window, double end) {
            return MatrixFreeRate.price(system, gauge, new double[] {end}, unused -> {}, Checkpoint.NONE);
        }
    },

    /** The same with H replaced by a penalty on the spread of R, under the best split of H into strong and weak. */
    DELOCALISED {
        @Override
        List<Landscape> landscapes(LinearSystem system, Piece window) {
            return Landscape.delocalised(system, window, BUDGET / 2);
        }

        @Override
        Gauged optimiseMatrixFree(
                LinearSystem system, Piece window, double[] ends, DoubleConsumer progress, Checkpoint checkpoint) {
            List<Landscape> landscapes = Landscape.sampled(system, window, share(progress, 0, 0.5), checkpoint);
            return BarrierSearch.best(landscapes, window, ends, SAMPLED_BUDGET, share(progress, 0.5, 1), checkpoint);
        }

        @Override
        Gauged priceMatrixFree(LinearSystem system, Gauge gauge, Piece window, double end) {
            return cheapest(Landscape.sampled(system, window, unused -> {}, Checkpoint.NONE), gauge, end);
        }
    };

    /** The operations that a search with a barrier may take: some ten seconds. */
    private static final double BUDGET = 2.4e10;

    /** The same for a large system, where the penalty is far above the truth and the last percent is not worth seconds. */
    private static final double SAMPLED_BUDGET = 2e9;

    /** A periodic system is optimised over as many periods as have about this many pieces. */
    private static final int PIECES_PER_WINDOW = 256;

    /** Returns the ways to price a gauge with H as a matrix or a factor, of which the cheapest counts. */
    abstract List<Landscape> landscapes(LinearSystem system, Piece window);

    abstract Gauged optimiseMatrixFree(
            LinearSystem system, Piece window, double[] ends, DoubleConsumer progress, Checkpoint checkpoint);

    abstract Gauged priceMatrixFree(LinearSystem system, Gauge gauge, Piece window, double end);

    /**
     * Returns the cheapest gauge found for the interval from the first of these rising times to the last, with its cost
     * up to each of them.
     *
     * @throws NotApplicableException if a hypothesis is missing or the system is too large
     */
    public Gauged optimise(LinearSystem given, double[] times, DoubleConsumer progress, Checkpoint checkpoint) {
        given.requireDefinedOn(times[0], times[times.length - 1]);
        LinearSystem system = SemidefiniteForm.SHIFTED.of(given, times[0], times[times.length - 1]);
        Piece window = window(system, times[0], times[times.length - 1]);
        return withMatrices(
                        system,
                        () -> BarrierSearch.best(
                                landscapes(system, window), window, times, BUDGET, progress, checkpoint))
                .orElseGet(() -> optimiseMatrixFree(system, window, times, progress, checkpoint));
    }

    public Gauged optimise(LinearSystem system, double start, double end) {
        return optimise(system, new double[] {start, end}, unused -> {}, Checkpoint.NONE);
    }

    /** Returns the bound on log ‖Ψ‖ that any gauge gives, from its first time to the end. */
    public double cost(LinearSystem given, Gauge gauge, double end) {
        double[] times = gauge.times();
        given.requireDefinedOn(times[0], end);
        LinearSystem system = SemidefiniteForm.SHIFTED.of(given, times[0], end);
        Piece window = new Piece(times[0], Math.min(end, times[times.length - 1]));
        return withMatrices(system, () -> cheapest(landscapes(system, window), gauge, end))
                .orElseGet(() -> priceMatrixFree(system, gauge, window, end))
                .logBound();
    }

    /** Returns the result where H is worth decomposing, which it is if it is stored or seldom changes, and not too large. */
    private static Optional<Gauged> withMatrices(LinearSystem system, Supplier<Gauged> computation) {
        try {
            return system.isStored() || system.isPiecewiseConstant()
                    ? Optional.of(computation.get())
                    : Optional.empty();
        } catch (NotApplicableException tooLarge) {
            return Optional.empty();
        }
    }

    private static Gauged cheapest(List<Landscape> landscapes, Gauge gauge, double end) {
        return landscapes.stream()
                .map(landscape -> RateQuadrature.price(landscape, gauge, RateQuadrature.TOLERANCE, end))
                .min(Comparator.comparingDouble(Gauged::logBound))
                .orElseThrow();
    }

    static DoubleConsumer share(DoubleConsumer progress, double from, double to) {
        return part -> progress.accept(from + part * (to - from));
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
