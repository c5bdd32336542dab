package meanfield.core.kernel;

import static meanfield.core.kernel.VectorKernels.LANES;
import static meanfield.core.kernel.VectorKernels.broadcast;
import static meanfield.core.kernel.VectorKernels.load;
import static meanfield.core.kernel.VectorKernels.zero;

import java.util.Objects;
import jdk.incubator.vector.DoubleVector;

/**
 * Matrix products on the Vector API.
 *
 * <p>A product is cut into register blocks of four rows by two vectors. Two multiply-add units with a latency of four
 * cycles need eight independent sums, and with more JDK 17 spills some on AVX2, which halves the speed. Each layout of
 * A has its own block, because the compiler removes bounds checks only where a stride is a constant.
 */
final class ProductVectorKernels {
    private static final int HEIGHT = 4;
    private static final int WIDTH = 2 * LANES;

    /** From so many rows on it pays to copy each strip of B. Rows a power of two apart would share a few cache sets. */
    private static final int ROWS_WORTH_A_COPY = 32;

    private static final ThreadLocal<double[][]> COPIES = ThreadLocal.withInitial(() -> new double[2][0]);

    private ProductVectorKernels() {}

    static void multiply(int rows, int columns, int depth, Panel a, Panel b, Panel c, boolean add) {
        b.requireFits(depth, columns);
        c.requireFits(rows, columns);
        int blockedRows = rows - rows % HEIGHT;
        int pairedColumns = columns - columns % WIDTH;
        int vectorColumns = columns - columns % LANES;
        if (blockedRows > 0 && pairedColumns > 0) {
            if (a.columnStride == 1) {
                byRows(blockedRows, pairedColumns, depth, a, b, c, add);
            } else {
                for (int i = 0; i < blockedRows; i += Tile.SIZE) {
                    int height = Math.min(Tile.SIZE, blockedRows - i);
                    byColumns(height, pairedColumns, depth, a.from(i, 0), b, c.from(i, 0), add);
                }
            }
        }
        for (int i = blockedRows; i < rows; i++) {
            for (int j = 0; j + 4 * LANES <= pairedColumns; j += 4 * LANES) {
                oneByFour(depth, a, b, c, i, j, add);
            }
        }
        if (pairedColumns % (4 * LANES) != 0) {
            narrow(blockedRows, rows, depth, a, b, c, pairedColumns - 2 * LANES, add);
            narrow(blockedRows, rows, depth, a, b, c, pairedColumns - LANES, add);
        }
        if (pairedColumns < vectorColumns) {
            narrow(0, rows, depth, a, b, c, pairedColumns, add);
        }
        if (vectorColumns < columns) {
            PlainKernels.multiplyColumns(rows, vectorColumns, columns, depth, a, b, c, add);
        }
    }

    static Panel prepared(int depth, int columns, Panel b) {
        b.requireFits(depth, columns);
        double[] strips = new double[depth * (columns - columns % WIDTH)];
        Apart.run(() -> {
            for (int j = 0; j + WIDTH <= columns; j += WIDTH) {
                copyStrip(depth, b, j, strips, j * depth);
            }
        });
        return b.withStrips(strips);
    }

    private static void byRows(int rows, int columns, int depth, Panel a, Panel b, Panel c, boolean add) {
        boolean inStrips = b.strips != null || (rows >= ROWS_WORTH_A_COPY && b.rowStride > WIDTH);
        double[] right = inStrips ? strips(depth, b) : b.data;
        int step = inStrips ? WIDTH : b.rowStride;
        for (int j = 0; j < columns; j += WIDTH) {
            int rightAt = inStrips ? strip(depth, b, j, right) : b.offset + j;
            for (int i = 0; i < rows; i += HEIGHT) {
                int at = c.index(i, j);
                if (a.rowStride == Tile.SIZE) {
                    blockOfTileRows(depth, a.data, a.index(i, 0), right, rightAt, step, c.data, at, c.rowStride, add);
                } else {
                    blockOfRows(
                            depth,
                            a.data,
                            a.index(i, 0),
                            a.rowStride,
                            right,
                            rightAt,
                            step,
                            c.data,
                            at,
                            c.rowStride,
                            add);
                }
            }
        }
    }

    /** For at most a tile's rows. */
    private static void byColumns(int rows, int columns, int depth, Panel a, Panel b, Panel c, boolean add) {
        boolean inPlace = a.columnStride == Tile.SIZE;
        double[] left = inPlace ? a.data : copy(0, depth * Tile.SIZE);
        for (int k = 0; !inPlace && k < depth; k++) {
            System.arraycopy(a.data, a.index(0, k), left, k * Tile.SIZE, rows);
        }
        int leftAt = inPlace ? a.offset : 0;
        double[] right = strips(depth, b);
        for (int j = 0; j < columns; j += WIDTH) {
            int rightAt = strip(depth, b, j, right);
            for (int i = 0; i < rows; i += HEIGHT) {
                blockOfTileColumns(depth, left, leftAt + i, right, rightAt, c.data, c.index(i, j), c.rowStride, add);
            }
        }
    }

