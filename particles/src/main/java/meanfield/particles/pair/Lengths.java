package meanfield.particles.pair;

import java.util.Arrays;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;

/** The lengths of a set of points, padded with ones to whole tiles. */
final class Lengths {
    /** Stands in for length 0, so that a cosine with the origin is 0 and cubes of reciprocals stay finite. */
    private static final double SHORTEST = 1e-60;

    private final double[] values;

    Lengths(Points points) {
        values = new double[points.groups() * Tile.SIZE];
        Arrays.setAll(values, i -> i < points.count() ? Math.max(points.length(i), SHORTEST) : 1);
    }

    /** Sets out = in · |source|^sourcePower · |target|^targetPower over the tile. */
    static void scale(
            Tile tile, double[] in, Lengths sources, int sourcePower, Lengths targets, int targetPower, double[] out) {
        int stride = tile.stride();
        double[] factors = new double[stride];
        Arrays.setAll(factors, i -> targets.power(tile.firstTarget() + i, targetPower));
        for (int j = 0; j < tile.rows(); j++) {
            double factor = sources.power(tile.firstSource() + j, sourcePower);
            for (int i = 0, at = j * stride; i < stride; i++) {
                out[at + i] = in[at + i] * factor * factors[i];
            }
        }
    }

    double at(int point) {
        return values[point];
    }

    double[] range(int from, int count) {
        return Arrays.copyOfRange(values, from, from + count);
    }

    private double power(int point, int power) {
        double product = 1;
        for (int k = 0; k < Math.abs(power); k++) {
            product *= values[point];
        }
        return power < 0 ? 1 / product : product;
    }
}
