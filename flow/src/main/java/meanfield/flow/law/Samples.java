package meanfield.flow.law;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import meanfield.core.kernel.MultiplyAdd;
import meanfield.core.kernel.Vectors;
import org.jspecify.annotations.Nullable;

/** The empirical measure of the rows of a table. Its posterior is a softmax over the rows. */
public final class Samples implements Target {
    /** Rounding in a log weight of this size is still near 1e-11. */
    private static final double SAFE_LOG_WEIGHT = 1e5;

    /** A row whose log weight is this far below the largest has the weight 0 in {@link Moments#normalise}. */
    private static final double FULL_DEPTH = 620;

    /** Rows this far below change the sums by about as much as rounding does. */
    private static final double LOOSE_DEPTH = 36;

    private final double[][] rows;
    private final RowBlocks blocks;
    private final double depth;

    /** Copies the rows, of which there must be at least one, all of one length. */
    public Samples(double[][] rows) {
        if (rows.length == 0) {
            throw new IllegalArgumentException("samples has no rows; give at least one");
        }
        this.rows = new double[rows.length][];
        Arrays.setAll(this.rows, i -> Moments.checkedCopy("row " + (i + 1), rows[i], rows[0].length));
        blocks = new RowBlocks(this.rows);
        depth = FULL_DEPTH;
    }

    private Samples(Samples table, double depth) {
        rows = table.rows;
        blocks = table.blocks;
        this.depth = depth;
    }

    /** Returns the number of rows. */
    public int size() {
        return rows.length;
    }

    @Override
    public int dimension() {
        return rows[0].length;
    }

    @Override
    public double[] draw(RandomGenerator random) {
        return rows[random.nextInt(rows.length)].clone();
    }

    @Override
    public List<double[]> landmarks() {
        return Arrays.stream(rows).map(double[]::clone).toList();
    }

    @Override
    public Reach reach() {
        return new Reach(
                Reach.radiusFor(1.0 / size()),
                dimension(),
                axis -> Arrays.stream(rows).mapToDouble(row -> row[axis]).min().orElseThrow(),
                axis -> Arrays.stream(rows).mapToDouble(row -> row[axis]).max().orElseThrow());
    }

    @Override
    public Target loosened() {
        return new Samples(this, LOOSE_DEPTH);
    }

    @Override
    public double termsPerPosterior() {
        return (double) size() * dimension();
    }

    @Override
    public Posterior posterior(double signal, double noise, double[] x) {
        double[][] columns = blocks.near(signal, x, 2 * depth * noise * noise);
        double[] weights = new double[columns[0].length];
        weighAgainst(columns, 0, signal, noise, x, weights);
        int likeliest = Moments.indexOfLargest(weights);
        if (weights[likeliest] > SAFE_LOG_WEIGHT) {
            Arrays.fill(weights, 0);
            weighAgainst(columns, likeliest, signal, noise, x, weights);
            likeliest = Moments.indexOfLargest(weights);
        }
        double top = weights[likeliest];
        int[] kept = new int[weights.length];
        int count = 0;
        for (int i = 0; i < weights.length; i++) {
            kept[count] = i;
            count += weights[i] < top - depth ? 0 : 1;
        }
        if (2 * count < weights.length) {
            weights = pick(weights, kept, count);
            columns = columns.clone();
            for (int axis = 0; axis < columns.length; axis++) {
                columns[axis] = pick(columns[axis], kept, count);
            }
        }
        Moments.normalise(weights, top);
        return new Softmax(columns, signal, noise * noise, x, weights);
    }

    private static double[] pick(double[] values, int[] indices, int count) {
        double[] picked = new double[count];
        for (int k = 0; k < count; k++) {
            picked[k] = values[indices[k]];
        }
        return picked;
    }

    /**
     * Adds (|x - a r|² - |x - a y|²) / 2σ² for each row y, as a product of a difference and a sum. With r the
     * likeliest row, it cancels neither when x is far away nor when σ is small.
     */
    private static void weighAgainst(
            double[][] columns, int reference, double signal, double noise, double[] x, double[] logWeights) {
        double precision = 1 / (noise * noise);
        for (int axis = 0; axis < columns.length; axis++) {
            double[] column = columns[axis];
            double origin = column[reference];
            double slope = precision * signal * MultiplyAdd.precise(-signal, origin, x[axis]);
            double bend = precision * signal * signal / 2;
            for (int i = 0; i < column.length; i++) {
                double step = column[i] - origin;
                logWeights[i] += step * (slope - bend * step);
            }
        }
    }

    private static final class Softmax extends FirstMoments {
        private final double[][] columns;
        private final double signal;
        private final double variance;
        private final double[] weights;
        private double @Nullable [][] covariance;

        Softmax(double[][] columns, double signal, double variance, double[] x, double[] weights) {
            super(x.length);
            this.columns = columns;
            this.signal = signal;
            this.variance = variance;
            this.weights = weights;
            Arrays.setAll(mean, axis -> Vectors.dot(weights, columns[axis]));
            Arrays.setAll(score, axis -> MultiplyAdd.precise(signal, mean[axis], -x[axis]) / variance);
        }

        @Override
        public double[][] covariance() {
            if (covariance == null) {
                covariance = scatter();
            }
            return covariance;
        }

        /** {@link Moments#scatter} by columns, which is several times faster for a long table. */
        private double[][] scatter() {
            double[][] scatter = Moments.zeros(mean.length);
            double[] products = new double[weights.length];
            for (int i = 0; i < mean.length; i++) {
                for (int j = 0; j <= i; j++) {
                    centredProducts(columns[i], mean[i], columns[j], mean[j], products);
                    scatter[i][j] = Vectors.dot(weights, products);
                    scatter[j][i] = scatter[i][j];
                }
            }
            return scatter;
        }

        private static void centredProducts(double[] u, double uMean, double[] v, double vMean, double[] products) {
            for (int k = 0; k < products.length; k++) {
                products[k] = (u[k] - uMean) * (v[k] - vMean);
            }
        }

        @Override
        public double[][] curvature() {
            return Moments.affine(signal * signal / (variance * variance), covariance(), -1 / variance);
        }
    }
}
