package meanfield.particles.assumptions;

import java.util.HashMap;
import java.util.Map;
import meanfield.core.Memory;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;

/** The columns of an operator that belong to one neuron. They take a product each, so those asked for are kept. */
final class BlockColumns {
    private final LinearOperator operator;
    private final int blockSize;
    private final Map<Integer, Matrix> kept = new HashMap<>();

    BlockColumns(LinearOperator operator, int blockSize) {
        requireRoom(operator.rows(), blockSize);
        this.operator = operator;
        this.blockSize = blockSize;
    }

    static void requireRoom(double unknowns, int blockSize) {
        Memory.require(10.0 * Double.BYTES * unknowns * blockSize, "the incoherence of so many unknowns");
    }

    LinearOperator operator() {
        return operator;
    }

    Matrix of(int neuron) {
        if ((double) Double.BYTES * kept.size() * operator.rows() * blockSize > Memory.limit() / 10) {
            kept.clear();
        }
        return kept.computeIfAbsent(neuron, this::compute);
    }

    private Matrix compute(int neuron) {
        double[][] units = new double[blockSize][operator.columns()];
        for (int k = 0; k < blockSize; k++) {
            units[k][neuron * blockSize + k] = 1;
        }
        return Matrix.of(operator.applyToEach(units)).transpose();
    }
}
