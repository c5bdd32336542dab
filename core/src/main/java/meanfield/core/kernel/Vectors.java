package meanfield.core.kernel;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import meanfield.core.Parallel;

/** Arithmetic on whole arrays, in a fixed order of rounding. */
public final class Vectors {
    /** Short enough that the running sum stays in the first cache while each term passes over it. */
    private static final int STRIP = 2048;

    /** From this length on, an inner product is worth a kernel. */
    private static final int LONG = 512;

    private Vectors() {}

    public static double dot(double[] x, double[] y) {
        return dot(x, 0, y, 0, x.length);
    }

    public static double dot(double[] x, int xOffset, double[] y, int yOffset, int length) {
        if (length < LONG) {
            return shortDot(x, xOffset, y, yOffset, length);
        }
        int whole = length - length % Kernels.PARTIAL_SUMS;
        return sum(Kernels.get().partialDots(x, xOffset, y, yOffset, whole))
                + shortDot(x, xOffset + whole, y, yOffset + whole, length - whole);
    }

    private static double shortDot(double[] x, int xOffset, double[] y, int yOffset, int length) {
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int i = 0;
        for (; i < length - 3; i += 4) {
            sum0 = MultiplyAdd.of(x[xOffset + i], y[yOffset + i], sum0);
            sum1 = MultiplyAdd.of(x[xOffset + i + 1], y[yOffset + i + 1], sum1);
            sum2 = MultiplyAdd.of(x[xOffset + i + 2], y[yOffset + i + 2], sum2);
            sum3 = MultiplyAdd.of(x[xOffset + i + 3], y[yOffset + i + 3], sum3);
        }
        for (; i < length; i++) {
            sum0 = MultiplyAdd.of(x[xOffset + i], y[yOffset + i], sum0);
        }
        return (sum0 + sum1) + (sum2 + sum3);
    }

    /** Adds in strips, so that rounding grows slowly with the length. */
    public static double sum(double[] x) {
        double sum = 0;
        for (int from = 0; from < x.length; from += STRIP) {
            double part = 0;
            for (int i = from; i < Math.min(x.length, from + STRIP); i++) {
                part += x[i];
            }
            sum += part;
        }
        return sum;
    }

    public static double norm(double[] x) {
        return norm(x, 0, x.length);
    }

    public static double norm(double[] x, int offset, int length) {
        return Math.sqrt(dot(x, offset, x, offset, length));
    }

    /** Scales a vector that is not 0 to length 1, and returns the length that it had. */
    public static double normalise(double[] x) {
        double length = norm(x);
        if (length > 0) {
            scale(1 / length, x);
        }
        return length;
    }

    /** Returns vectors of one length, one after another. */
    public static double[] join(double[]... vectors) {
        double[] joined = new double[vectors.length * vectors[0].length];
        for (int k = 0; k < vectors.length; k++) {
            System.arraycopy(vectors[k], 0, joined, k * vectors[0].length, vectors[0].length);
        }
        return joined;
    }

    /** Undoes {@link #join}. */
    public static double[][] split(double[] joined, int count) {
        int length = joined.length / count;
        double[][] vectors = new double[count][];
        Arrays.setAll(vectors, k -> Arrays.copyOfRange(joined, k * length, (k + 1) * length));
        return vectors;
    }

    /** Returns the largest absolute value, or NaN if there is one. */
    public static double largest(double[] x) {
        double largest = 0;
        for (double value : x) {
            largest = Math.max(largest, Math.abs(value));
        }
        return largest;
    }

    /** Returns the larger of each two entries. */
    public static double[] larger(double[] x, double[] y) {
        double[] larger = new double[x.length];
        Arrays.setAll(larger, i -> Math.max(x[i], y[i]));
        return larger;
    }

    public static void scale(double factor, double[] x) {
        scale(factor, x, 0, x.length);
    }

    public static void scale(double factor, double[] x, int offset, int length) {
        for (int i = offset; i < offset + length; i++) {
            x[i] *= factor;
        }
    }

    /** Sets out[i] = x[i] · y[i]. */
    public static void multiply(double[] x, double[] y, double[] out, int length) {
        for (int i = 0; i < length; i++) {
            out[i] = x[i] * y[i];
        }
    }

    /** Adds factor · x to y. */
    public static void addScaled(double factor, double[] x, double[] y) {
        addScaled(factor, x, y, 0, x.length);
    }

    /** Adds factor · x to y on a range of indices. With one index for both, the compiler vectorises it. */
    public static void addScaled(double factor, double[] x, double[] y, int from, int to) {
        for (int i = from; i < to; i++) {
            y[i] = MultiplyAdd.of(factor, x[i], y[i]);
        }
    }

    /** Adds factor times a part of x to a part of y. */
    public static void addScaled(double factor, double[] x, int xOffset, double[] y, int yOffset, int length) {
        for (int i = 0; i < length; i++) {
            y[yOffset + i] = MultiplyAdd.of(factor, x[xOffset + i], y[yOffset + i]);
        }
    }

    /** Sets out = Σ weights[k] terms[k]. Terms past the last weight, or with weight 0, are not read. */
    public static void combine(double[] weights, double[][] terms, double[] out) {
        Parallel.forRanges(
                out.length,
                STRIP,
                4.0 * weights.length * out.length,
                (from, to) -> combine(weights, terms, out, from, to));
    }

    /** Does the same on a range of indices, on the calling thread. */
    public static void combine(double[] weights, double[][] terms, double[] out, int from, int to) {
        Arrays.fill(out, from, to, 0);
        for (int k = 0; k < weights.length; k++) {
            if (k + 2 < weights.length && weights[k] != 0 && weights[k + 1] != 0 && weights[k + 2] != 0) {
                addThree(weights, terms, k, out, from, to);
                k += 2;
            } else if (weights[k] != 0) {
                addScaled(weights[k], terms[k], out, from, to);
            }
        }
    }

    private static void addThree(double[] weights, double[][] terms, int first, double[] out, int from, int to) {
        double a = weights[first], b = weights[first + 1], c = weights[first + 2];
        double[] x = terms[first], y = terms[first + 1], z = terms[first + 2];
        for (int i = from; i < to; i++) {
            out[i] = MultiplyAdd.of(c, z[i], MultiplyAdd.of(b, y[i], MultiplyAdd.of(a, x[i], out[i])));
        }
    }

    /** Returns the sum of these vectors in a new array. */
    public static double[] sum(double[][] terms) {
        return combination(DoubleStream.generate(() -> 1).limit(terms.length).toArray(), terms);
    }

    /** Returns Σ weights[k] terms[k] in a new array. */
    public static double[] combination(double[] weights, double[][] terms) {
        double[] out = new double[terms[0].length];
        combine(weights, terms, out);
        return out;
    }
}
