package meanfield.core.kernel;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;
import static jdk.incubator.vector.DoubleVector.zero;
import static meanfield.core.kernel.PlainKernels.EXP_SERIES;
import static meanfield.core.kernel.PlainKernels.PADE;

import java.util.Objects;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

/**
 * The kernels on the Vector API. A vector that passes through a method that is not inlined is put on the heap, at ten
 * times the cost, so the loops call the API's own methods, which always are, and short ones run {@link Apart}.
 */
final class VectorKernels implements Kernels {
    static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    static final int LANES = SPECIES.length();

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
        if (columns < LANES) {
            PlainKernels.multiplyColumns(rows, 0, columns, depth, a, b, c, add);
        } else {
            Apart.run(() -> ProductVectorKernels.multiply(rows, columns, depth, a, b, c, add));
        }
    }

    @Override
    public Panel prepared(int depth, int columns, Panel b) {
        return ProductVectorKernels.prepared(depth, columns, b);
    }

    @Override
    public void polynomial(Polynomial polynomial, double[] x, double[] out, int length) {
        Objects.checkFromIndexSize(0, length, Math.min(x.length, out.length));
        int whole = length - length % (4 * LANES);
        if (whole > 0 && polynomial.inSquare && polynomial.packed.length == 2) {
            Apart.run(() -> cubic(polynomial.packed[0], polynomial.packed[1], polynomial.odd, x, out, whole));
        } else if (whole > 0) {
            Apart.run(() -> {
                for (int i = 0; i < whole; i += 4 * LANES) {
                    polynomialOfFour(polynomial.packed, polynomial.inSquare, polynomial.odd, x, out, i);
                }
            });
        }
        PlainKernels.polynomialFrom(whole, polynomial, x, out, length);
    }

    /** For a + bx² and ax + bx³, where a loop over the coefficients would cost more than the arithmetic. */
    private static void cubic(double a, double b, boolean odd, double[] x, double[] out, int length) {
        DoubleVector low = broadcast(SPECIES, a), high = broadcast(SPECIES, b);
        for (int i = 0; odd && i < length; i += LANES) {
            DoubleVector value = fromArray(SPECIES, x, i);
            high.fma(value.mul(value), low).mul(value).intoArray(out, i);
        }
        for (int i = 0; !odd && i < length; i += LANES) {
            DoubleVector value = fromArray(SPECIES, x, i);
            high.fma(value.mul(value), low).intoArray(out, i);
        }
    }

    /** Horner's rule is one long chain of multiply-adds, so four run side by side. */
    private static void polynomialOfFour(
            double[] coefficients, boolean inSquare, boolean odd, double[] x, double[] out, int i) {
        DoubleVector y0 = fromArray(SPECIES, x, i),
                y1 = fromArray(SPECIES, x, i + LANES),
                y2 = fromArray(SPECIES, x, i + 2 * LANES),
                y3 = fromArray(SPECIES, x, i + 3 * LANES);
        if (inSquare) {
            y0 = y0.mul(y0);
            y1 = y1.mul(y1);
            y2 = y2.mul(y2);
            y3 = y3.mul(y3);
        }
        DoubleVector s0 = broadcast(SPECIES, coefficients[coefficients.length - 1]), s1 = s0, s2 = s0, s3 = s0;
        for (int k = coefficients.length - 2; k >= 0; k--) {
            DoubleVector coefficient = broadcast(SPECIES, coefficients[k]);
            s0 = s0.fma(y0, coefficient);
            s1 = s1.fma(y1, coefficient);
            s2 = s2.fma(y2, coefficient);
            s3 = s3.fma(y3, coefficient);
        }
        if (odd) {
            s0 = s0.mul(fromArray(SPECIES, x, i));
            s1 = s1.mul(fromArray(SPECIES, x, i + LANES));
            s2 = s2.mul(fromArray(SPECIES, x, i + 2 * LANES));
            s3 = s3.mul(fromArray(SPECIES, x, i + 3 * LANES));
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
        DoubleVector x0 = fromArray(SPECIES, x, i * columns + j), x1 = fromArray(SPECIES, x, i1 * columns + j);
        DoubleVector x2 = fromArray(SPECIES, x, i2 * columns + j), x3 = fromArray(SPECIES, x, i3 * columns + j);
        DoubleVector s0 = zero(SPECIES), s1 = zero(SPECIES), s2 = zero(SPECIES), s3 = zero(SPECIES);
        double[] factors = left.data;
        int p = left.index(terms - 1, 0);
        int q = right.index(terms - 1, j);
        for (int k = 0; k < terms; k++, p -= left.rowStride, q -= right.rowStride) {
            DoubleVector b = fromArray(SPECIES, right.data, q);
            s0 = s0.fma(x0, broadcast(SPECIES, factors[p + i]).mul(b));
            s1 = s1.fma(x1, broadcast(SPECIES, factors[p + i1]).mul(b));
            s2 = s2.fma(x2, broadcast(SPECIES, factors[p + i2]).mul(b));
            s3 = s3.fma(x3, broadcast(SPECIES, factors[p + i3]).mul(b));
        }
        s0.intoArray(out, i * columns + j);
        s1.intoArray(out, i1 * columns + j);
        s2.intoArray(out, i2 * columns + j);
        s3.intoArray(out, i3 * columns + j);
    }

    @Override
    public void multiplyRows(int rows, int columns, Panel x, Panel y, Panel out, boolean add) {
        x.requireFits(rows, columns);
        y.requireFits(rows, columns);
        out.requireFits(rows, columns);
        int whole = columns - columns % LANES;
        for (int row = 0; row < rows; row++) {
            multiplyRow(whole, x.data, x.index(row, 0), y.data, y.index(row, 0), out.data, out.index(row, 0), add);
        }
        if (whole < columns) {
            PlainKernels.multiplyRowsFrom(whole, rows, columns, x, y, out, add);
        }
    }

    /** It is often too short to run apart. */
    private static void multiplyRow(
            int length, double[] x, int xAt, double[] y, int yAt, double[] out, int outAt, boolean add) {
        for (int i = 0; add && i < length; i += LANES) {
            fromArray(SPECIES, x, xAt + i)
                    .fma(fromArray(SPECIES, y, yAt + i), fromArray(SPECIES, out, outAt + i))
                    .intoArray(out, outAt + i);
        }
        for (int i = 0; !add && i < length; i += LANES) {
            fromArray(SPECIES, x, xAt + i).mul(fromArray(SPECIES, y, yAt + i)).intoArray(out, outAt + i);
        }
    }

    @Override
    public double[] partialDots(double[] x, int xAt, double[] y, int yAt, int length) {
        int whole = length - length % PARTIAL_SUMS;
        Objects.checkFromIndexSize(xAt, whole, x.length);
        Objects.checkFromIndexSize(yAt, whole, y.length);
        double[] sums = new double[PARTIAL_SUMS];
        Apart.run(() -> {
            for (int first = 0; first < PARTIAL_SUMS; first += 4 * LANES) {
                DoubleVector s0 = zero(SPECIES), s1 = zero(SPECIES), s2 = zero(SPECIES), s3 = zero(SPECIES);
                for (int i = first; i < whole; i += PARTIAL_SUMS) {
                    s0 = fromArray(SPECIES, x, xAt + i).fma(fromArray(SPECIES, y, yAt + i), s0);
                    s1 = fromArray(SPECIES, x, xAt + i + LANES).fma(fromArray(SPECIES, y, yAt + i + LANES), s1);
                    s2 = fromArray(SPECIES, x, xAt + i + 2 * LANES).fma(fromArray(SPECIES, y, yAt + i + 2 * LANES), s2);
                    s3 = fromArray(SPECIES, x, xAt + i + 3 * LANES).fma(fromArray(SPECIES, y, yAt + i + 3 * LANES), s3);
                }
                s0.intoArray(sums, first);
                s1.intoArray(sums, first + LANES);
                s2.intoArray(sums, first + 2 * LANES);
                s3.intoArray(sums, first + 3 * LANES);
            }
        });
        return sums;
    }

    @Override
    public void exp(double[] x, int length) {
        Objects.checkFromIndexSize(0, length, x.length);
        int whole = length - length % (4 * LANES);
        if (whole > 0) {
            Apart.run(() -> scaleAndClamp(1, x, PlainKernels.LEAST_EXPONENT, PlainKernels.GREATEST_EXPONENT, x, whole));
        }
        for (int i = 0; i < whole; i += 4 * LANES) {
            expOfFour(x, i);
        }
        PlainKernels.expFrom(whole, x, length);
    }

    /** The series is one long chain of multiply-adds, so four run side by side. */
    private static void expOfFour(double[] x, int i) {
        DoubleVector log2e = broadcast(SPECIES, PlainKernels.LOG2_E),
                rounder = broadcast(SPECIES, PlainKernels.ROUNDER);
        DoubleVector high = broadcast(SPECIES, -PlainKernels.LN2_HIGH), low = broadcast(SPECIES, -PlainKernels.LN2_LOW);
        DoubleVector r0 = fromArray(SPECIES, x, i), rounded0 = r0.fma(log2e, rounder), k0 = rounded0.sub(rounder);
        r0 = k0.fma(low, k0.fma(high, r0));
        DoubleVector r1 = fromArray(SPECIES, x, i + LANES),
                rounded1 = r1.fma(log2e, rounder),
                k1 = rounded1.sub(rounder);
        r1 = k1.fma(low, k1.fma(high, r1));
        DoubleVector r2 = fromArray(SPECIES, x, i + 2 * LANES),
                rounded2 = r2.fma(log2e, rounder),
                k2 = rounded2.sub(rounder);
        r2 = k2.fma(low, k2.fma(high, r2));
        DoubleVector r3 = fromArray(SPECIES, x, i + 3 * LANES),
                rounded3 = r3.fma(log2e, rounder),
                k3 = rounded3.sub(rounder);
        r3 = k3.fma(low, k3.fma(high, r3));
        DoubleVector s0 = broadcast(SPECIES, EXP_SERIES[EXP_SERIES.length - 1]), s1 = s0, s2 = s0, s3 = s0;
        for (int n = EXP_SERIES.length - 2; n >= 0; n--) {
            DoubleVector coefficient = broadcast(SPECIES, EXP_SERIES[n]);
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

    @Override
    public void tanh(double rate, double[] x, double[] out, double @Nullable [] slopes, int length) {
        Objects.checkFromIndexSize(0, length, slopes == null ? length : slopes.length);
        Objects.checkFromIndexSize(0, length, Math.min(x.length, out.length));
        int whole = length - length % LANES;
        double factor = 2 * rate * PlainKernels.LOG2_E;
        Apart.run(() -> scaleAndClamp(factor, x, -PlainKernels.SATURATED, PlainKernels.SATURATED, out, whole));
        Apart.run(() -> tanhOfExponents(out, slopes, whole));
        PlainKernels.tanhFrom(whole, rate, x, out, slopes, length);
    }

    private static void tanhOfExponents(double[] x, double @Nullable [] slopes, int length) {
        DoubleVector rounder = broadcast(SPECIES, PlainKernels.ROUNDER - 1),
                one = broadcast(SPECIES, 1),
                half = broadcast(SPECIES, 0.5);
        DoubleVector p1 = broadcast(SPECIES, PADE[1]),
                p2 = broadcast(SPECIES, PADE[2]),
                p3 = broadcast(SPECIES, PADE[3]);
        DoubleVector p4 = broadcast(SPECIES, PADE[4]), p5 = broadcast(SPECIES, PADE[5]);
        for (int i = 0; i < length; i += LANES) {
            DoubleVector exponent = fromArray(SPECIES, x, i), rounded = exponent.add(rounder);
            DoubleVector r = exponent.sub(rounded.sub(rounder)), square = r.mul(r);
            DoubleVector even = square.fma(p4, p2).fma(square, one);
            DoubleVector odd = square.fma(p5, p3).fma(square, p1).mul(r);
            DoubleVector excess = powerOfTwo(rounded).sub(half), both = even.add(odd);
            DoubleVector value = excess.fma(both, odd).div(excess.fma(both, even));
            value.intoArray(x, i);
            if (slopes != null) {
                one.sub(value.mul(value)).intoArray(slopes, i);
            }
        }
    }

    @Override
    public void arcsin(double factor, double offset, double[] x, double[] out, int length) {
        Objects.checkFromIndexSize(0, length, Math.min(x.length, out.length));
        int whole = length - length % LANES;
        Apart.run(() -> squaredSines(x, out, whole));
        polynomial(PlainKernels.Arcsin.RATIO, out, out, whole);
        Apart.run(() -> arcsinOfRatios(factor, offset, x, out, whole));
        PlainKernels.arcsinFrom(whole, factor, offset, x, out, length);
    }

    private static void squaredSines(double[] x, double[] out, int length) {
        DoubleVector half = broadcast(SPECIES, 0.5),
                minusHalf = broadcast(SPECIES, -0.5),
                middle = broadcast(SPECIES, PlainKernels.Arcsin.MIDDLE);
        for (int i = 0; i < length; i += LANES) {
            DoubleVector size = fromArray(SPECIES, x, i).abs();
            size.mul(size)
                    .blend(size.fma(minusHalf, half), half.lt(size))
                    .sub(middle)
                    .intoArray(out, i);
        }
    }

    private static void arcsinOfRatios(double factor, double offset, double[] x, double[] ratios, int length) {
        DoubleVector two = broadcast(SPECIES, 2),
                least = broadcast(SPECIES, 2 * PlainKernels.LEAST_GAP),
                right = broadcast(SPECIES, Math.PI / 2);
        DoubleVector scale = broadcast(SPECIES, factor),
                shift = broadcast(SPECIES, offset),
                half = broadcast(SPECIES, 0.5),
                zero = zero(SPECIES);
        for (int i = 0; i < length; i += LANES) {
            DoubleVector value = fromArray(SPECIES, x, i),
                    size = value.abs(),
                    ratio = fromArray(SPECIES, ratios, i),
                    small = value.mul(ratio);
            if (half.lt(size).anyTrue()) {
                DoubleVector gap = two.sub(size.add(size));
                DoubleVector angle =
                        right.sub(gap.blend(zero, gap.lt(least)).sqrt().mul(ratio));
                small.blend(angle.blend(angle.neg(), value.lt(zero)), half.lt(size))
                        .fma(scale, shift)
                        .intoArray(ratios, i);
            } else {
                small.fma(scale, shift).intoArray(ratios, i);
            }
        }
    }

    /** Comparing and blending is a third of the work of max and min, which must also order the zeros. */
    private static void scaleAndClamp(double rate, double[] x, double least, double most, double[] out, int length) {
        DoubleVector factor = broadcast(SPECIES, rate),
                low = broadcast(SPECIES, least),
                high = broadcast(SPECIES, most);
        for (int i = 0; i < length; i += LANES) {
            DoubleVector value = fromArray(SPECIES, x, i).mul(factor);
            value.blend(low, value.lt(low)).blend(high, high.lt(value)).intoArray(out, i);
        }
    }

    private static DoubleVector powerOfTwo(DoubleVector rounded) {
        return rounded.reinterpretAsLongs().lanewise(VectorOperators.LSHL, 52).reinterpretAsDoubles();
    }

    @Override
    public void copySign(double[] magnitude, double[] sign, int length) {
        Objects.checkFromIndexSize(0, length, Math.min(magnitude.length, sign.length));
        int whole = length - length % LANES;
        Apart.run(() -> {
            for (int i = 0; i < whole; i += LANES) {
                LongVector signBit =
                        fromArray(SPECIES, sign, i).reinterpretAsLongs().and(Long.MIN_VALUE);
                LongVector rest =
                        fromArray(SPECIES, magnitude, i).reinterpretAsLongs().and(Long.MAX_VALUE);
                rest.or(signBit).reinterpretAsDoubles().intoArray(magnitude, i);
            }
        });
        PlainKernels.copySignFrom(whole, magnitude, sign, length);
    }
}
