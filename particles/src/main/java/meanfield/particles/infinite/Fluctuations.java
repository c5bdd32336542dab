package meanfield.particles.infinite;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.Memory;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;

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

    /** Solves at these rising times, to about this relative error. */
    public Fluctuations(List<HarmonicBlock> blocks, double[] times, double accuracy, Checkpoint checkpoint) {
        functionError = new double[times.length];
        couplingError = new double[times.length];
        checkpoint.repeat(
                "fluctuations",
                blocks.size(),
                this::transfer,
                (k, round) -> add(blocks.get(k), times, accuracy, round));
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

    private void add(HarmonicBlock block, double[] times, double accuracy, Checkpoint checkpoint) {
        Matrix basis = noiseBasis(block, accuracy);
        int columns = basis.columns();
        Memory.require(
                (Stepper.STATES_HELD + 4.0) * block.size() * columns * Double.BYTES,
                "the fluctuations at infinite width");
        Field field = (time, state, slope) -> {
            HarmonicBlock.Features features = block.features(time);
            block.d(time).multiply(state, columns, slope);
            Vectors.addScaled(
                    -1,
                    features.factor().times(residual(features, basis, state)).data(),
                    slope);
            work += state.length * (20.0 + 3 * block.rank());
        };
        double[] start = new double[block.size() * columns];
        double[] force = new double[start.length];
        field.slope(times[0], start, force);
        double early = Vectors.norm(force) * (block.stepTimes()[1] - times[0]);
        Stepper stepper = new Stepper(
                Method.DORMAND_PRINCE, field, times[0], start, new Accuracy(accuracy / 10, start.length, early));
        checkpoint.repeat("outputs", times.length, stepper.and(this::transfer), (k, round) -> {
            double[] state = stepper.reach(times[k], times[times.length - 1], round);
            double[] residual = residual(block.features(times[k]), basis, state).data();
            functionError[k] += Vectors.dot(residual, residual);
            couplingError[k] += Vectors.dot(state, state);
        });
    }

    private static Matrix residual(HarmonicBlock.Features features, Matrix basis, double[] state) {
        Matrix gaps = Matrix.wrap(features.factor().rows(), basis.columns(), state);
        return features.factor().transpose().times(gaps).plus(features.noise().times(basis));
    }

    /**
     * Returns orthonormal columns that span the rows of Φ at all times, up to a share of their length. Noise orthogonal
     * to them is independent of the rest, so the variance that is lost is the square of that share.
     */
    private static Matrix noiseBasis(HarmonicBlock block, double share) {
        List<double[]> basis = new ArrayList<>();
        double[] steps = block.stepTimes();
        for (int half = 0; half < 2 * steps.length - 1; half++) {
            Matrix noise = block.features((steps[half / 2] + steps[(half + 1) / 2]) / 2)
                    .noise();
            double least = share * Vectors.norm(noise.data());
            for (double[] row : Vectors.split(noise.data(), noise.rows())) {
                for (int pass = 0; pass < 2 && Vectors.norm(row) > least; pass++) {
                    basis.forEach(known -> Vectors.addScaled(-Vectors.dot(known, row), known, row));
                }
                if (Vectors.normalise(row) > least || basis.isEmpty()) {
                    basis.add(row);
                }
            }
        }
        return Matrix.of(basis.toArray(double[][]::new)).transpose();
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
