package meanfield.particles.pair;

import meanfield.core.kernel.Elementwise;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Polynomial;
import meanfield.core.kernel.Vectors;

/**
 * (2/π) arcsin c, where c = 2 w·v / √(AB), A = 1 + 2|w|² and B = 1 + 2|v|². E_ab is (A/2)^(−a/2) (B/2)^(−b/2) times a
 * function of c.
 */
record ErfKernel() implements PairKernel {
    @Override
    public Values between(Points sources, Points targets) {
        Lengths sourceLengths = new Lengths(sources, length -> Math.sqrt(0.5 + length * length));
        Lengths targetLengths = new Lengths(targets, length -> Math.sqrt(0.5 + length * length));
        return (targetOrder, sourceOrder, tile, products, out) -> {
            Lengths.scale(tile, products, sourceLengths, -1, targetLengths, -1, tile.scratch(0));
            ofCorrelation(targetOrder, sourceOrder, tile.scratch(0), out, tile.length());
            Lengths.scale(tile, out, sourceLengths, -sourceOrder, targetLengths, -targetOrder, out);
        };
    }

    private static void ofCorrelation(int a, int b, double[] c, double[] out, int length) {
        if (a + b == 0) {
            Elementwise.arcsin(c, out, length);
            Vectors.scale(2 / Math.PI, out, 0, length);
            return;
        }
        Polynomial numerator = switch (Math.max(a, b) * 10 + Math.min(a, b)) {
            case 11 -> Polynomial.of(1, 0, -1);
            case 20 -> Polynomial.of(0, -1, 0, 1);
            case 22 -> Polynomial.of(0, 1);
            case 31 -> Polynomial.of(-1);
            default -> Polynomial.of(0, 3, 0, -2);
        };
        Kernels.get().polynomial(numerator, c, out, length);
        for (int i = 0; i < length; i++) {
            double rest = 1 - c[i] * c[i];
            out[i] *= 2 / Math.PI / (rest * Math.sqrt(rest));
        }
    }
}
