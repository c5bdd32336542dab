package meanfield.core.kernel;

/** The float32 primitives of a ReLU network, with a Vector API implementation and a plain twin of the same bits. */
public interface FloatKernels {
    /** A product is fastest when its rows are a multiple of this. */
    int ROW_MULTIPLE = 4;

    /** A product is fastest when its columns are a multiple of this, which is a cache line. */
    int COLUMN_MULTIPLE = 16;

    /** Returns the vector kernels if the JVM has {@code --add-modules jdk.incubator.vector}, else the plain ones. */
    static FloatKernels get() {
        return KernelChoice.BEST_FLOAT;
    }

    /** Sets C to AB. A is rows × depth and may be a transposed view; B and C have contiguous rows. */
    void multiply(int rows, int columns, int depth, FloatPanel a, FloatPanel b, FloatPanel c);

    /** Sets each of a range of values to 0 where its gate is at most 0. With itself as the gate, that is ReLU. */
    void gate(float[] gates, float[] values, int from, int to);
}
