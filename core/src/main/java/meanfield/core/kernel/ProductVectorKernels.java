package meanfield.core.kernel;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;
import static meanfield.core.kernel.VectorKernels.LANES;
import static meanfield.core.kernel.VectorKernels.SPECIES;

import java.util.Objects;
import jdk.incubator.vector.DoubleVector;

/**
 * Matrix products on the Vector API.
 *
 * <p>A product is cut into register blocks of four rows by two vectors. Two multiply-add units with a latency of four
 * cycles need eight independent sums, and with more JDK 17 spills some on AVX2, which halves the speed. One call takes a
 * row of blocks, so that the bounds of A are checked once for all of them. Each layout of A has its own, because the
 * compiler removes those checks only where a stride is a constant. B is read before A: where the JVM checks the bounds of
 * vectors, a check between a number's load and its broadcast would cost a turn of a multiply-add unit.
 */
final class ProductVectorKernels {
    private static final int HEIGHT = 4;
    private static final int WIDTH = 2 * LANES;

    /** From so many rows on it pays to copy B into strips. Rows a power of two apart would share a few cache sets. */
    private static final int ROWS_WORTH_A_COPY = 32;

    /** So many numbers of B stay in cache while the rows of A pass. */
    private static final int CACHED = 1 << 15;

    /**
     * An index that passes through this mask cannot overflow, so the compiler adds constants to it as part of the address.
     * That shortens the loop of a block by several instructions. Only arrays up to this length are read so.
     */
    private static final int MASK = (1 << 30) - 1;

    private static final ThreadLocal<double[][]> COPIES = ThreadLocal.withInitial(() -> new double[2][0]);

    private ProductVectorKernels() {}

    static void multiply(int rows, int columns, int depth, Panel a, Panel b, Panel c, boolean add) {
        b.requireFits(depth, columns);
        c.requireFits(rows, columns);
        if (a.columnStride == 1 || a.columnStride == Tile.SIZE || rows < HEIGHT) {
            multiplyAsStored(rows, columns, depth, a, b, c, add);
        } else {
            for (int i = 0; i < rows; i += Tile.SIZE) {
                int height = Math.min(Tile.SIZE, rows - i);
                multiplyAsStored(height, columns, depth, asTile(height, depth, a.from(i, 0)), b, c.from(i, 0), add);
            }
        }
    }

    private static void multiplyAsStored(int rows, int columns, int depth, Panel a, Panel b, Panel c, boolean add) {
        int blockedRows = rows - rows % HEIGHT;
        int pairedColumns = columns - columns % WIDTH;
        int vectorColumns = columns - columns % LANES;
        if (blockedRows > 0 && pairedColumns > 0) {
            inBlocks(blockedRows, pairedColumns, depth, a, b, c, add);
        }
        for (int i = blockedRows; i < rows; i++) {
            for (int j = 0; j + 4 * LANES <= pairedColumns; j += 4 * LANES) {
                EdgeVectorKernels.oneByFour(depth, a, b, c, i, j, add);
            }
        }
        if (pairedColumns % (4 * LANES) != 0) {
            EdgeVectorKernels.narrow(blockedRows, rows, depth, a, b, c, pairedColumns - 2 * LANES, add);
            EdgeVectorKernels.narrow(blockedRows, rows, depth, a, b, c, pairedColumns - LANES, add);
        }
        if (pairedColumns < vectorColumns) {
            EdgeVectorKernels.narrow(0, rows, depth, a, b, c, pairedColumns, add);
        }
        if (vectorColumns < columns) {
            PlainKernels.multiplyColumns(rows, vectorColumns, columns, depth, a, b, c, add);
        }
    }

    static Panel prepared(int depth, int columns, Panel b) {
        b.requireFits(depth, columns);
        double[] strips = new double[depth * (columns - columns % WIDTH)];
        copyStrips(depth, columns - columns % WIDTH, b, strips);
        return b.withStrips(strips);
    }

