package meanfield.core.kernel;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;
import static meanfield.core.kernel.VectorKernels.LANES;
import static meanfield.core.kernel.VectorKernels.SPECIES;

import jdk.incubator.vector.DoubleVector;

/**
 * The parts of a product that are too low or too narrow for the blocks of {@link ProductVectorKernels}: single rows, and
 * a single vector of columns. With few dimensions, that vector is the whole of a sum over a tile. It takes eight
 * rows to keep the multiply-add units busy, and a block for each layout of A to be rid of its bounds checks.
 */
final class EdgeVectorKernels {
    private EdgeVectorKernels() {}

    /** Computes one vector of columns, from column j on, for these rows. */
    static void narrow(int from, int to, int depth, Panel a, Panel b, Panel c, int j, boolean add) {
        int i = from;
        for (; i + 8 <= to && a.rowStride == 1 && a.columnStride == Tile.SIZE; i += 8) {
            eightTileColumns(depth, a, b, c, i, j, add);
        }
        for (; i + 8 <= to && a.rowStride == Tile.SIZE && a.columnStride == 1; i += 8) {
            eightTileRows(depth, a, b, c, i, j, add);
        }
        for (; i < to; i += 4) {
            fourByOne(depth, a, b, c, i, to - 1, j, add);
        }
    }

    /** Computes four vectors of one row. */
    static void oneByFour(int depth, Panel a, Panel b, Panel c, int i, int j, boolean add) {
        double[] left = a.data;
        double[] right = b.data;
        DoubleVector c0 = zero(SPECIES), c1 = zero(SPECIES), c2 = zero(SPECIES), c3 = zero(SPECIES);
        for (int k = 0, p = a.index(i, 0), q = b.offset + j; k < depth; k++, p += a.columnStride, q += b.rowStride) {
            DoubleVector x = broadcast(SPECIES, left[p]);
            c0 = x.fma(fromArray(SPECIES, right, q), c0);
            c1 = x.fma(fromArray(SPECIES, right, q + LANES), c1);
            c2 = x.fma(fromArray(SPECIES, right, q + 2 * LANES), c2);
            c3 = x.fma(fromArray(SPECIES, right, q + 3 * LANES), c3);
        }
        double[] out = c.data;
        int at = c.index(i, j);
        if (add) {
            c0 = c0.add(fromArray(SPECIES, out, at));
            c1 = c1.add(fromArray(SPECIES, out, at + LANES));
            c2 = c2.add(fromArray(SPECIES, out, at + 2 * LANES));
            c3 = c3.add(fromArray(SPECIES, out, at + 3 * LANES));
        }
        c0.intoArray(out, at);
        c1.intoArray(out, at + LANES);
        c2.intoArray(out, at + 2 * LANES);
        c3.intoArray(out, at + 3 * LANES);
    }

    /** For A stored by columns a tile apart. */
    private static void eightTileColumns(int depth, Panel a, Panel b, Panel c, int i, int j, boolean add) {
        double[] left = a.data, right = b.data, out = c.data;
        int leftAt = a.index(i, 0), end = leftAt + depth * Tile.SIZE, rightStep = b.rowStride;
        DoubleVector c0 = zero(SPECIES), c1 = c0, c2 = c0, c3 = c0, c4 = c0, c5 = c0, c6 = c0, c7 = c0;
        for (int p = leftAt, q = b.offset + j; p < end; p += Tile.SIZE, q += rightStep) {
            DoubleVector b0 = fromArray(SPECIES, right, q);
            c0 = broadcast(SPECIES, left[p]).fma(b0, c0);
            c1 = broadcast(SPECIES, left[p + 1]).fma(b0, c1);
            c2 = broadcast(SPECIES, left[p + 2]).fma(b0, c2);
            c3 = broadcast(SPECIES, left[p + 3]).fma(b0, c3);
            c4 = broadcast(SPECIES, left[p + 4]).fma(b0, c4);
            c5 = broadcast(SPECIES, left[p + 5]).fma(b0, c5);
            c6 = broadcast(SPECIES, left[p + 6]).fma(b0, c6);
            c7 = broadcast(SPECIES, left[p + 7]).fma(b0, c7);
        }
        int at = c.index(i, j), step = c.rowStride;
        if (add) {
            c0 = c0.add(fromArray(SPECIES, out, at));
            c1 = c1.add(fromArray(SPECIES, out, at + step));
            c2 = c2.add(fromArray(SPECIES, out, at + 2 * step));
            c3 = c3.add(fromArray(SPECIES, out, at + 3 * step));
            c4 = c4.add(fromArray(SPECIES, out, at + 4 * step));
            c5 = c5.add(fromArray(SPECIES, out, at + 5 * step));
            c6 = c6.add(fromArray(SPECIES, out, at + 6 * step));
            c7 = c7.add(fromArray(SPECIES, out, at + 7 * step));
        }
        c0.intoArray(out, at);
        c1.intoArray(out, at + step);
        c2.intoArray(out, at + 2 * step);
        c3.intoArray(out, at + 3 * step);
        c4.intoArray(out, at + 4 * step);
        c5.intoArray(out, at + 5 * step);
        c6.intoArray(out, at + 6 * step);
        c7.intoArray(out, at + 7 * step);
    }

