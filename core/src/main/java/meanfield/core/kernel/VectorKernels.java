package meanfield.core.kernel;

import static meanfield.core.kernel.PlainKernels.EXP_SERIES;

import java.util.Objects;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API.
 *
 * <p>A product is cut into register blocks of a few rows by a few vectors. Two multiply-add units with a latency of
 * four cycles need eight independent sums, and with twelve JDK 17 spills one on AVX2, which halves the speed. So blocks
 * have eight or ten. Each layout of A has its own block, in the form from which the compiler removes the most bounds
 * checks. Even ten spill if the block takes panels in place of plain numbers, so run the benchmarks after any edit.
 */
final class VectorKernels implements Kernels {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    @Override
    public String description() {
        return SPECIES.vectorBitSize() + "-bit vector kernels";
    }

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public void multiply(int rows, int columns, int depth, Panel a, Panel b, Panel c, boolean add) {
        b.requireFits(depth, columns);
        c.requireFits(rows, columns);
        boolean byColumns = a.columnStride != 1;
        int height = byColumns ? 5 : 4;
        int blockedRows = rows - rows % height;
        int pairedColumns = columns - columns % (2 * LANES);
        int vectorColumns = columns - columns % LANES;
        for (int j = 0; j < pairedColumns; j += 2 * LANES) {
            for (int i = 0; i < blockedRows; i += height) {
                int left = a.index(i, 0), right = b.offset + j, out = c.index(i, j);
                if (byColumns) {
                    fiveByTwo(
                            depth,
                            a.data,
                            left,
                            a.columnStride,
                            b.data,
                            right,
                            b.rowStride,
                            c.data,
                            out,
                            c.rowStride,
                            add);
                } else if (a.rowStride == Tile.SIZE) {
                    fourByTwoOfTile(depth, a.data, left, b.data, right, b.rowStride, c.data, out, c.rowStride, add);
                } else {
                    fourByTwo(
                            depth,
                            a.data,
                            left,
                            a.rowStride,
                            b.data,
                            right,
                            b.rowStride,
                            c.data,
                            out,
                            c.rowStride,
                            add);
                }
            }
        }
        for (int i = blockedRows; i < rows; i++) {
            int j = 0;
            for (; j + 4 * LANES <= pairedColumns; j += 4 * LANES) {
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

    /** For A stored by columns, where the five numbers to broadcast are neighbours. */
    private static void fiveByTwo(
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
        DoubleVector c00 = zero(), c01 = zero(), c10 = zero(), c11 = zero(), c20 = zero();
        DoubleVector c21 = zero(), c30 = zero(), c31 = zero(), c40 = zero(), c41 = zero();
        for (int k = 0, p = leftAt, q = rightAt; k < depth; k++, p += leftStep, q += rightStep) {
            DoubleVector b0 = load(right, q), b1 = load(right, q + LANES);
            DoubleVector x = broadcast(left[p]);
            c00 = x.fma(b0, c00);
            c01 = x.fma(b1, c01);
            x = broadcast(left[p + 1]);
            c10 = x.fma(b0, c10);
            c11 = x.fma(b1, c11);
            x = broadcast(left[p + 2]);
            c20 = x.fma(b0, c20);
            c21 = x.fma(b1, c21);
            x = broadcast(left[p + 3]);
            c30 = x.fma(b0, c30);
            c31 = x.fma(b1, c31);
            x = broadcast(left[p + 4]);
            c40 = x.fma(b0, c40);
            c41 = x.fma(b1, c41);
        }
        if (add) {
            c00.add(load(out, at)).intoArray(out, at);
            c01.add(load(out, at + LANES)).intoArray(out, at + LANES);
            c10.add(load(out, at + outStep)).intoArray(out, at + outStep);
            c11.add(load(out, at + outStep + LANES)).intoArray(out, at + outStep + LANES);
            c20.add(load(out, at + 2 * outStep)).intoArray(out, at + 2 * outStep);
            c21.add(load(out, at + 2 * outStep + LANES)).intoArray(out, at + 2 * outStep + LANES);
            c30.add(load(out, at + 3 * outStep)).intoArray(out, at + 3 * outStep);
            c31.add(load(out, at + 3 * outStep + LANES)).intoArray(out, at + 3 * outStep + LANES);
            c40.add(load(out, at + 4 * outStep)).intoArray(out, at + 4 * outStep);
            c41.add(load(out, at + 4 * outStep + LANES)).intoArray(out, at + 4 * outStep + LANES);
        } else {
            c00.intoArray(out, at);
            c01.intoArray(out, at + LANES);
            c10.intoArray(out, at + outStep);
            c11.intoArray(out, at + outStep + LANES);
            c20.intoArray(out, at + 2 * outStep);
            c21.intoArray(out, at + 2 * outStep + LANES);
            c30.intoArray(out, at + 3 * outStep);
            c31.intoArray(out, at + 3 * outStep + LANES);
            c40.intoArray(out, at + 4 * outStep);
            c41.intoArray(out, at + 4 * outStep + LANES);
        }
    }

    /** For A stored by rows, where the loop's own index runs along each row. */
    private static void fourByTwo(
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
            DoubleVector b0 = load(right, q), b1 = load(right, q + LANES);
            DoubleVector x = broadcast(left[p]);
            c00 = x.fma(b0, c00);
            c01 = x.fma(b1, c01);
            x = broadcast(left[p + leftStep]);
            c10 = x.fma(b0, c10);
            c11 = x.fma(b1, c11);
            x = broadcast(left[p + 2 * leftStep]);
            c20 = x.fma(b0, c20);
            c21 = x.fma(b1, c21);
            x = broadcast(left[p + 3 * leftStep]);
            c30 = x.fma(b0, c30);
            c31 = x.fma(b1, c31);
        }
        if (add) {
            c00.add(load(out, at)).intoArray(out, at);
            c01.add(load(out, at + LANES)).intoArray(out, at + LANES);
            c10.add(load(out, at + outStep)).intoArray(out, at + outStep);
            c11.add(load(out, at + outStep + LANES)).intoArray(out, at + outStep + LANES);
            c20.add(load(out, at + 2 * outStep)).intoArray(out, at + 2 * outStep);
            c21.add(load(out, at + 2 * outStep + LANES)).intoArray(out, at + 2 * outStep + LANES);
            c30.add(load(out, at + 3 * outStep)).intoArray(out, at + 3 * outStep);
            c31.add(load(out, at + 3 * outStep + LANES)).intoArray(out, at + 3 * outStep + LANES);
        } else {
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

    /** The same for the rows of a tile. With a constant stride, one bounds check covers all four. */
    private static void fourByTwoOfTile(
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
            DoubleVector b0 = load(right, q), b1 = load(right, q + LANES);
            DoubleVector x = broadcast(left[p]);
            c00 = x.fma(b0, c00);
            c01 = x.fma(b1, c01);
            x = broadcast(left[p + Tile.SIZE]);
            c10 = x.fma(b0, c10);
            c11 = x.fma(b1, c11);
            x = broadcast(left[p + 2 * Tile.SIZE]);
            c20 = x.fma(b0, c20);
            c21 = x.fma(b1, c21);
            x = broadcast(left[p + 3 * Tile.SIZE]);
            c30 = x.fma(b0, c30);
            c31 = x.fma(b1, c31);
        }
        if (add) {
            c00.add(load(out, at)).intoArray(out, at);
            c01.add(load(out, at + LANES)).intoArray(out, at + LANES);
            c10.add(load(out, at + outStep)).intoArray(out, at + outStep);
            c11.add(load(out, at + outStep + LANES)).intoArray(out, at + outStep + LANES);
            c20.add(load(out, at + 2 * outStep)).intoArray(out, at + 2 * outStep);
            c21.add(load(out, at + 2 * outStep + LANES)).intoArray(out, at + 2 * outStep + LANES);
            c30.add(load(out, at + 3 * outStep)).intoArray(out, at + 3 * outStep);
            c31.add(load(out, at + 3 * outStep + LANES)).intoArray(out, at + 3 * outStep + LANES);
        } else {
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

    @Override
    public void polynomial(Polynomial polynomial, double[] x, double[] out, int length) {
        Objects.checkFromIndexSize(0, length, Math.min(x.length, out.length));
        int whole = length - length % (4 * LANES);
        for (int i = 0; i < whole; i += 4 * LANES) {
            polynomialOfFour(polynomial.packed, polynomial.inSquare, polynomial.odd, x, out, i);
        }
        PlainKernels.polynomialFrom(whole, polynomial, x, out, length);
    }

    private static void polynomialOfFour(
            double[] coefficients, boolean inSquare, boolean odd, double[] x, double[] out, int i) {
        DoubleVector y0 = load(x, i), y1 = load(x, i + LANES), y2 = load(x, i + 2 * LANES), y3 = load(x, i + 3 * LANES);
        if (inSquare) {
            y0 = y0.mul(y0);
            y1 = y1.mul(y1);
            y2 = y2.mul(y2);
            y3 = y3.mul(y3);
        }
        DoubleVector s0 = broadcast(coefficients[coefficients.length - 1]), s1 = s0, s2 = s0, s3 = s0;
        for (int k = coefficients.length - 2; k >= 0; k--) {
            DoubleVector coefficient = broadcast(coefficients[k]);
            s0 = s0.fma(y0, coefficient);
            s1 = s1.fma(y1, coefficient);
            s2 = s2.fma(y2, coefficient);
            s3 = s3.fma(y3, coefficient);
        }
        if (odd) {
            s0 = s0.mul(load(x, i));
            s1 = s1.mul(load(x, i + LANES));
            s2 = s2.mul(load(x, i + 2 * LANES));
            s3 = s3.mul(load(x, i + 3 * LANES));
        }
        s0.intoArray(out, i);
        s1.intoArray(out, i + LANES);
        s2.intoArray(out, i + 2 * LANES);
        s3.intoArray(out, i + 3 * LANES);
    }

    @Override
    public void pairPolynomial(int rows, int columns, int terms, Panel left, Panel right, double[] x, double[] out) {
        Objects.checkFromIndexSize(0, rows * columns, Math.min(x.length, out.length));
        right.requireFits(terms, columns);
        int whole = columns - columns % LANES;
        for (int j = 0; j < whole; j += LANES) {
            for (int i = 0; i < rows; i += 4) {
                pairPolynomialOfFour(i, rows - 1, j, columns, terms, left, right, x, out);
            }
        }
        PlainKernels.pairPolynomialFrom(whole, rows, columns, terms, left, right, x, out);
    }

    private static void pairPolynomialOfFour(
            int i, int lastRow, int j, int columns, int terms, Panel left, Panel right, double[] x, double[] out) {
        int i1 = Math.min(i + 1, lastRow), i2 = Math.min(i + 2, lastRow), i3 = Math.min(i + 3, lastRow);
        DoubleVector x0 = load(x, i * columns + j), x1 = load(x, i1 * columns + j);
        DoubleVector x2 = load(x, i2 * columns + j), x3 = load(x, i3 * columns + j);
        DoubleVector s0 = zero(), s1 = zero(), s2 = zero(), s3 = zero();
        double[] factors = left.data;
        int p = left.index(terms - 1, 0);
        int q = right.index(terms - 1, j);
        for (int k = 0; k < terms; k++, p -= left.rowStride, q -= right.rowStride) {
            DoubleVector b = load(right.data, q);
            s0 = s0.fma(x0, broadcast(factors[p + i]).mul(b));
            s1 = s1.fma(x1, broadcast(factors[p + i1]).mul(b));
            s2 = s2.fma(x2, broadcast(factors[p + i2]).mul(b));
            s3 = s3.fma(x3, broadcast(factors[p + i3]).mul(b));
        }
        s0.intoArray(out, i * columns + j);
        s1.intoArray(out, i1 * columns + j);
        s2.intoArray(out, i2 * columns + j);
        s3.intoArray(out, i3 * columns + j);
    }

    @Override
    public void multiplyRows(
            int length, double[] x, int xAt, double[] y, int yAt, double[] out, int outAt, boolean add) {
        Objects.checkFromIndexSize(xAt, length, x.length);
        Objects.checkFromIndexSize(yAt, length, y.length);
        Objects.checkFromIndexSize(outAt, length, out.length);
        int whole = length - length % LANES;
        for (int i = 0; add && i < whole; i += LANES) {
            load(x, xAt + i).fma(load(y, yAt + i), load(out, outAt + i)).intoArray(out, outAt + i);
        }
        for (int i = 0; !add && i < whole; i += LANES) {
            load(x, xAt + i).mul(load(y, yAt + i)).intoArray(out, outAt + i);
        }
        PlainKernels.multiplyRowsFrom(whole, length, x, xAt, y, yAt, out, outAt, add);
    }

    @Override
    public void exp(double[] x, int length) {
        Objects.checkFromIndexSize(0, length, x.length);
        int whole = length - length % (4 * LANES);
        DoubleVector least = broadcast(PlainKernels.LEAST_EXPONENT), most = broadcast(PlainKernels.GREATEST_EXPONENT);
        for (int i = 0; i < whole; i += LANES) {
            // Comparing and blending is a third of the work of max and min, which must also order the zeros.
            DoubleVector value = load(x, i);
            value.blend(least, value.lt(least)).blend(most, most.lt(value)).intoArray(x, i);
        }
        for (int i = 0; i < whole; i += 4 * LANES) {
            expOfFour(x, i);
        }
        PlainKernels.expFrom(whole, x, length);
    }

    /** The series is one long chain of multiply-adds, so four run side by side. */
    private static void expOfFour(double[] x, int i) {
        DoubleVector log2e = broadcast(PlainKernels.LOG2_E), rounder = broadcast(PlainKernels.ROUNDER);
        DoubleVector high = broadcast(-PlainKernels.LN2_HIGH), low = broadcast(-PlainKernels.LN2_LOW);
        DoubleVector r0 = load(x, i), rounded0 = r0.fma(log2e, rounder), k0 = rounded0.sub(rounder);
        r0 = k0.fma(low, k0.fma(high, r0));
        DoubleVector r1 = load(x, i + LANES), rounded1 = r1.fma(log2e, rounder), k1 = rounded1.sub(rounder);
        r1 = k1.fma(low, k1.fma(high, r1));
        DoubleVector r2 = load(x, i + 2 * LANES), rounded2 = r2.fma(log2e, rounder), k2 = rounded2.sub(rounder);
        r2 = k2.fma(low, k2.fma(high, r2));
        DoubleVector r3 = load(x, i + 3 * LANES), rounded3 = r3.fma(log2e, rounder), k3 = rounded3.sub(rounder);
        r3 = k3.fma(low, k3.fma(high, r3));
        DoubleVector s0 = broadcast(EXP_SERIES[EXP_SERIES.length - 1]), s1 = s0, s2 = s0, s3 = s0;
        for (int n = EXP_SERIES.length - 2; n >= 0; n--) {
            DoubleVector coefficient = broadcast(EXP_SERIES[n]);
            s0 = s0.fma(r0, coefficient);
            s1 = s1.fma(r1, coefficient);
            s2 = s2.fma(r2, coefficient);
            s3 = s3.fma(r3, coefficient);
        }
        s0.mul(powerOfTwo(rounded0)).intoArray(x, i);
        s1.mul(powerOfTwo(rounded1)).intoArray(x, i + LANES);
        s2.mul(powerOfTwo(rounded2)).intoArray(x, i + 2 * LANES);
        s3.mul(powerOfTwo(rounded3)).intoArray(x, i + 3 * LANES);
    }

    private static DoubleVector powerOfTwo(DoubleVector rounded) {
        return rounded.reinterpretAsLongs().lanewise(VectorOperators.LSHL, 52).reinterpretAsDoubles();
    }

    @Override
    public void copySign(double[] magnitude, double[] sign, int length) {
        Objects.checkFromIndexSize(0, length, Math.min(magnitude.length, sign.length));
        int whole = length - length % LANES;
        for (int i = 0; i < whole; i += LANES) {
            LongVector signBit = load(sign, i).reinterpretAsLongs().and(Long.MIN_VALUE);
            LongVector rest = load(magnitude, i).reinterpretAsLongs().and(Long.MAX_VALUE);
            rest.or(signBit).reinterpretAsDoubles().intoArray(magnitude, i);
        }
        PlainKernels.copySignFrom(whole, magnitude, sign, length);
    }

    private static DoubleVector load(double[] array, int index) {
        return DoubleVector.fromArray(SPECIES, array, index);
    }

    private static DoubleVector broadcast(double value) {
        return DoubleVector.broadcast(SPECIES, value);
    }

    private static DoubleVector zero() {
        return DoubleVector.zero(SPECIES);
    }
}