    private static void inBlocks(int rows, int columns, int depth, Panel a, Panel b, Panel c, boolean add) {
        boolean byColumns = a.columnStride != 1;
        if (b.strips == null && !byColumns && rows < ROWS_WORTH_A_COPY && b.data.length <= MASK) {
            for (int i = 0; i < rows; i += HEIGHT) {
                blocksOfRows(
                        columns,
                        depth,
                        a.data,
                        a.index(i, 0),
                        a.rowStride,
                        b.data,
                        b.offset,
                        b.rowStride,
                        WIDTH,
                        c.data,
                        c.index(i, 0),
                        c.rowStride,
                        add);
            }
            return;
        }
        int together = Math.max(1, CACHED / (WIDTH * Math.max(1, depth))) * WIDTH;
        double[] strips = b.strips == null ? copy(1, depth * Math.min(together, columns)) : b.strips;
        Objects.checkIndex(strips.length, MASK);
        for (int j = 0; j < columns; j += together) {
            int width = Math.min(together, columns - j);
            int at = b.strips == null ? 0 : Objects.checkFromIndexSize(j * depth, width * depth, strips.length);
            if (b.strips == null) {
                copyStrips(depth, width, b.from(0, j), strips);
            }
            for (int i = 0; i < rows; i += HEIGHT) {
                int leftAt = a.index(i, 0), outAt = c.index(i, j);
                if (byColumns) {
                    blocksOfTileColumns(width, depth, a.data, leftAt, strips, at, c.data, outAt, c.rowStride, add);
                } else if (a.rowStride == Tile.SIZE) {
                    blocksOfTileRows(width, depth, a.data, leftAt, strips, at, c.data, outAt, c.rowStride, add);
                } else {
                    blocksOfRows(
                            width,
                            depth,
                            a.data,
                            leftAt,
                            a.rowStride,
                            strips,
                            at,
                            WIDTH,
                            WIDTH * depth,
                            c.data,
                            outAt,
                            c.rowStride,
                            add);
                }
            }
        }
    }

    /** Returns a copy of a few rows of an A that is stored by columns, with these a tile apart. */
    private static Panel asTile(int rows, int depth, Panel a) {
        double[] tile = copy(0, depth * Tile.SIZE);
        for (int k = 0; k < depth; k++) {
            System.arraycopy(a.data, a.index(0, k), tile, k * Tile.SIZE, rows);
        }
        return Panel.of(tile, 0, Tile.SIZE).transpose();
    }

    /** Returns one of this thread's two buffers, with at least this length. */
    private static double[] copy(int number, int length) {
        double[][] copies = COPIES.get();
        if (copies[number].length < length) {
            copies[number] = new double[length];
        }
        return copies[number];
    }

    private static void copyStrips(int depth, int columns, Panel b, double[] strips) {
        Apart.run(() -> {
            double[] from = b.data;
            int step = b.rowStride;
            for (int j = 0; j < columns; j += WIDTH) {
                for (int q = j * depth, p = b.offset + j; q < (j + WIDTH) * depth; q += WIDTH, p += step) {
                    fromArray(SPECIES, from, p).intoArray(strips, q);
                    fromArray(SPECIES, from, p + LANES).intoArray(strips, q + LANES);
                }
            }
        });
    }

