package meanfield.particles.infinite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import meanfield.core.Memory;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;
import meanfield.core.ode.Trajectory;

/**
 * The central limit theorem for the gaps. In each block, white noise on the nodes stands for the sampling of the start,
 * and √m Δ = X · noise. The network's function is then off by R · noise, in an orthonormal basis of functions:
 *
 * <pre>
 * R = Gᵀ X + Φ,    X′ = D X − G R,    X(0) = 0
 * </pre>
 *
 * So m E‖Δ‖² and m E (f − f_limit)² tend to the sums of the squared entries of X and of R, over all blocks.
 *
 * <p>A long run excites hundreds of directions of the noise, but R involves only a few of them at a time. So the time is
 * cut into windows. In each, the equation is solved in those few directions, and the rest of X follows the diagonal J.
 */
public final class Fluctuations {
    private static final int STEPS_PER_WINDOW = 12;

    /** The part of R that a window may leave out, as a share of the accuracy. */
    private static final double LEFT_OUT = 0.03;

    private final double[] times;
    private final double accuracy;
    private final double[] functionError;
    private final double[] couplingError;
    private double work;

    /** Solves at these rising times, to about this relative error. */
    public Fluctuations(
            List<HarmonicBlock> blocks,
            double[] times,
            double accuracy,
            DoubleConsumer progress,
            Checkpoint checkpoint) {
        this.times = times;
        this.accuracy = accuracy;
        functionError = new double[times.length];
        couplingError = new double[times.length];
        Map<Integer, Trajectory> logJ = new HashMap<>();
        checkpoint.repeat("fluctuations", blocks.size(), this::transfer, (k, round) -> {
            HarmonicBlock block = blocks.get(k);
            Trajectory logs = logJ.computeIfAbsent(block.blockSize(), key -> block.logJ(accuracy / 1000));
            add(block, logs, part -> progress.accept((k + part) / blocks.size()), round);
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

    private void add(HarmonicBlock block, Trajectory logJ, DoubleConsumer progress, Checkpoint checkpoint) {
        Memory.require(2.0 * block.size() * block.nodes() * Double.BYTES, "the fluctuations at infinite width");
        Matrix gaps = Matrix.wrap(block.size(), block.nodes(), new double[block.size() * block.nodes()]);
        double[] steps = block.stepTimes();
        int windows = Math.max(1, (steps.length - 1) / STEPS_PER_WINDOW);
        checkpoint.repeat("windows", windows, State.of(gaps.data()).and(this::transfer), (k, round) -> {
            int from = k * (steps.length - 1) / windows;
            int to = (k + 1) * (steps.length - 1) / windows;
            new Window(block, logJ, gaps, Arrays.copyOfRange(steps, from, to + 1)).cross(round);
            progress.accept((k + 1.0) / windows);
        });
    }

    /** Returns the number of output times up to and including this time. */
    private int outputsBy(double time) {
        int found = Arrays.binarySearch(times, time);
        return found >= 0 ? found + 1 : -found - 1;
    }

    /** Some steps of one block, over which X = X B Bᵀ + a rest that H does not see. */
    private final class Window {
        private final HarmonicBlock block;
        private final Trajectory logJ;
        private final double[] logsAtStart;
        private final Matrix gaps;
        private final double[] steps;
        private final Matrix basis;

        /** X B at the start. */
        private final Matrix seen;

        Window(HarmonicBlock block, Trajectory logJ, Matrix gaps, double[] steps) {
            this.block = block;
            this.logJ = logJ;
            this.gaps = gaps;
            this.steps = steps;
            logsAtStart = logJ.stateAt(steps[0]);
            basis = span(unansweredResiduals());
            Memory.require(
                    (Stepper.STATES_HELD + 4.0) * block.size() * basis.columns() * Double.BYTES,
                    "the fluctuations at infinite width");
            seen = isFirst() ? Matrix.from(block.size(), basis.columns(), (i, k) -> 0) : gaps.times(basis);
        }

        /** Adds to the errors at the output times within, and moves the gaps to the end. */
        void cross(Checkpoint checkpoint) {
            double end = steps[steps.length - 1];
            int first = isFirst() ? 0 : outputsBy(steps[0]);
            int count = outputsBy(end) - first;
            double[] rests = new double[block.size()];
            Arrays.setAll(rests, i -> Math.max(0, rowSquare(gaps, i) - rowSquare(seen, i)));
            double[] force = new double[seen.data().length];
            slope(steps[0], seen.data(), force);
            double early = Vectors.norm(force) * (steps[1] - steps[0]);
            Accuracy allowed = new Accuracy(accuracy / 10, force.length, early);
            Stepper stepper = new Stepper(Method.DORMAND_PRINCE, this::slope, steps[0], seen.data(), allowed);
            checkpoint.repeat("outputs", count + 1, stepper.and(Fluctuations.this::transfer), (k, round) -> {
                double time = k < count ? times[first + k] : end;
                double[] state = stepper.reach(time, end, round);
                if (k < count) {
                    double[] residual = residual(block.features(time), state).data();
                    double[] squares = j(time);
                    Vectors.multiply(squares, squares, squares, squares.length);
                    functionError[first + k] += Vectors.dot(residual, residual);
                    couplingError[first + k] += Vectors.dot(state, state) + Vectors.dot(squares, rests);
                }
            });
            moveGaps(j(end), stepper.state());
        }

        /** Sets X to J (X − X B Bᵀ) + solved · Bᵀ. */
        private void moveGaps(double[] j, double[] solved) {
            int columns = basis.columns();
            Matrix change = Matrix.from(j.length, columns, (i, k) -> solved[i * columns + k] - j[i] * seen.get(i, k));
            int nodes = block.nodes();
            Panel directions = Panel.of(basis.transpose().data(), 0, nodes);
            Parallel.forRanges(j.length, 16, (double) gaps.data().length * columns, (from, to) -> {
                for (int i = from; i < to; i++) {
                    Vectors.scale(j[i], gaps.data(), i * nodes, nodes);
                }
                Panel left = Panel.of(change.data(), from * columns, columns);
                Kernels.get()
                        .multiply(
                                to - from,
                                nodes,
                                columns,
                                left,
                                directions,
                                Panel.of(gaps.data(), from * nodes, nodes),
                                true);
            });
            work += gaps.data().length * (2.0 * columns + 2 * steps.length * block.rank());
        }

        private void slope(double time, double[] state, double[] slope) {
            HarmonicBlock.Features features = block.features(time);
            block.d(time).multiply(state, basis.columns(), slope);
            Vectors.addScaled(
                    -1, features.factor().times(residual(features, state)).data(), slope);
            work += state.length * (20.0 + 3 * block.rank());
        }

        private Matrix residual(HarmonicBlock.Features features, double[] state) {
            Matrix solved = Matrix.wrap(block.size(), basis.columns(), state);
            return features.factor()
                    .transpose()
                    .times(solved)
                    .plus(features.noise().times(basis));
        }

        /** Returns Gᵀ J X + Φ at each step and half step. H's answer to these has no other directions of the noise. */
        private double[][] unansweredResiduals() {
            double[][] factors = new double[2 * steps.length - 1][];
            double[][] noises = new double[factors.length][];
            for (int half = 0; half < factors.length; half++) {
                double time = (steps[half / 2] + steps[(half + 1) / 2]) / 2;
                HarmonicBlock.Features features = block.features(time);
                double[] j = j(time);
                factors[half] = Matrix.from(
                                block.rank(),
                                j.length,
                                (n, i) -> features.factor().get(i, n) * j[i])
                        .data();
                noises[half] = features.noise().data();
            }
            double[] residuals = Vectors.join(noises);
            if (!isFirst()) {
                Matrix stacked = Matrix.wrap(factors.length * block.rank(), block.size(), Vectors.join(factors));
                Vectors.addScaled(1, stacked.times(gaps).data(), residuals);
            }
            return Vectors.split(residuals, factors.length);
        }

        /** Returns orthonormal columns that span the rows of these matrices, up to a share of each matrix. */
        private Matrix span(double[][] matrices) {
            List<double[]> found = new ArrayList<>();
            for (double[] matrix : matrices) {
                double least = Math.max(LEFT_OUT * accuracy, 1e-12) * Vectors.norm(matrix);
                for (double[] row : Vectors.split(matrix, block.rank())) {
                    for (int pass = 0; pass < 2 && Vectors.norm(row) > least; pass++) {
                        found.forEach(known -> Vectors.addScaled(-Vectors.dot(known, row), known, row));
                    }
                    if (Vectors.normalise(row) > least || found.isEmpty()) {
                        found.add(row);
                    }
                }
            }
            // Columns of zeros make the rows whole vectors long on any processor.
            int columns = (found.size() + 7) / 8 * 8;
            return Matrix.from(block.nodes(), columns, (node, k) -> k < found.size() ? found.get(k)[node] : 0);
        }

        /** Returns the diagonal of J from the window's start. */
        private double[] j(double time) {
            double[] j = logJ.stateAt(time);
            Vectors.addScaled(-1, logsAtStart, j);
            Kernels.get().exp(j, j.length);
            return j;
        }

        private boolean isFirst() {
            return steps[0] == times[0];
        }
    }

    private static double rowSquare(Matrix matrix, int row) {
        int at = row * matrix.columns();
        return Vectors.dot(matrix.data(), at, matrix.data(), at, matrix.columns());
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
