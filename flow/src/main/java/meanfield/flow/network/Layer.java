package meanfield.flow.network;

import static meanfield.core.kernel.FloatKernels.COLUMN_MULTIPLE;
import static meanfield.core.kernel.FloatKernels.ROW_MULTIPLE;

import meanfield.core.kernel.Panel;

/**
 * An affine map, as a matrix with one row for each input and a last row of biases, which a constant input of 1 meets.
 * Rows and columns are padded with zeros to the sizes that the kernels like.
 */
final class Layer {
    final int inputs;
    final int outputs;
    final float[] weights;

    /** The weights without the biases, one row for each output, for the backward pass. */
    final float[] transposed;

    Layer(int inputs, int outputs) {
        this.inputs = inputs;
        this.outputs = outputs;
        weights = new float[paddedRows() * stride(outputs)];
        transposed = new float[outputs * stride(inputs)];
    }

    static int paddedColumns(int width) {
        return Panel.padded(width, COLUMN_MULTIPLE);
    }

    /** Leaves room for the constant 1, in an odd number of cache lines so that a column spreads over the cache. */
    static int stride(int width) {
        return paddedColumns(width + 1) | COLUMN_MULTIPLE;
    }

    int paddedRows() {
        return Panel.padded(inputs + 1, ROW_MULTIPLE);
    }

    /** Returns where a weight is kept; the input numbered {@link #inputs} is the bias. */
    int index(int input, int output) {
        return input * stride(outputs) + output;
    }

    /** Brings {@link #transposed} up to date with a range of rows. */
    void transposeRows(int from, int to) {
        int end = Math.min(to, inputs);
        int weightStride = stride(outputs);
        for (int output = 0; output < outputs; output++) {
            int start = output * stride(inputs);
            for (int input = from; input < end; input++) {
                transposed[start + input] = weights[input * weightStride + output];
            }
        }
    }

    /** Returns an array of this layer's layout without its padding: the weights by input, then the biases. */
    float[][] unpadded(float[] padded) {
        float[][] rows = new float[inputs + 1][outputs];
        for (int input = 0; input <= inputs; input++) {
            System.arraycopy(padded, index(input, 0), rows[input], 0, outputs);
        }
        return rows;
    }
}
