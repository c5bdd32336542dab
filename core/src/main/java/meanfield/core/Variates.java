package meanfield.core;

import java.util.random.RandomGenerator;

/**
 * Draws by fixed algorithms, from a generator's {@code nextLong} alone. The JDK fixes {@code nextGaussian} only for
 * {@link java.util.Random}; for other generators it and {@code nextExponential} differ between versions.
 */
public final class Variates {
    // The ziggurat of Marsaglia and Tsang (2000) covers e^(−x²/2) by layers of equal area. The lowest holds the tail.
    private static final int LAYERS = 256;
    private static final double TAIL = 3.654152885361009;
    private static final double AREA = 4.928673233974658e-3;

    /** Layer i has the width EDGES[i], and lies wholly below the curve up to EDGES[i + 1]. */
    private static final double[] EDGES = edges();

    private Variates() {}

    /** Returns a standard Gaussian. */
    public static double gaussian(RandomGenerator random) {
        while (true) {
            long bits = random.nextLong();
            int layer = (int) bits & (LAYERS - 1);
            double x = (bits >> 11) * 0x1p-52 * EDGES[layer];
            if (Math.abs(x) < EDGES[layer + 1]) {
                return x;
            }
            if (layer == 0) {
                return Math.copySign(tail(random), x);
            }
            double bottom = density(EDGES[layer]);
            if (bottom + uniform(random) * (AREA / EDGES[layer]) < density(x)) {
                return x;
            }
        }
    }

    /** Returns an exponential of mean 1, by inversion. */
    public static double exponential(RandomGenerator random) {
        return -StrictMath.log(1 - uniform(random));
    }

    private static double tail(RandomGenerator random) {
        while (true) {
            double excess = exponential(random) / TAIL;
            if (2 * exponential(random) > excess * excess) {
                return TAIL + excess;
            }
        }
    }

    private static double uniform(RandomGenerator random) {
        return (random.nextLong() >>> 11) * 0x1p-53;
    }

    private static double density(double x) {
        return StrictMath.exp(-x * x / 2);
    }

    private static double[] edges() {
        double[] edges = new double[LAYERS + 1];
        edges[0] = AREA / density(TAIL);
        edges[1] = TAIL;
        for (int i = 1; i + 1 < LAYERS; i++) {
            edges[i + 1] = Math.sqrt(-2 * StrictMath.log(density(edges[i]) + AREA / edges[i]));
        }
        return edges;
    }
}