    /** For A stored by columns a tile apart, and B in strips. */
    private static void blocksOfTileColumns(
            int columns,
            int depth,
            double[] left,
            int leftAt,
            double[] right,
            int rightAt,
            double[] out,
            int outAt,
            int outStep,
            boolean add) {
        int end = leftAt + depth * Tile.SIZE;
        for (int j = 0, strip = rightAt; j < columns; j += WIDTH, strip += WIDTH * depth) {
            DoubleVector c00 = zero(SPECIES),
                    c01 = c00,
                    c10 = c00,
                    c11 = c00,
                    c20 = c00,
                    c21 = c00,
                    c30 = c00,
                    c31 = c00;
            for (int p = leftAt, q = strip & MASK; p < end; p += Tile.SIZE, q = (q + WIDTH) & MASK) {
                DoubleVector b0 = fromArray(SPECIES, right, q), b1 = fromArray(SPECIES, right, q + LANES);
                double a0 = left[p], a1 = left[p + 1], a2 = left[p + 2], a3 = left[p + 3];
                c00 = broadcast(SPECIES, a0).fma(b0, c00);
                c01 = broadcast(SPECIES, a0).fma(b1, c01);
                c10 = broadcast(SPECIES, a1).fma(b0, c10);
                c11 = broadcast(SPECIES, a1).fma(b1, c11);
                c20 = broadcast(SPECIES, a2).fma(b0, c20);
                c21 = broadcast(SPECIES, a2).fma(b1, c21);
                c30 = broadcast(SPECIES, a3).fma(b0, c30);
                c31 = broadcast(SPECIES, a3).fma(b1, c31);
            }
            int at = outAt + j;
            if (add) {
                c00 = c00.add(fromArray(SPECIES, out, at));
                c01 = c01.add(fromArray(SPECIES, out, at + LANES));
                c10 = c10.add(fromArray(SPECIES, out, at + outStep));
                c11 = c11.add(fromArray(SPECIES, out, at + outStep + LANES));
                c20 = c20.add(fromArray(SPECIES, out, at + 2 * outStep));
                c21 = c21.add(fromArray(SPECIES, out, at + 2 * outStep + LANES));
                c30 = c30.add(fromArray(SPECIES, out, at + 3 * outStep));
                c31 = c31.add(fromArray(SPECIES, out, at + 3 * outStep + LANES));
            }
            c00.intoArray(out, at);
            c01.intoArray(out, at + LANES);
            c10.intoArray(out, at + outStep);
            c11.intoArray(out, at + outStep + LANES);
            c20.intoArray(out, at + 2 * outStep);
            c21.intoArray(out, at + 2 * outStep + LANES);
            c30.intoArray(out, at + 3 * outStep);
            c31.intoArray(out, at + 3 * outStep + LANES);
        }
    }

    /** For A stored by rows a tile apart, and B in strips. */
    private static void blocksOfTileRows(
            int columns,
            int depth,
            double[] left,
            int leftAt,
            double[] right,
            int rightAt,
            double[] out,
            int outAt,
            int outStep,
            boolean add) {
        int end = leftAt + depth;
        for (int j = 0, strip = rightAt; j < columns; j += WIDTH, strip += WIDTH * depth) {
            DoubleVector c00 = zero(SPECIES),
                    c01 = c00,
                    c10 = c00,
                    c11 = c00,
                    c20 = c00,
                    c21 = c00,
                    c30 = c00,
                    c31 = c00;
            for (int p = leftAt, q = strip & MASK; p < end; p++, q = (q + WIDTH) & MASK) {
                DoubleVector b0 = fromArray(SPECIES, right, q), b1 = fromArray(SPECIES, right, q + LANES);
                double a0 = left[p],
                        a1 = left[p + Tile.SIZE],
                        a2 = left[p + 2 * Tile.SIZE],
                        a3 = left[p + 3 * Tile.SIZE];
                c00 = broadcast(SPECIES, a0).fma(b0, c00);
                c01 = broadcast(SPECIES, a0).fma(b1, c01);
                c10 = broadcast(SPECIES, a1).fma(b0, c10);
                c11 = broadcast(SPECIES, a1).fma(b1, c11);
                c20 = broadcast(SPECIES, a2).fma(b0, c20);
                c21 = broadcast(SPECIES, a2).fma(b1, c21);
                c30 = broadcast(SPECIES, a3).fma(b0, c30);
                c31 = broadcast(SPECIES, a3).fma(b1, c31);
            }
            int at = outAt + j;
            if (add) {
                c00 = c00.add(fromArray(SPECIES, out, at));
                c01 = c01.add(fromArray(SPECIES, out, at + LANES));
                c10 = c10.add(fromArray(SPECIES, out, at + outStep));
                c11 = c11.add(fromArray(SPECIES, out, at + outStep + LANES));
                c20 = c20.add(fromArray(SPECIES, out, at + 2 * outStep));
                c21 = c21.add(fromArray(SPECIES, out, at + 2 * outStep + LANES));
                c30 = c30.add(fromArray(SPECIES, out, at + 3 * outStep));
                c31 = c31.add(fromArray(SPECIES, out, at + 3 * outStep + LANES));
            }
            c00.intoArray(out, at);
            c01.intoArray(out, at + LANES);
            c10.intoArray(out, at + outStep);
            c11.intoArray(out, at + outStep + LANES);
            c20.intoArray(out, at + 2 * outStep);
            c21.intoArray(out, at + 2 * outStep + LANES);
            c30.intoArray(out, at + 3 * outStep);
            c31.intoArray(out, at + 3 * outStep + LANES);
        }
    }

