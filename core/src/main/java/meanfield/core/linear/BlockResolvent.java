package meanfield.core.linear;

import meanfield.core.Parallel;
import meanfield.core.kernel.Vectors;

/**
 * (shift − S)⁻¹ for the symmetric part S of a block-diagonal matrix, by Cholesky factors. There are thousands of small
 * blocks, for which a library's set-up would cost several times the arithmetic.
 */
final class BlockResolvent {
    private final int size;
    private final int tail;

    /** Each block's lower factor, with the reciprocals on its diagonal. */
    private final double[] factors;

    /** The shift must be above every eigenvalue of S. */
    BlockResolvent(BlockDiagonal blocks, double shift) {
        size = blocks.cores().blockSize();
        tail = blocks.blockSize() - size;
        double[] data = blocks.cores().data();
        factors = new double[data.length];
        Parallel.forRanges(blocks.count(), 32, (double) data.length * size, (from, to) -> {
            for (int start = from * size * size; start < to * size * size; start += size * size) {
                for (int i = 0, row = start; i < size; i++, row += size) {
                    for (int j = 0, other = start; j <= i; j++, other += size) {
                        double entry = (i == j ? shift : 0) - 0.5 * (data[row + j] + data[other + i]);
                        double rest = entry - Vectors.dot(factors, row, factors, other, j);
                        factors[row + j] = i == j ? 1 / Math.sqrt(rest) : rest * factors[other + j];
                    }
                }
            }
        });
    }

    double[] apply(double[] vector) {
        double[] x = vector.clone();
        for (int at = 0, start = 0; at < x.length; at += size + tail, start += size * size) {
            double last = factors[start + size * size - 1];
            Vectors.scale(last * last, x, at + size, tail);
            for (int i = 0, row = start; i < size; i++, row += size) {
                x[at + i] = (x[at + i] - Vectors.dot(factors, row, x, at, i)) * factors[row + i];
            }
            for (int i = size - 1, row = start + i * size; i >= 0; i--, row -= size) {
                x[at + i] *= factors[row + i];
                Vectors.addScaled(-x[at + i], factors, row, x, at, i);
            }
        }
        return x;
    }
}
