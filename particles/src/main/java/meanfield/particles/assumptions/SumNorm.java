package meanfield.particles.assumptions;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;

/**
 * An estimate from below of an operator's norm for ‖Δ‖₁ = Σ_i ‖Δ_i‖. The norm is reached by a unit vector v on a single
 * neuron j, so it is max_j max_v Σ_i ‖A_ij v‖, and no fast way to that maximum is certain.
 *
 * <p>Products with random vectors rank the neurons. For each of the best, the blocks A_ij are read off with one product
 * for each coordinate, and v climbs by Boyd's power method from several starts. The transpose then points, as in Hager's
 * method, to the neurons that do best against the directions found, until it finds none better.
 */
final class SumNorm {
    private static final int PROBES = 8;
    private static final int NEURONS_PER_ROUND = 8;
    private static final int MOST_CLIMBING_STEPS = 200;

    /** Up to this many unknowns, every neuron is tried. */
    private static final int LARGEST_EXHAUSTED = 256;

    private final LinearOperator operator;
    private final int[] counted;
    private final BlockDiagonal left;
    private final BlockColumns right;
    private final int blockSize;
    private final double tolerance;
    private final boolean[] tried;
    private double best;

    private SumNorm(int[] counted, BlockDiagonal left, BlockColumns right, double tolerance) {
        this.counted = counted;
        this.left = left;
        this.right = right;
        this.tolerance = tolerance;
        operator = new Product(left, right.operator());
        blockSize = left.blockSize();
        tried = new boolean[left.count()];
    }

    /** Returns the estimate for A = left · right, with the rows of the neurons that are not counted set to 0. */
    static double estimate(IntPredicate isCounted, BlockDiagonal left, BlockColumns right, double tolerance) {
        int[] counted = IntStream.range(0, left.count()).filter(isCounted).toArray();
        if (counted.length == 0) {
            return 0;
        }
        SumNorm search = new SumNorm(counted, left, right, tolerance);
        if (left.columns() <= LARGEST_EXHAUSTED) {
            IntStream.range(0, search.tried.length).forEach(search::climb);
        } else {
            search.followTheTranspose();
        }
        return search.best;
    }

    /** Returns the length of each neuron's part of a vector. */
    static double[] blockLengths(double[] vector, int blockSize) {
        double[] lengths = new double[vector.length / blockSize];
        Arrays.setAll(lengths, i -> Vectors.norm(vector, i * blockSize, blockSize));
        return lengths;
    }

    private void followTheTranspose() {
        LinearOperator transpose = operator.transpose();
        Random generator = new Random(1);
        double[][] directions = new double[PROBES][];
        Arrays.setAll(directions, probe -> onCounted((i, k) -> generator.nextGaussian()));
        for (int idleRounds = 0; idleRounds < 2 && directions.length > 0; ) {
            boolean random = best == 0;
            double[] scores = new double[tried.length];
            for (double[] pull : transpose.applyToEach(directions)) {
                double[] lengths = blockLengths(pull, blockSize);
                Arrays.setAll(
                        scores, j -> random ? Math.hypot(scores[j], lengths[j]) : Math.max(scores[j], lengths[j]));
            }
            double before = best;
            directions = IntStream.range(0, tried.length)
                    .filter(j -> !tried[j])
                    .boxed()
                    .sorted(Comparator.comparingDouble(j -> -scores[j]))
                    .limit(NEURONS_PER_ROUND)
                    .map(this::climb)
                    .toArray(double[][]::new);
            idleRounds = best > before * (1 + tolerance) ? 0 : idleRounds + 1;
        }
    }

    /** Maximises over the vectors on one neuron, and returns the direction of the best image at each neuron. */
    private double[] climb(int neuron) {
        tried[neuron] = true;
        double[] column = new double[left.rows() * blockSize];
        left.multiply(right.of(neuron).data(), blockSize, column);
        // The image of each unit vector, coordinate by coordinate, so that every loop runs along the neurons.
        double[][] images = new double[blockSize][];
        Arrays.setAll(
                images,
                unit -> Matrix.from(
                                blockSize,
                                counted.length,
                                (k, i) -> column[(counted[i] * blockSize + k) * blockSize + unit])
                        .data());
        Matrix rows = Matrix.of(images);
        double[] top = new double[rows.columns()];
        double highest = 0;
        for (double[] start : starts(rows.times(rows.transpose()))) {
            double[] directions = Vectors.combination(start, images);
            double value = normaliseBlocks(directions);
            double before = 0;
            for (int step = 0; step < MOST_CLIMBING_STEPS && value > before * (1 + tolerance); step++) {
                double[] vector = rows.apply(directions);
                Vectors.normalise(vector);
                Vectors.combine(vector, images, directions);
                before = value;
                value = normaliseBlocks(directions);
            }
            if (value > highest) {
                highest = value;
                System.arraycopy(directions, 0, top, 0, top.length);
            }
        }
        best = Math.max(best, highest);
        return onCounted((i, k) -> top[k * counted.length + i]);
    }

    /** Returns the vector with these entries, by counted neuron and coordinate, and 0 on the other neurons. */
    private double[] onCounted(Matrix.Entries entries) {
        double[] parts = Matrix.from(counted.length, blockSize, entries).data();
        double[] vector = new double[operator.rows()];
        for (int i = 0; i < counted.length; i++) {
            System.arraycopy(parts, i * blockSize, vector, counted[i] * blockSize, blockSize);
        }
        return vector;
    }

    /** Returns the best few vectors for the 2-norm, and the mean of all its singular vectors. */
    private List<double[]> starts(Matrix gram) {
        Spectrum spectrum = Spectrum.of(gram);
        List<double[]> starts = new ArrayList<>();
        double[] mixed = new double[blockSize];
        for (int rank = 0; rank < blockSize; rank++) {
            Vectors.addScaled(1 / Math.sqrt(blockSize), spectrum.vector(rank), mixed);
            if (rank < 3) {
                starts.add(spectrum.vector(rank));
            }
        }
        starts.add(mixed);
        return starts;
    }

    /** Scales each neuron's part of an image to length 1, and returns the sum of the lengths that they had. */
    private double normaliseBlocks(double[] image) {
        double[] scales = new double[counted.length];
        Panel parts = Panel.of(image, 0, counted.length);
        Kernels.get().multiplyRows(blockSize, counted.length, parts, parts, Panel.of(scales, 0, 0), true);
        double sum = 0;
        for (int i = 0; i < scales.length; i++) {
            double length = Math.sqrt(scales[i]);
            sum += length;
            scales[i] = length > 0 ? 1 / length : 0;
        }
        Kernels.get().multiplyRows(blockSize, counted.length, parts, Panel.of(scales, 0, 0), parts, false);
        return sum;
    }
}