    /** For A stored by rows any distance apart. */
    private static void blocksOfRows(
            int columns,
            int depth,
            double[] left,
            int leftAt,
            int leftStep,
            double[] right,
            int rightAt,
            int rightStep,
            int stripStep,
            double[] out,
            int outAt,
            int outStep,
            boolean add) {
        int end = leftAt + depth;
        for (int j = 0, strip = rightAt; j < columns; j += WIDTH, strip += stripStep) {
            DoubleVector c00 = zero(SPECIES),
                    c01 = c00,
                    c10 = c00,
                    c11 = c00,
                    c20 = c00,
                    c21 = c00,
                    c30 = c00,
                    c31 = c00;
            for (int p = leftAt, q = strip & MASK; p < end; p++, q = (q + rightStep) & MASK) {
                DoubleVector b0 = fromArray(SPECIES, right, q), b1 = fromArray(SPECIES, right, q + LANES);
                double a0 = left[p], a1 = left[p + leftStep], a2 = left[p + 2 * leftStep], a3 = left[p + 3 * leftStep];
                c00 = broadcast(SPECIES, a0).fma(b0, c00);
                c01 = broadcast(SPECIES, a0).fma(b1, c01);
                c10 = broadcast(SPECIES, a1).fma(b0, c10);
                c11 = broadcast(SPECIES, a1).fma(b1, c11);
                c20 = broadcast(SPECIES, a2).fma(b0, c20);
                c21 = broadcast(SPECIES, a2).fma(b1, c21);
                c30 = broadcast(SPECIES, a3).fma(b0, c30);
                c31 = broadcast(SPECIES, a3).fma(b1, c31);
            }
            int at = outAt + j;
            if (add) {
                c00 = c00.add(fromArray(SPECIES, out, at));
                c01 = c01.add(fromArray(SPECIES, out, at + LANES));
                c10 = c10.add(fromArray(SPECIES, out, at + outStep));
                c11 = c11.add(fromArray(SPECIES, out, at + outStep + LANES));
                c20 = c20.add(fromArray(SPECIES, out, at + 2 * outStep));
                c21 = c21.add(fromArray(SPECIES, out, at + 2 * outStep + LANES));
                c30 = c30.add(fromArray(SPECIES, out, at + 3 * outStep));
                c31 = c31.add(fromArray(SPECIES, out, at + 3 * outStep + LANES));
            }
            c00.intoArray(out, at);
            c01.intoArray(out, at + LANES);
            c10.intoArray(out, at + outStep);
            c11.intoArray(out, at + outStep + LANES);
            c20.intoArray(out, at + 2 * outStep);
            c21.intoArray(out, at + 2 * outStep + LANES);
            c30.intoArray(out, at + 3 * outStep);
            c31.intoArray(out, at + 3 * outStep + LANES);
        }
    }
}
