package meanfield.particles.infinite;

import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;

/**
 * The central limit theorem for the gaps. In each block, white noise on the nodes stands for the sampling of the start,
 * and √m Δ = X · noise. The network's function is then off by R · noise, in an orthonormal basis of functions:
 *
 * <pre>
 * R = Gᵀ X + Φ,    X′ = D X − G R,    X(0) = 0
 * </pre>
 *
 * So m E‖Δ‖² and m E (f − f_limit)² tend to the sums of the squared entries of X and of R, over all blocks.
 */
public final class Fluctuations {
    private final double[] functionError;
    private final double[] couplingError;
    private double work;

    /** Solves at these rising times. */
    public Fluctuations(List<HarmonicBlock> blocks, double[] times, DoubleConsumer progress, Checkpoint checkpoint) {
        functionError = new double[times.length];
        couplingError = new double[times.length];
        checkpoint.repeat("fluctuations", blocks.size(), this::transfer, (index, round) -> {
            HarmonicBlock block = blocks.get(index);
            Collocation gaps = Collocation.ofNoise(block);
            IntConsumer measure = k -> {
                add(k, block.features(times[k]), gaps.solutions());
                progress.accept((index + (k + 1.0) / times.length) / blocks.size());
            };
            gaps.sample(times, measure, this::transfer, round);
            work += gaps.work();
        });
    }

    public double[] functionError() {
        return functionError.clone();
    }

    public double[] couplingError() {
        return couplingError.clone();
    }

    /** Returns roughly how many multiply-adds it took. */
    public double work() {
        return work;
    }

    /** Returns the largest relative difference from another solution. */
    public double gapTo(Fluctuations other) {
        return Math.max(gap(functionError, other.functionError), gap(couplingError, other.couplingError));
    }

    private void transfer(Archive archive) {
        archive.fill(functionError, couplingError);
        work = archive.number(work);
    }

    private void add(int output, HarmonicBlock.Features features, Matrix gaps) {
        double[] residuals =
                gaps.times(features.factor()).plus(features.noise().transpose()).data();
        functionError[output] += Vectors.dot(residuals, residuals);
        couplingError[output] += Vectors.dot(gaps.data(), gaps.data());
    }

    /** Where a series has fallen to rounding, a relative difference would mean nothing. */
    private static double gap(double[] first, double[] second) {
        double floor = 1e-9 * Vectors.largest(first) + Double.MIN_NORMAL;
        return IntStream.range(0, first.length)
                .mapToDouble(k -> Math.abs(first[k] - second[k]) / (first[k] + floor))
                .max()
                .orElseThrow();
    }
}
