package meanfield.particles.landscape;

import meanfield.core.Parallel;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Tiles;
import meanfield.core.kernel.Vectors;
import meanfield.particles.activation.Activation;

/**
 * The gradients of a network's own potential on samples, in one pass. The slopes of all neurons at a few rows are kept
 * until those rows' residuals are known, so no inner product or activation is computed twice.
 */
final class OwnGradients {
    /** The rows are summed in at most this many parts, whatever the number of threads. */
    private static final int MOST_PARTS = 16;

    private static final ThreadLocal<double[][]> SLOPES = ThreadLocal.withInitial(() -> new double[0][]);

    private OwnGradients() {}

    /** Adds the gradients, and returns the predictions. */
    static double[] add(
            Activation activation, Points neurons, double[] shares, Points inputs, double[] labels, Points gradients) {
        Points weights = Points.copyOf(shares, 0, shares.length, 1);
        int groups = inputs.groups();
        Points predictions = new Points(labels.length, 1);
        double[][] parts = new double[Math.min(groups, MOST_PARTS)][];
        Parallel.forEach(parts.length, (2.0 * inputs.dimension() + 40) * neurons.count() * labels.length, part -> {
            Points sums = new Points(neurons.count(), neurons.dimension());
            double[][] slopes = slopes(neurons.groups());
            for (int group = start(part, parts.length, groups);
                    group < start(part + 1, parts.length, groups);
                    group++) {
                Tiles.forTargetGroup(neurons, inputs, group, tile -> {
                    tile.innerProducts(neurons, inputs, tile.buffer(0));
                    double[] values = activation.evaluateWithSlope(
                            tile.buffer(0), tile.buffer(1), slopes[tile.firstSource() / Tile.SIZE], tile.length());
                    tile.sumOverSources(values, weights, predictions);
                });
                int first = group * Tile.SIZE;
                Points pulls = inputs.slice(first, first + inputs.groupSize(group));
                for (int row = first; row < first + pulls.count(); row++) {
                    double share = (labels[row] - predictions.data()[row]) / labels.length;
                    Vectors.scale(share, pulls.data(), pulls.offset(row - first), pulls.dimension());
                }
                Tiles.forTargetGroup(
                        neurons,
                        pulls,
                        0,
                        tile -> tile.sumOverTargets(slopes[tile.firstSource() / Tile.SIZE], pulls, sums));
            }
            parts[part] = sums.data();
        });
        Vectors.addScaled(1, Vectors.sum(parts), gradients.data());
        return predictions.data();
    }

    /** Returns the first group of a part. The parts shrink, so that no thread waits long for another's last. */
    private static int start(int part, int parts, int groups) {
        long after = (long) parts - part;
        return (int) (groups - after - (groups - parts) * after * after / parts / parts);
    }

    private static double[][] slopes(int tiles) {
        if (SLOPES.get().length < tiles) {
            SLOPES.set(new double[tiles][Tile.SIZE * Tile.SIZE]);
        }
        return SLOPES.get();
    }
}
