package meanfield.propagator.dense;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;
import meanfield.core.linear.WideMatrix;
import meanfield.propagator.system.Piece;

/**
 * Solves a stiff M′ = A_t M from the identity by the five-stage Lobatto IIIC method, which damps fast rates at any
 * step size and samples both ends of a step. The leading rate is taken out of A and integrated by itself, so it need not be slow either. Sets of coordinates
 * that do not interact are solved apart, each at its own scale.
 */
final class StiffPiece {
    private static final double[] NODES = {0, 0.5 - Math.sqrt(21) / 14, 0.5, 0.5 + Math.sqrt(21) / 14, 1};
    private static final int STAGES = NODES.length;

    /** Row i integrates cubics from 0 to node i, and gives the first node the weight 1/20. */
    private static final Matrix WEIGHTS = Matrix.from(
                    STAGES, STAGES, (k, j) -> k + 1 < STAGES ? StrictMath.pow(NODES[j], k) : j == 0 ? 1 : 0)
            .solve(Matrix.from(
                    STAGES, STAGES, (k, i) -> k + 1 < STAGES ? StrictMath.pow(NODES[i], k + 1) / (k + 1) : 0.05))
            .transpose();

    private static final int MOST_STEPS = 50_000;

    private final DoubleFunction<Matrix> generator;
    private final int[] coordinates;
    private boolean leaked;
    private double latestNorm;

    private StiffPiece(DoubleFunction<Matrix> generator, int[] coordinates) {
        this.generator = generator;
        this.coordinates = coordinates;
    }

    /** The probes are some values of A. If they miss an interaction, the piece is solved again as a whole. */
    static WideMatrix transition(DoubleFunction<Matrix> generator, List<Matrix> probes, Piece piece, double tolerance) {
        List<int[]> sets = interactingSets(probes);
        List<WideMatrix> blocks = new ArrayList<>();
        for (int[] set : sets) {
            StiffPiece part = new StiffPiece(generator, set);
            blocks.add(part.solve(piece, tolerance));
            if (part.leaked) {
                return new StiffPiece(
                                generator,
                                IntStream.range(0, probes.get(0).rows()).toArray())
                        .solve(piece, tolerance);
            }
        }
        return WideMatrix.ofBlocks(sets, blocks);
    }

    private static List<int[]> interactingSets(List<Matrix> probes) {
        int size = probes.get(0).rows();
        int[] labels = IntStream.range(0, size).toArray();
        for (Matrix probe : probes) {
            for (int k = 0; k < size * size; k++) {
                int kept = labels[k / size];
                int merged = labels[k % size];
                if (probe.data()[k] != 0 && kept != merged) {
                    Arrays.setAll(labels, i -> labels[i] == merged ? kept : labels[i]);
                }
            }
        }
        return IntStream.of(labels)
                .distinct()
                .mapToObj(label ->
                        IntStream.range(0, size).filter(i -> labels[i] == label).toArray())
                .toList();
    }

    /** Accepts a step when it agrees with two of half the size. */
    private WideMatrix solve(Piece piece, double tolerance) {
        Matrix state = Matrix.identity(coordinates.length);
        double logScale = 0;
        double time = piece.start();
        double size = piece.length();
        for (int attempt = 0; time < piece.end(); attempt++) {
            if (attempt == MOST_STEPS) {
                throw NumericalException.at(time, "the system is stiff and oscillates or turns too fast to follow");
            }
            size = Math.min(size, piece.end() - time);
            Step whole = step(state, time, size);
            Step first = step(state, time, size / 2);
            Step second = step(first.state, time + size / 2, size / 2);
            double growth = first.growth + second.growth;
            double error = Vectors.largest(whole.state.minus(second.state).data())
                    + Math.abs(whole.growth - growth) / (1 + Math.abs(growth));
            double ratio = error / (tolerance + Math.min(1e-7, 2 * Math.ulp(latestNorm * size)));
            if (ratio <= 1) {
                state = second.state;
                logScale += growth;
                time = size == piece.end() - time ? piece.end() : time + size;
            }
            size *= Double.isNaN(ratio) ? 0.1 : Math.max(0.1, Math.min(4, 0.8 * StrictMath.pow(ratio, -1.0 / 6)));
        }
        return WideMatrix.ofScaled(state, logScale);
    }

    /** Solves Y_i = M + h Σ_j w_ij (A_j − μ_j) Y_j for the stages, of which the last is the result. */
    private Step step(Matrix state, double time, double size) {
        int n = coordinates.length;
        Matrix[] shifted = new Matrix[STAGES];
        double growth = 0;
        for (int j = 0; j < STAGES; j++) {
            Matrix matrix = restricted(generator.apply(time + NODES[j] * size));
            double rate = Spectrum.growthRateOf(matrix);
            shifted[j] = matrix.plusIdentity(-rate).times(size);
            growth += size * WEIGHTS.get(STAGES - 1, j) * rate;
            latestNorm = matrix.rowSumNorm();
        }
        Matrix stages = Matrix.from(
                        STAGES * n, STAGES * n, (i, j) -> -WEIGHTS.get(i / n, j / n) * shifted[j / n].get(i % n, j % n))
                .plusIdentity(1)
                .solve(Matrix.from(STAGES * n, n, (i, j) -> state.get(i % n, j)));
        double[] last = Arrays.copyOfRange(stages.data(), (STAGES - 1) * n * n, STAGES * n * n);
        double length = Vectors.normalise(last);
        return new Step(Matrix.wrap(n, n, last), growth + StrictMath.log(length));
    }

    private Matrix restricted(Matrix whole) {
        for (int row : coordinates) {
            for (int column = 0; column < whole.columns(); column++) {
                leaked |= whole.get(row, column) != 0 && Arrays.binarySearch(coordinates, column) < 0;
            }
        }
        return Matrix.from(coordinates.length, coordinates.length, (i, j) -> whole.get(coordinates[i], coordinates[j]));
    }

    /** A state of length 1, and the logarithm of the factor taken out of it. */
    private record Step(Matrix state, double growth) {}
}
