package meanfield.core.kernel;

import org.jspecify.annotations.Nullable;

/** The kernels as plain loops. The vector kernels call the static ones for what is left after whole vectors. */
final class PlainKernels implements Kernels {
    static final double LEAST_EXPONENT = -708;
    static final double GREATEST_EXPONENT = 709;
    static final double LOG2_E = 1.4426950408889634;
    static final double LN2_HIGH = 0.6931471805599453;
    static final double LN2_LOW = 2.3190468138462996e-17;

    /** Adding this rounds to an integer k, and leaves the exponent field of 2^k in the lowest bits. */
    static final double ROUNDER = 0x1.8p52 + 1023;

    /** 1/k!, enough for |r| ≤ ½ ln 2. */
    static final double[] EXP_SERIES = expSeries();

    /** Past 2 to this power, tanh is ±1 to rounding. */
    static final double SATURATED = 60;

    /** 2^r is P(r) / P(−r) to 1e-15 for |r| ≤ ½, by Padé's approximant with these coefficients. */
    static final double[] PADE = padeSeries();

    /** A cosine this near to ±1 counts as ±1: a root would magnify its rounding. */
    static final double LEAST_GAP = 1e-14;

    @Override
    public String description() {
        return !MultiplyAdd.FUSED
                ? "plain loops (this processor has no fused multiply-add, which the fast ones need)"
                : "plain loops (start the JVM with --add-modules jdk.incubator.vector for the fast ones)";
    }

    @Override
    public int lanes() {
        return 1;
    }

    @Override
    public void multiply(int rows, int columns, int depth, Panel a, Panel b, Panel c, boolean add) {
        multiplyColumns(rows, 0, columns, depth, a, b, c, add);
    }

    static void multiplyColumns(int rows, int from, int to, int depth, Panel a, Panel b, Panel c, boolean add) {
        double[] left = a.data;
        double[] right = b.data;
        for (int i = 0; i < rows; i += 4) {
            // Four rows at once hide the latency of the multiply-add. Past the end, the last row is repeated.
            int row0 = a.index(i, 0);
            int row1 = a.index(Math.min(i + 1, rows - 1), 0);
            int row2 = a.index(Math.min(i + 2, rows - 1), 0);
            int row3 = a.index(Math.min(i + 3, rows - 1), 0);
            for (int j = from; j < to; j++) {
                double sum0 = 0;
                double sum1 = 0;
                double sum2 = 0;
                double sum3 = 0;
                for (int k = 0, p = 0, q = b.offset + j; k < depth; k++, p += a.columnStride, q += b.rowStride) {
                    double factor = right[q];
                    sum0 = MultiplyAdd.of(left[row0 + p], factor, sum0);
                    sum1 = MultiplyAdd.of(left[row1 + p], factor, sum1);
                    sum2 = MultiplyAdd.of(left[row2 + p], factor, sum2);
                    sum3 = MultiplyAdd.of(left[row3 + p], factor, sum3);
                }
                store(sum0, c, i, j, rows, add);
                store(sum1, c, i + 1, j, rows, add);
                store(sum2, c, i + 2, j, rows, add);
                store(sum3, c, i + 3, j, rows, add);
            }
        }
    }

    private static void store(double sum, Panel c, int row, int column, int rows, boolean add) {
        if (row < rows) {
            int index = c.index(row, column);
            c.data[index] = add ? sum + c.data[index] : sum;
        }
    }

    @Override
    public void polynomial(Polynomial polynomial, double[] x, double[] out, int length) {
        polynomialFrom(0, polynomial, x, out, length);
    }

    static void polynomialFrom(int from, Polynomial polynomial, double[] x, double[] out, int length) {
        for (int i = from; i < length; i++) {
            out[i] = polynomial.at(x[i]);
        }
    }

    @Override
    public void pairPolynomial(int rows, int columns, int terms, Panel left, Panel right, double[] x, double[] out) {
        pairPolynomialFrom(0, rows, columns, terms, left, right, x, out);
    }

    static void pairPolynomialFrom(
            int firstColumn, int rows, int columns, int terms, Panel left, Panel right, double[] x, double[] out) {
        for (int i = 0; i < rows; i++) {
            for (int j = firstColumn; j < columns; j++) {
                double argument = x[i * columns + j];
                double sum = 0;
                for (int k = terms - 1; k >= 0; k--) {
                    sum = MultiplyAdd.of(sum, argument, left.data[left.index(k, i)] * right.data[right.index(k, j)]);
                }
                out[i * columns + j] = sum;
            }
        }
    }

    @Override
    public void multiplyRows(int rows, int columns, Panel x, Panel y, Panel out, boolean add) {
        multiplyRowsFrom(0, rows, columns, x, y, out, add);
    }

    static void multiplyRowsFrom(int firstColumn, int rows, int columns, Panel x, Panel y, Panel out, boolean add) {
        for (int i = 0; i < rows; i++) {
            for (int j = firstColumn; j < columns; j++) {
                double left = x.data[x.index(i, j)];
                double right = y.data[y.index(i, j)];
                int at = out.index(i, j);
                out.data[at] = add ? MultiplyAdd.of(left, right, out.data[at]) : left * right;
            }
        }
    }

