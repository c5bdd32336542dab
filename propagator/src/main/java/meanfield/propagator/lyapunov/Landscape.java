package meanfield.propagator.lyapunov;

import java.util.Optional;
import java.util.function.DoubleFunction;
import meanfield.core.linear.BlockDiagonal;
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

    /** The cost (3.14), under this split of H at each time. */
    static Landscape delocalised(LinearSystem system, Piece interval, DoubleFunction<Split> split) {
        double temperature = 0.1 * system.size() * interval.length();
        return new Landscape(system, Eigenbasis.work(system, interval.start()), time -> {
            BlockDiagonal drift = system.drift().at(time);
            LocalSpectra d = LocalSpectra.of(drift, system.hints().gaugeBlockSize())
                    .orElseThrow(() -> NotApplicableException.at(
                            time, "D is not diagonal, and this bound needs it to commute with the gauge"));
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