    private static double[] strips(int depth, Panel b) {
        return b.strips == null ? copy(1, depth * WIDTH) : b.strips;
    }

    /** Returns where the strip from column j on starts, after copying it there unless B was prepared. */
    private static int strip(int depth, Panel b, int j, double[] strips) {
        if (b.strips == null) {
            copyStrip(depth, b, j, strips, 0);
            return 0;
        }
        return Objects.checkFromIndexSize(j * depth, WIDTH * depth, strips.length);
    }

    /** Returns one of this thread's two buffers, with at least this length. */
    private static double[] copy(int number, int length) {
        double[][] copies = COPIES.get();
        if (copies[number].length < length) {
            copies[number] = new double[length];
        }
        return copies[number];
    }

    private static void copyStrip(int depth, Panel b, int j, double[] strips, int at) {
        double[] from = b.data;
        int step = b.rowStride;
        for (int q = at, p = b.offset + j; q < at + depth * WIDTH; q += WIDTH, p += step) {
            load(from, p).intoArray(strips, q);
            load(from, p + LANES).intoArray(strips, q + LANES);
        }
    }

    /** For A stored by columns a tile apart, and a copied strip of B. */
    private static void blockOfTileColumns(
            int depth,
            double[] left,
            int leftAt,
            double[] right,
            int rightAt,
            double[] out,
            int at,
            int outStep,
            boolean add) {
        DoubleVector c00 = zero(), c01 = zero(), c10 = zero(), c11 = zero();
        DoubleVector c20 = zero(), c21 = zero(), c30 = zero(), c31 = zero();
        for (int p = leftAt, q = rightAt, end = leftAt + depth * Tile.SIZE; p < end; p += Tile.SIZE, q += WIDTH) {
            double a0 = left[p], a1 = left[p + 1], a2 = left[p + 2], a3 = left[p + 3];
            DoubleVector b0 = load(right, q), b1 = load(right, q + LANES);
            c00 = broadcast(a0).fma(b0, c00);
            c01 = broadcast(a0).fma(b1, c01);
            c10 = broadcast(a1).fma(b0, c10);
            c11 = broadcast(a1).fma(b1, c11);
            c20 = broadcast(a2).fma(b0, c20);
            c21 = broadcast(a2).fma(b1, c21);
            c30 = broadcast(a3).fma(b0, c30);
            c31 = broadcast(a3).fma(b1, c31);
        }
        if (add) {
            addTo(c00, c01, out, at);
            addTo(c10, c11, out, at + outStep);
            addTo(c20, c21, out, at + 2 * outStep);
            addTo(c30, c31, out, at + 3 * outStep);
        } else {
            store(c00, c01, out, at);
            store(c10, c11, out, at + outStep);
            store(c20, c21, out, at + 2 * outStep);
            store(c30, c31, out, at + 3 * outStep);
        }
    }

    /** For A stored by rows a tile apart. */
    private static void blockOfTileRows(
            int depth,
            double[] left,
            int leftAt,
            double[] right,
            int rightAt,
            int rightStep,
            double[] out,
            int at,
            int outStep,
            boolean add) {
        DoubleVector c00 = zero(), c01 = zero(), c10 = zero(), c11 = zero();
        DoubleVector c20 = zero(), c21 = zero(), c30 = zero(), c31 = zero();
        for (int p = leftAt, q = rightAt; p < leftAt + depth; p++, q += rightStep) {
            double a0 = left[p], a1 = left[p + Tile.SIZE], a2 = left[p + 2 * Tile.SIZE], a3 = left[p + 3 * Tile.SIZE];
            DoubleVector b0 = load(right, q), b1 = load(right, q + LANES);
            c00 = broadcast(a0).fma(b0, c00);
            c01 = broadcast(a0).fma(b1, c01);
            c10 = broadcast(a1).fma(b0, c10);
            c11 = broadcast(a1).fma(b1, c11);
            c20 = broadcast(a2).fma(b0, c20);
            c21 = broadcast(a2).fma(b1, c21);
            c30 = broadcast(a3).fma(b0, c30);
            c31 = broadcast(a3).fma(b1, c31);
        }
        if (add) {
            addTo(c00, c01, out, at);
            addTo(c10, c11, out, at + outStep);
            addTo(c20, c21, out, at + 2 * outStep);
            addTo(c30, c31, out, at + 3 * outStep);
        } else {
            store(c00, c01, out, at);
            store(c10, c11, out, at + outStep);
            store(c20, c21, out, at + 2 * outStep);
            store(c30, c31, out, at + 3 * outStep);
        }
    }

