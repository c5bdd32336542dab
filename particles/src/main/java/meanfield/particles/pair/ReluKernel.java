package meanfield.particles.pair;

import meanfield.core.kernel.Elementwise;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Vectors;

/**
 * The arc-cosine kernel, |w||v| (sin θ + (π − θ) cos θ)/2π. ReLU is homogeneous, so E_ab is |w|^(1−a) |v|^(1−b) times a
 * function of the angle. Those with 1/sin θ are infinite for parallel neurons, but there they multiply sin²θ, so they
 * count as 0.
 */
record ReluKernel(boolean unit) implements PairKernel {
    private static final double INVERSE_2_PI = 0.5 / Math.PI;

    @Override
    public Values between(Points sources, Points targets) {
        if (unit) {
            return (targetOrder, sourceOrder, tile, products, out) ->
                    ofAngle(targetOrder, sourceOrder, products, out, tile);
        }
        Lengths sourceLengths = new Lengths(sources);
        Lengths targetLengths = new Lengths(targets);
        return (targetOrder, sourceOrder, tile, products, out) -> {
            Lengths.scale(tile, products, sourceLengths, -1, targetLengths, -1, tile.scratch(0));
            ofAngle(targetOrder, sourceOrder, tile.scratch(0), out, tile);
            if (targetOrder != 1 || sourceOrder != 1) {
                Lengths.scale(tile, out, sourceLengths, 1 - sourceOrder, targetLengths, 1 - targetOrder, out);
            }
        };
    }

    private static void ofAngle(int a, int b, double[] cosine, double[] out, Tile tile) {
        int length = tile.length();
        if (a == b && a < 2) {
            Kernels.get().arcsin(INVERSE_2_PI, 0.25, cosine, out, length);
            if (a == 0) {
                Vectors.multiply(out, cosine, out, length);
                sine(cosine, tile.scratch(1), length);
                Vectors.addScaled(INVERSE_2_PI, tile.scratch(1), out, 0, length);
            }
            return;
        }
        sine(cosine, out, length);
        if (a + b == 2) {
            Vectors.scale(INVERSE_2_PI, out, 0, length);
            return;
        }
        // E_22, E_31 and E_40 are 1, −cos θ and 2cos²θ − 1, over 2π sin θ.
        double constant = a == 2 ? 1 : a % 2 == 1 ? 0 : -1;
        double linear = a % 2 == 1 ? -1 : 0;
        double quadratic = a % 4 == 0 ? 2 : 0;
        for (int i = 0; i < length; i++) {
            out[i] = INVERSE_2_PI * out[i] / (out[i] * out[i] + Double.MIN_NORMAL);
        }
        for (int i = 0; i < length; i++) {
            out[i] *= constant + cosine[i] * (linear + cosine[i] * quadratic);
        }
    }

    /** Counts the same angles as 0 that the arcsine does, so that their roundings cancel. */
    private static void sine(double[] cosine, double[] out, int length) {
        Elementwise.gapToOne(cosine, out, length);
        for (int i = 0; i < length; i++) {
            out[i] = Math.sqrt(out[i] * (2 - out[i]));
        }
    }
}
