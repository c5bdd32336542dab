package meanfield.core.kernel;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.FloatVector.zero;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The float kernels on the Vector API. A block of four rows by two vectors gives the eight sums that keep it busy. */
final class FloatVectorKernels implements FloatKernels {
    private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    @Override
    public void multiply(int rows, int columns, int depth, FloatPanel a, FloatPanel b, FloatPanel c) {
        int blockedRows = rows - rows % ROW_MULTIPLE;
        int j = 0;
        for (; j + 2 * LANES <= columns; j += 2 * LANES) {
            for (int i = 0; i < blockedRows; i += ROW_MULTIPLE) {
                if (a.columnStride == 1) {
                    fourByTwoAlongRows(depth, a, b, c, i, j);
                } else {
                    fourByTwoDownColumns(depth, a, b, c, i, j);
                }
            }
        }
        for (; j + LANES <= columns; j += LANES) {
            for (int i = 0; i < blockedRows; i += ROW_MULTIPLE) {
                fourByOne(depth, a, b, c, i, j);
            }
        }
        PlainFloatKernels.multiplyPart(0, blockedRows, j, columns, depth, a, b, c);
        PlainFloatKernels.multiplyPart(blockedRows, rows, 0, columns, depth, a, b, c);
    }

    /** For A stored by rows, where the loop's own index runs along each row. */
    private static void fourByTwoAlongRows(int depth, FloatPanel a, FloatPanel b, FloatPanel c, int i, int j) {
        float[] left = a.data;
        float[] right = b.data;
        int rightStep = b.rowStride;
        int row = a.rowStride;
        int start = a.index(i, 0);
        FloatVector c00 = zero(SPECIES), c01 = zero(SPECIES), c10 = zero(SPECIES), c11 = zero(SPECIES);
        FloatVector c20 = zero(SPECIES), c21 = zero(SPECIES), c30 = zero(SPECIES), c31 = zero(SPECIES);
        for (int p = start, q = b.index(0, j); p < start + depth; p++, q += rightStep) {
            FloatVector b0 = fromArray(SPECIES, right, q), b1 = fromArray(SPECIES, right, q + LANES);
            FloatVector x = broadcast(SPECIES, left[p]);
            c00 = x.fma(b0, c00);
            c01 = x.fma(b1, c01);
            x = broadcast(SPECIES, left[p + row]);
            c10 = x.fma(b0, c10);
            c11 = x.fma(b1, c11);
            x = broadcast(SPECIES, left[p + 2 * row]);
            c20 = x.fma(b0, c20);
            c21 = x.fma(b1, c21);
            x = broadcast(SPECIES, left[p + 3 * row]);
            c30 = x.fma(b0, c30);
            c31 = x.fma(b1, c31);
        }
        c00.intoArray(c.data, c.index(i, j));
        c01.intoArray(c.data, c.index(i, j + LANES));
        c10.intoArray(c.data, c.index(i + 1, j));
        c11.intoArray(c.data, c.index(i + 1, j + LANES));
        c20.intoArray(c.data, c.index(i + 2, j));
        c21.intoArray(c.data, c.index(i + 2, j + LANES));
        c30.intoArray(c.data, c.index(i + 3, j));
        c31.intoArray(c.data, c.index(i + 3, j + LANES));
    }

    /** For A stored by columns, where the four numbers to broadcast are neighbours. */
    private static void fourByTwoDownColumns(int depth, FloatPanel a, FloatPanel b, FloatPanel c, int i, int j) {
        float[] left = a.data;
        float[] right = b.data;
        int rightStep = b.rowStride;
        int leftStep = a.columnStride;
        FloatVector c00 = zero(SPECIES), c01 = zero(SPECIES), c10 = zero(SPECIES), c11 = zero(SPECIES);
        FloatVector c20 = zero(SPECIES), c21 = zero(SPECIES), c30 = zero(SPECIES), c31 = zero(SPECIES);
        for (int k = 0, p = a.index(i, 0), q = b.index(0, j); k < depth; k++, p += leftStep, q += rightStep) {
            FloatVector b0 = fromArray(SPECIES, right, q), b1 = fromArray(SPECIES, right, q + LANES);
            FloatVector x = broadcast(SPECIES, left[p]);
            c00 = x.fma(b0, c00);
            c01 = x.fma(b1, c01);
            x = broadcast(SPECIES, left[p + 1]);
            c10 = x.fma(b0, c10);
            c11 = x.fma(b1, c11);
            x = broadcast(SPECIES, left[p + 2]);
            c20 = x.fma(b0, c20);
            c21 = x.fma(b1, c21);
            x = broadcast(SPECIES, left[p + 3]);
            c30 = x.fma(b0, c30);
            c31 = x.fma(b1, c31);
        }
        c00.intoArray(c.data, c.index(i, j));
        c01.intoArray(c.data, c.index(i, j + LANES));
        c10.intoArray(c.data, c.index(i + 1, j));
        c11.intoArray(c.data, c.index(i + 1, j + LANES));
        c20.intoArray(c.data, c.index(i + 2, j));
        c21.intoArray(c.data, c.index(i + 2, j + LANES));
        c30.intoArray(c.data, c.index(i + 3, j));
        c31.intoArray(c.data, c.index(i + 3, j + LANES));
    }

    private static void fourByOne(int depth, FloatPanel a, FloatPanel b, FloatPanel c, int i, int j) {
        FloatVector c0 = zero(SPECIES);
        FloatVector c1 = c0;
        FloatVector c2 = c0;
        FloatVector c3 = c0;
        for (int k = 0; k < depth; k++) {
            FloatVector row = fromArray(SPECIES, b.data, b.index(k, j));
            int p = a.index(i, k);
            c0 = broadcast(SPECIES, a.data[p]).fma(row, c0);
            c1 = broadcast(SPECIES, a.data[p + a.rowStride]).fma(row, c1);
            c2 = broadcast(SPECIES, a.data[p + 2 * a.rowStride]).fma(row, c2);
            c3 = broadcast(SPECIES, a.data[p + 3 * a.rowStride]).fma(row, c3);
        }
        c0.intoArray(c.data, c.index(i, j));
        c1.intoArray(c.data, c.index(i + 1, j));
        c2.intoArray(c.data, c.index(i + 2, j));
        c3.intoArray(c.data, c.index(i + 3, j));
    }

    @Override
    public void gate(float[] gates, float[] values, int from, int to) {
        FloatVector zero = zero(SPECIES);
        int end = from + SPECIES.loopBound(to - from);
        for (int i = from; i < end; i += LANES) {
            fromArray(SPECIES, values, i)
                    .blend(zero, fromArray(SPECIES, gates, i).compare(VectorOperators.LE, zero))
                    .intoArray(values, i);
        }
        PlainFloatKernels.gatePart(gates, values, end, to);
    }
}