    /** For A stored by rows a tile apart. */
    private static void eightTileRows(int depth, Panel a, Panel b, Panel c, int i, int j, boolean add) {
        double[] left = a.data, right = b.data, out = c.data;
        int leftAt = a.index(i, 0), end = leftAt + depth, rightStep = b.rowStride;
        DoubleVector c0 = zero(SPECIES), c1 = c0, c2 = c0, c3 = c0, c4 = c0, c5 = c0, c6 = c0, c7 = c0;
        for (int p = leftAt, q = b.offset + j; p < end; p++, q += rightStep) {
            DoubleVector b0 = fromArray(SPECIES, right, q);
            c0 = broadcast(SPECIES, left[p]).fma(b0, c0);
            c1 = broadcast(SPECIES, left[p + Tile.SIZE]).fma(b0, c1);
            c2 = broadcast(SPECIES, left[p + 2 * Tile.SIZE]).fma(b0, c2);
            c3 = broadcast(SPECIES, left[p + 3 * Tile.SIZE]).fma(b0, c3);
            c4 = broadcast(SPECIES, left[p + 4 * Tile.SIZE]).fma(b0, c4);
            c5 = broadcast(SPECIES, left[p + 5 * Tile.SIZE]).fma(b0, c5);
            c6 = broadcast(SPECIES, left[p + 6 * Tile.SIZE]).fma(b0, c6);
            c7 = broadcast(SPECIES, left[p + 7 * Tile.SIZE]).fma(b0, c7);
        }
        int at = c.index(i, j), step = c.rowStride;
        if (add) {
            c0 = c0.add(fromArray(SPECIES, out, at));
            c1 = c1.add(fromArray(SPECIES, out, at + step));
            c2 = c2.add(fromArray(SPECIES, out, at + 2 * step));
            c3 = c3.add(fromArray(SPECIES, out, at + 3 * step));
            c4 = c4.add(fromArray(SPECIES, out, at + 4 * step));
            c5 = c5.add(fromArray(SPECIES, out, at + 5 * step));
            c6 = c6.add(fromArray(SPECIES, out, at + 6 * step));
            c7 = c7.add(fromArray(SPECIES, out, at + 7 * step));
        }
        c0.intoArray(out, at);
        c1.intoArray(out, at + step);
        c2.intoArray(out, at + 2 * step);
        c3.intoArray(out, at + 3 * step);
        c4.intoArray(out, at + 4 * step);
        c5.intoArray(out, at + 5 * step);
        c6.intoArray(out, at + 6 * step);
        c7.intoArray(out, at + 7 * step);
    }

    /** For any A. Past the end the last row is repeated, and stored again. */
    private static void fourByOne(int depth, Panel a, Panel b, Panel c, int i, int lastRow, int j, boolean add) {
        double[] left = a.data;
        double[] right = b.data;
        int i1 = Math.min(i + 1, lastRow), i2 = Math.min(i + 2, lastRow), i3 = Math.min(i + 3, lastRow);
        int row0 = a.index(i, 0), row1 = a.index(i1, 0), row2 = a.index(i2, 0), row3 = a.index(i3, 0);
        DoubleVector c0 = zero(SPECIES), c1 = zero(SPECIES), c2 = zero(SPECIES), c3 = zero(SPECIES);
        for (int k = 0, p = 0, q = b.offset + j; k < depth; k++, p += a.columnStride, q += b.rowStride) {
            DoubleVector b0 = fromArray(SPECIES, right, q);
            c0 = broadcast(SPECIES, left[row0 + p]).fma(b0, c0);
            c1 = broadcast(SPECIES, left[row1 + p]).fma(b0, c1);
            c2 = broadcast(SPECIES, left[row2 + p]).fma(b0, c2);
            c3 = broadcast(SPECIES, left[row3 + p]).fma(b0, c3);
        }
        double[] out = c.data;
        int at0 = c.index(i, j), at1 = c.index(i1, j), at2 = c.index(i2, j), at3 = c.index(i3, j);
        if (add) {
            c0 = c0.add(fromArray(SPECIES, out, at0));
            c1 = c1.add(fromArray(SPECIES, out, at1));
            c2 = c2.add(fromArray(SPECIES, out, at2));
            c3 = c3.add(fromArray(SPECIES, out, at3));
        }
        c0.intoArray(out, at0);
        c1.intoArray(out, at1);
        c2.intoArray(out, at2);
        c3.intoArray(out, at3);
    }
}
