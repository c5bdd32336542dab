package meanfield.flow.network;

import static meanfield.core.kernel.FloatKernels.ROW_MULTIPLE;

import java.util.List;
import meanfield.core.kernel.FloatKernels;
import meanfield.core.kernel.FloatPanel;
import meanfield.core.kernel.Panel;

/** Rows on their way through the layers and back. Level 0 is the input (x, t), and level k + 1 follows layer k. */
final class Batch {
    private static final FloatKernels KERNELS = FloatKernels.get();

    private final List<Layer> layers;
    private final int[] strides;
    private final float[][] values;
    private final float[][] slopes;

    Batch(List<Layer> layers, int rows, boolean withSlopes) {
        this.layers = layers;
        int levels = layers.size() + 1;
        strides = new int[levels];
        values = new float[levels][];
        slopes = new float[levels][];
        for (int level = 0; level < levels; level++) {
            strides[level] = Layer.stride(level == 0 ? layers.get(0).inputs : layers.get(level - 1).outputs);
            values[level] = new float[Panel.padded(rows, ROW_MULTIPLE) * strides[level]];
            slopes[level] = new float[withSlopes ? values[level].length : 0];
        }
    }

    void setInput(int row, int column, double value) {
        values[0][row * strides[0] + column] = (float) value;
    }

    float output(int row, int column) {
        return values[layers.size()][row * strides[layers.size()] + column];
    }

    void setOutputSlope(int row, int column, double slope) {
        slopes[layers.size()][row * strides[layers.size()] + column] = (float) slope;
    }

    float inputSlope(int row, int column) {
        return slopes[0][row * strides[0] + column];
    }

    void forward(int rows) {
        int padded = Panel.padded(rows, ROW_MULTIPLE);
        for (int level = 0; level < layers.size(); level++) {
            Layer layer = layers.get(level);
            for (int row = 0; row < padded; row++) {
                values[level][row * strides[level] + layer.inputs] = 1;
            }
            KERNELS.multiply(
                    padded,
                    Layer.paddedColumns(layer.outputs),
                    layer.inputs + 1,
                    panel(values[level], level),
                    panel(layer.weights, level + 1),
                    panel(values[level + 1], level + 1));
            if (level + 1 < layers.size()) {
                KERNELS.gate(values[level + 1], values[level + 1], 0, padded * strides[level + 1]);
            }
        }
    }

    /** Carries the slopes back through one layer. */
    void backward(int level, int rows) {
        int padded = Panel.padded(rows, ROW_MULTIPLE);
        Layer layer = layers.get(level);
        KERNELS.multiply(
                padded,
                Layer.paddedColumns(layer.inputs),
                layer.outputs,
                panel(slopes[level + 1], level + 1),
                panel(layer.transposed, level),
                panel(slopes[level], level));
        if (level > 0) {
            KERNELS.gate(values[level], slopes[level], 0, padded * strides[level]);
        }
    }

    /** Writes one layer's gradient, summed over the rows, once the slopes have come back as far as its output. */
    void gradient(int level, int rows, float[] gradient) {
        Layer layer = layers.get(level);
        KERNELS.multiply(
                layer.paddedRows(),
                Layer.paddedColumns(layer.outputs),
                rows,
                panel(values[level], level).transpose(),
                panel(slopes[level + 1], level + 1),
                panel(gradient, level + 1));
    }

    private FloatPanel panel(float[] array, int level) {
        return FloatPanel.of(array, 0, strides[level]);
    }
}