    @Override
    public double[] partialDots(double[] x, int xAt, double[] y, int yAt, int length) {
        double[] sums = new double[PARTIAL_SUMS];
        for (int i = 0; i < length; i++) {
            sums[i % PARTIAL_SUMS] = MultiplyAdd.of(x[xAt + i], y[yAt + i], sums[i % PARTIAL_SUMS]);
        }
        return sums;
    }

    @Override
    public void exp(double[] x, int length) {
        expFrom(0, x, length);
    }

    /** e^x = 2^k e^r, with k the integer nearest x / ln 2. */
    static void expFrom(int from, double[] x, int length) {
        for (int i = from; i < length; i++) {
            double clamped = Math.min(Math.max(x[i], LEAST_EXPONENT), GREATEST_EXPONENT);
            double rounded = MultiplyAdd.of(clamped, LOG2_E, ROUNDER);
            double k = rounded - ROUNDER;
            double r = MultiplyAdd.of(k, -LN2_LOW, MultiplyAdd.precise(k, -LN2_HIGH, clamped));
            double sum = EXP_SERIES[EXP_SERIES.length - 1];
            for (int n = EXP_SERIES.length - 2; n >= 0; n--) {
                sum = MultiplyAdd.of(sum, r, EXP_SERIES[n]);
            }
            x[i] = sum * powerOfTwo(rounded);
        }
    }

    @Override
    public void tanh(double rate, double[] x, double[] out, double @Nullable [] slopes, int length) {
        tanhFrom(0, rate, x, out, slopes, length);
    }

    /** (e^2x − 1)/(e^2x + 1), with e^2x = 2^k (even + odd)/(even − odd), so that one division serves for both. The excess is (2^k − 1)/2. */
    static void tanhFrom(int from, double rate, double[] x, double[] out, double @Nullable [] slopes, int length) {
        double factor = 2 * rate * LOG2_E;
        for (int i = from; i < length; i++) {
            double exponent = Math.min(Math.max(x[i] * factor, -SATURATED), SATURATED);
            double rounded = exponent + (ROUNDER - 1);
            double r = exponent - (rounded - (ROUNDER - 1));
            double square = r * r;
            double even = MultiplyAdd.of(MultiplyAdd.of(square, PADE[4], PADE[2]), square, 1);
            double odd = MultiplyAdd.of(MultiplyAdd.of(square, PADE[5], PADE[3]), square, PADE[1]) * r;
            double excess = powerOfTwo(rounded) - 0.5;
            out[i] = MultiplyAdd.of(excess, even + odd, odd) / MultiplyAdd.of(excess, even + odd, even);
            if (slopes != null) {
                slopes[i] = 1 - out[i] * out[i];
            }
        }
    }

    @Override
    public void arcsin(double factor, double offset, double[] x, double[] out, int length) {
        arcsinFrom(0, factor, offset, x, out, length);
    }

    /** Above ½, arcsin x = π/2 − 2 arcsin √((1 − x)/2). So no sine is larger, and small ones need no root. */
    static void arcsinFrom(int from, double factor, double offset, double[] x, double[] out, int length) {
        for (int i = from; i < length; i++) {
            double size = Math.abs(x[i]);
            double angle;
            if (size > 0.5) {
                double gap = 2 - 2 * size;
                double ratio = Arcsin.RATIO.at(MultiplyAdd.of(size, -0.5, 0.5) - Arcsin.MIDDLE);
                angle = Math.signum(x[i]) * (Math.PI / 2 - Math.sqrt(gap < 2 * LEAST_GAP ? 0 : gap) * ratio);
            } else {
                angle = x[i] * Arcsin.RATIO.at(size * size - Arcsin.MIDDLE);
            }
            out[i] = MultiplyAdd.of(angle, factor, offset);
        }
    }

    @Override
    public void copySign(double[] magnitude, double[] sign, int length) {
        copySignFrom(0, magnitude, sign, length);
    }

    static void copySignFrom(int from, double[] magnitude, double[] sign, int length) {
        for (int i = from; i < length; i++) {
            magnitude[i] = Math.copySign(magnitude[i], sign[i]);
        }
    }

    private static double powerOfTwo(double rounded) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(rounded) << 52);
    }

    private static double[] padeSeries() {
        double[] series = new double[6];
        series[0] = 1;
        for (int k = 1; k < series.length; k++) {
            series[k] = series[k - 1] * LN2_HIGH * (6 - k) / (k * (11 - k));
        }
        return series;
    }

    private static double[] expSeries() {
        double[] series = new double[14];
        series[0] = 1;
        for (int k = 1; k < series.length; k++) {
            series[k] = series[k - 1] / k;
        }
        return series;
    }

    /** arcsin s / s for |s| ≤ ½, in powers of s² − {@link #MIDDLE}. It is fitted on first use. */
    static final class Arcsin {
        static final double MIDDLE = 0.125;
        static final Polynomial RATIO = Polynomial.fit(12, MIDDLE, y -> ratio(Math.sqrt(MIDDLE + y)));

        private Arcsin() {}

        private static double ratio(double sine) {
            return sine == 0 ? 1 : StrictMath.asin(sine) / sine;
        }
    }
}
