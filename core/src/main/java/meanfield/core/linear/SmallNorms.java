package meanfield.core.linear;

import java.util.Arrays;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;

/**
 * Operator 2-norms of millions of small matrices, for which a library's set-up would cost many times the arithmetic.
 * A norm errs upward, by at most 1e-5 of itself. An instance reuses its buffers, so it serves one thread.
 */
public final class SmallNorms {
    private static final double EXCESS = 2e-5;
    private static final int LEAST_VECTORISED = 6;

    private double[] scaled = new double[0];
    private double[] power = new double[0];
    private double[] square = new double[0];

    /** Returns the norm of the matrix stored row by row from the offset, or infinity if an entry is not finite. */
    public double of(double[] data, int offset, int rows, int columns) {
        int length = rows * columns;
        double largest = 0;
        for (int i = offset; i < offset + length; i++) {
            largest = Math.max(largest, Math.abs(data[i]));
        }
        if (length == 1 || !(largest > 0 && largest < Double.POSITIVE_INFINITY)) {
            return Double.isNaN(largest) ? Double.POSITIVE_INFINITY : largest;
        }
        int size = Math.min(rows, columns);
        scaled = scaled.length < length ? new double[length] : scaled;
        if (power.length < size * size) {
            power = new double[size * size];
            square = new double[size * size];
        }
        int rowStride = rows < columns ? 1 : columns;
        int columnStride = rows < columns ? rows : 1;
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                scaled[i * rowStride + j * columnStride] = data[offset + i * columns + j] / largest;
            }
        }
        transposeTimes(scaled, scaled, length / size, size, size, power);
        return largest * Math.sqrt(topEigenvalue(size));
    }

    /** Sets the product to AᵀB, for A of depth × rows and B of depth × columns. */
    public static void transposeTimes(double[] a, double[] b, int depth, int rows, int columns, double[] product) {
        if (columns >= LEAST_VECTORISED && rows > 0 && depth > 0) {
            Panel left = Panel.of(a, 0, rows).transpose();
            Kernels.get()
                    .multiply(
                            rows, columns, depth, left, Panel.of(b, 0, columns), Panel.of(product, 0, columns), false);
            return;
        }
        Arrays.fill(product, 0, rows * columns, 0);
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                double sum = 0;
                for (int k = 0; k < depth; k++) {
                    sum += a[k * rows + i] * b[k * columns + j];
                }
                product[i * columns + j] = sum;
            }
        }
    }

    /** For M ⪰ 0 of trace 1 the top eigenvalue lies between tr M² and its root, and each squaring halves the gap. */
    private double topEigenvalue(int size) {
        if (size <= 2) {
            double half = size == 1 ? 0 : 0.5 * (power[3] - power[0]);
            return size == 1 ? power[0] : power[0] + half + Math.sqrt(half * half + power[1] * power[1]);
        }
        double[] traces = new double[32];
        for (int squarings = 0; ; squarings++) {
            double trace = 0;
            for (int i = 0; i < size; i++) {
                trace += power[i * size + i];
            }
            double squares = 0;
            for (int i = 0; i < size * size; i++) {
                power[i] *= 1 / trace;
                squares += power[i] * power[i];
            }
            traces[squarings] = trace;
            if (1 / squares - 1 <= Math.scalb(2 * EXCESS, squarings)) {
                double top = squares;
                for (int k = squarings; k >= 0; k--) {
                    top = traces[k] * Math.sqrt(top);
                }
                return top;
            }
            transposeTimes(power, power, size, size, size, square);
            double[] spare = power;
            power = square;
            square = spare;
        }
    }
}
