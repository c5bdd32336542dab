package meanfield.particles.exact;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import meanfield.core.function.GaussRule;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tiles;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.pair.PairKernel;
import meanfield.particles.pair.PairSum;

/** The interaction for any kernel: each node (b, s) acts as the sources (b, s t), for the values t of a rule. */
final class PairInteraction implements Interaction {
    /** Neurons at these multiples of the largest inner product test a rule. Near ones are the hardest for ReLU. */
    private static final double[] NEARNESS = {1, 0.999, 0.99, 0.9, 0.5};

    /** The overlaps of those neurons. With an overlap of 0, any rule is right for an odd kernel. */
    private static final double[] OVERLAPS = {0, 0.25, 0.5};

    private final PairKernel kernel;
    private final double[] masses;
    private final int dimension;
    private final Cosines cosines;

    PairInteraction(PairKernel kernel, Nodes nodes, Cosines cosines) {
        this.kernel = kernel;
        this.cosines = cosines;
        masses = nodes.masses();
        dimension = nodes.axes() + 1;
    }

    /** Returns the shortest rule for t that is right to within the error, with at most so many values. */
    static Cosines cosines(PairKernel kernel, int rest, int most, double error) {
        if (rest < 2) {
            return rest == 0
                    ? new Cosines(new double[] {1}, new double[] {1})
                    : new Cosines(new double[] {-1, 1}, new double[] {0.5, 0.5});
        }
        double[] truth = Cosines.of(rest, 2 * most).test(kernel);
        for (int count = 2; ; count = Math.min(most, count + 1 + count / 8)) {
            Cosines rule = Cosines.of(rest, count);
            double[] gaps = rule.test(kernel);
            Vectors.addScaled(-1, truth, gaps);
            if (count >= most || Vectors.largest(gaps) <= error) {
                return rule;
            }
        }
    }

    @Override
    public double[] summarise(double[] nodes) {
        return nodes.clone();
    }

    @Override
    public ReducedPotential field(double[] summary) {
        return ReducedPotential.of(cosines.sum(kernel, nodes(summary).toPoints(), masses));
    }

    @Override
    public double square(double[] summary) {
        Points nodes = nodes(summary).toPoints();
        Points sums = new Points(nodes.count(), 1);
        sumOwn(0, nodes, Points.copyOf(masses, 0, masses.length, 1), sums, new Points(nodes.count(), 1));
        return -Vectors.dot(masses, sums.data());
    }

    /** The overlaps are pulled by E q′ b, and the distance by E t q′ s′. */
    @Override
    public void move(ReducedModel model, double[] state, double[] velocities) {
        Columns columns = nodes(state);
        Points nodes = columns.toPoints();
        Points plain = new Points(nodes.count(), dimension);
        Points tilted = new Points(nodes.count(), dimension);
        sumOwn(1, nodes, nodes.scaledBy(masses), plain, tilted);
        Columns gradients = Columns.of(plain);
        System.arraycopy(
                Columns.of(tilted).column(dimension - 1), 0, gradients.column(dimension - 1), 0, nodes.count());
        model.velocities(columns, gradients).copyTo(velocities, 0);
    }

    private Columns nodes(double[] summary) {
        return Columns.onSphere(summary, dimension, 0, masses.length);
    }

    /** Sums the terms over all pairs of nodes, with the factors −E q⁽ᵒʳᵈᵉʳ⁾ and −E t q⁽ᵒʳᵈᵉʳ⁾, which both ends share. */
    private void sumOwn(int order, Points nodes, Points terms, Points plain, Points tilted) {
        Points distances = Points.copyOf(Columns.of(nodes).column(dimension - 1), 0, nodes.count(), 1);
        PairKernel.Values values = kernel.between(nodes, nodes);
        Tiles.forUnorderedPairs(nodes, tile -> {
            int length = tile.length();
            double[] whole = tile.buffer(0);
            double[] outside = tile.buffer(1);
            double[] products = tile.buffer(2);
            double[] filled = tile.buffer(3);
            double[][] means = {tile.buffer(4), tile.buffer(5)};
            tile.innerProducts(nodes, nodes, whole);
            tile.innerProducts(distances, distances, outside);
            Arrays.fill(means[0], 0, length, 0);
            Arrays.fill(means[1], 0, length, 0);
            for (int k = 0; k < cosines.count(); k++) {
                double cosine = cosines.values[k];
                System.arraycopy(whole, 0, products, 0, length);
                Vectors.addScaled(cosine - 1, outside, products, 0, length);
                values.fill(order, order, tile, products, filled);
                Vectors.addScaled(-cosines.weights[k], filled, means[0], 0, length);
                Vectors.addScaled(-cosines.weights[k] * cosine, filled, means[1], 0, length);
            }
            tile.sumOverSources(means[0], terms, plain);
            tile.sumOverSources(means[1], terms, tilted);
            if (tile.firstSource() != tile.firstTarget()) {
                tile.sumOverTargets(means[0], terms, plain);
                tile.sumOverTargets(means[1], terms, tilted);
            }
        });
    }

    /** A rule for t, the cosine between two independent uniform directions. */
    static final class Cosines {
        private final double[] values;
        private final double[] weights;

        private Cosines(double[] values, double[] weights) {
            this.values = values;
            this.weights = weights;
        }

        private static Cosines of(int rest, int count) {
            GaussRule rule = GaussRule.ofAngle(rest - 2, -Math.PI / 2, Math.PI / 2, count);
            return new Cosines(Arrays.stream(rule.nodes()).map(StrictMath::sin).toArray(), rule.weights());
        }

        int count() {
            return values.length;
        }

        private PairSum sum(PairKernel kernel, Points nodes, double[] masses) {
            int dimension = nodes.dimension();
            Points sources = new Points(nodes.count() * count(), dimension);
            double[] shares = new double[sources.count()];
            for (int source = 0; source < shares.length; source++) {
                int node = source / count();
                System.arraycopy(nodes.data(), nodes.offset(node), sources.data(), sources.offset(source), dimension);
                sources.data()[sources.offset(source) + dimension - 1] *= values[source % count()];
                shares[source] = -masses[node] * weights[source % count()];
            }
            return new PairSum(kernel, false, sources, shares);
        }

        private double[] test(PairKernel kernel) {
            return Arrays.stream(OVERLAPS)
                    .flatMap(overlap -> test(kernel, overlap))
                    .toArray();
        }

        private DoubleStream test(PairKernel kernel, double overlap) {
            double[] neuron = {overlap, Math.sqrt(1 - overlap * overlap)};
            Matrix multiples = Matrix.from(NEARNESS.length, 2, (i, k) -> NEARNESS[i] * neuron[k]);
            Points targets = Points.copyOf(multiples.data(), 0, NEARNESS.length, 2);
            PairSum sum = sum(kernel, targets.slice(0, 1), new double[] {1});
            Points gradients = new Points(targets.count(), 2);
            sum.addGradients(targets, gradients);
            return DoubleStream.concat(Arrays.stream(gradients.data()), Arrays.stream(sum.values(targets)));
        }
    }
}
