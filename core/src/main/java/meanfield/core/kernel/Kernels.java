package meanfield.core.kernel;

import org.jspecify.annotations.Nullable;

/**
 * Array primitives, with a Vector API implementation and a plain twin. Both round in the same order, so results do not
 * depend on which one runs, nor on the width of the processor's vectors. The Vector API's own exp and tanh are left
 * alone because their last bit changes when a method gets compiled.
 */
public interface Kernels {
    /** Four vectors of the widest kind. */
    int PARTIAL_SUMS = 32;

    /** Returns the vector kernels if the JVM has {@code --add-modules jdk.incubator.vector} and the processor has a fused multiply-add, else the plain ones. */
    static Kernels get() {
        return KernelChoice.BEST;
    }

    /** Says which implementation this is, for a summary. */
    String description();

    /** Returns how many doubles one vector holds. A product is fastest when its columns are a multiple of it. */
    int lanes();

    /**
     * Sets C to AB, or adds AB to it. A is rows × depth and may be a transposed view; B is depth × columns, and it and
     * C have contiguous rows.
     */
    void multiply(int rows, int columns, int depth, Panel a, Panel b, Panel c, boolean add);

    /** Returns B for many products of exactly this depth and so many columns. Its entries must not change any more. */
    default Panel prepared(int depth, int columns, Panel b) {
        return b;
    }

    /** Sets {@code out[i]} to the polynomial at {@code x[i]}. The arrays may be the same. */
    void polynomial(Polynomial polynomial, double[] x, double[] out, int length);

    /**
     * Sets out(i, j) = Σ_k left(k, i) right(k, j) x(i, j)^k over k &lt; terms. The arrays hold rows × columns entries
     * with no gaps, and may be the same.
     */
    void pairPolynomial(int rows, int columns, int terms, Panel left, Panel right, double[] x, double[] out);

    /**
     * Sets {@code out} to the entrywise product of x and y, or adds the product to it, one row after another. Rows are
     * contiguous. A panel whose rows are 0 apart repeats one row or, as the output, adds up all the rows.
     */
    void multiplyRows(int rows, int columns, Panel x, Panel y, Panel out, boolean add);

    /** Returns the sums of x[i] · y[i] by i modulo {@link #PARTIAL_SUMS}, of which the length must be a multiple. */
    double[] partialDots(double[] x, int xAt, double[] y, int yAt, int length);

    /** Replaces each x by e^x, to two units in the last place, with x clamped to [−708, 709]. */
    void exp(double[] x, int length);

    /** Sets out = tanh(rate · x), to a relative error of a few times 1e-15. The arrays may be the same. */
    default void tanh(double rate, double[] x, double[] out, int length) {
        tanh(rate, x, out, null, length);
    }

    /** Does the same, and then sets the slopes, if there are any, to 1 − out². They may overwrite it. */
    void tanh(double rate, double[] x, double[] out, double @Nullable [] slopes, int length);

    /**
     * Sets out = offset + factor · arcsin x, with an error of a few times 1e-15 in the angle. An x within 1e-14 of ±1,
     * or beyond, counts as ±1. The arrays must differ.
     */
    void arcsin(double factor, double offset, double[] x, double[] out, int length);

    /** Gives each magnitude the sign of its counterpart. */
    void copySign(double[] magnitude, double[] sign, int length);
}
