package meanfield.core.kernel;

import java.util.Arrays;

/** The float kernels as plain loops. The vector kernels call the static ones for what is left after whole vectors. */
final class PlainFloatKernels implements FloatKernels {
    @Override
    public void multiply(int rows, int columns, int depth, FloatPanel a, FloatPanel b, FloatPanel c) {
        multiplyPart(0, rows, 0, columns, depth, a, b, c);
    }

    static void multiplyPart(
            int fromRow, int toRow, int fromColumn, int toColumn, int depth, FloatPanel a, FloatPanel b, FloatPanel c) {
        int width = toColumn - fromColumn;
        for (int i = fromRow; i < toRow && width > 0; i++) {
            int out = c.index(i, fromColumn);
            Arrays.fill(c.data, out, out + width, 0);
            for (int k = 0; k < depth; k++) {
                float factor = a.data[a.index(i, k)];
                int in = b.index(k, fromColumn);
                for (int j = 0; j < width; j++) {
                    c.data[out + j] = MultiplyAdd.of(factor, b.data[in + j], c.data[out + j]);
                }
            }
        }
    }

    @Override
    public void gate(float[] gates, float[] values, int from, int to) {
        gatePart(gates, values, from, to);
    }

    static void gatePart(float[] gates, float[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            values[i] = gates[i] <= 0 ? 0 : values[i];
        }
    }
}