    /** For A stored by rows any distance apart. */
    private static void blockOfRows(
            int depth,
            double[] left,
            int leftAt,
            int leftStep,
            double[] right,
            int rightAt,
            int rightStep,
            double[] out,
            int at,
            int outStep,
            boolean add) {
        DoubleVector c00 = zero(), c01 = zero(), c10 = zero(), c11 = zero();
        DoubleVector c20 = zero(), c21 = zero(), c30 = zero(), c31 = zero();
        for (int p = leftAt, q = rightAt; p < leftAt + depth; p++, q += rightStep) {
            double a0 = left[p], a1 = left[p + leftStep], a2 = left[p + 2 * leftStep], a3 = left[p + 3 * leftStep];
            DoubleVector b0 = load(right, q), b1 = load(right, q + LANES);
            c00 = broadcast(a0).fma(b0, c00);
            c01 = broadcast(a0).fma(b1, c01);
            c10 = broadcast(a1).fma(b0, c10);
            c11 = broadcast(a1).fma(b1, c11);
            c20 = broadcast(a2).fma(b0, c20);
            c21 = broadcast(a2).fma(b1, c21);
            c30 = broadcast(a3).fma(b0, c30);
            c31 = broadcast(a3).fma(b1, c31);
        }
        if (add) {
            addTo(c00, c01, out, at);
            addTo(c10, c11, out, at + outStep);
            addTo(c20, c21, out, at + 2 * outStep);
            addTo(c30, c31, out, at + 3 * outStep);
        } else {
            store(c00, c01, out, at);
            store(c10, c11, out, at + outStep);
            store(c20, c21, out, at + 2 * outStep);
            store(c30, c31, out, at + 3 * outStep);
        }
    }

    private static void addTo(DoubleVector first, DoubleVector second, double[] out, int at) {
        store(first.add(load(out, at)), second.add(load(out, at + LANES)), out, at);
    }

    private static void store(DoubleVector first, DoubleVector second, double[] out, int at) {
        first.intoArray(out, at);
        second.intoArray(out, at + LANES);
    }

    /** For the rows left over, and for a row vector times a matrix. */
    private static void oneByFour(int depth, Panel a, Panel b, Panel c, int i, int j, boolean add) {
        double[] left = a.data;
        double[] right = b.data;
        DoubleVector c0 = zero(), c1 = zero(), c2 = zero(), c3 = zero();
        for (int k = 0, p = a.index(i, 0), q = b.offset + j; k < depth; k++, p += a.columnStride, q += b.rowStride) {
            DoubleVector x = broadcast(left[p]);
            c0 = x.fma(load(right, q), c0);
            c1 = x.fma(load(right, q + LANES), c1);
            c2 = x.fma(load(right, q + 2 * LANES), c2);
            c3 = x.fma(load(right, q + 3 * LANES), c3);
        }
        double[] out = c.data;
        int at = c.index(i, j);
        if (add) {
            c0 = c0.add(load(out, at));
            c1 = c1.add(load(out, at + LANES));
            c2 = c2.add(load(out, at + 2 * LANES));
            c3 = c3.add(load(out, at + 3 * LANES));
        }
        c0.intoArray(out, at);
        c1.intoArray(out, at + LANES);
        c2.intoArray(out, at + 2 * LANES);
        c3.intoArray(out, at + 3 * LANES);
    }

    /** For one vector of columns, four rows at a time. Past the end the last row is repeated, and stored again. */
    private static void narrow(int from, int to, int depth, Panel a, Panel b, Panel c, int j, boolean add) {
        for (int i = from; i < to; i += 4) {
            fourByOne(depth, a, b, c, i, to - 1, j, add);
        }
    }

    private static void fourByOne(int depth, Panel a, Panel b, Panel c, int i, int lastRow, int j, boolean add) {
        double[] left = a.data;
        double[] right = b.data;
        int i1 = Math.min(i + 1, lastRow), i2 = Math.min(i + 2, lastRow), i3 = Math.min(i + 3, lastRow);
        int row0 = a.index(i, 0), row1 = a.index(i1, 0), row2 = a.index(i2, 0), row3 = a.index(i3, 0);
        DoubleVector c0 = zero(), c1 = zero(), c2 = zero(), c3 = zero();
        for (int k = 0, p = 0, q = b.offset + j; k < depth; k++, p += a.columnStride, q += b.rowStride) {
            DoubleVector b0 = load(right, q);
            c0 = broadcast(left[row0 + p]).fma(b0, c0);
            c1 = broadcast(left[row1 + p]).fma(b0, c1);
            c2 = broadcast(left[row2 + p]).fma(b0, c2);
            c3 = broadcast(left[row3 + p]).fma(b0, c3);
        }
        double[] out = c.data;
        int at0 = c.index(i, j), at1 = c.index(i1, j), at2 = c.index(i2, j), at3 = c.index(i3, j);
        if (add) {
            c0 = c0.add(load(out, at0));
            c1 = c1.add(load(out, at1));
            c2 = c2.add(load(out, at2));
            c3 = c3.add(load(out, at3));
        }
        c0.intoArray(out, at0);
        c1.intoArray(out, at1);
        c2.intoArray(out, at2);
        c3.intoArray(out, at3);
    }
}
