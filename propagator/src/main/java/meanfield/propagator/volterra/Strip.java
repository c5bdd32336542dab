package meanfield.propagator.volterra;

import java.util.Arrays;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.SmallNorms;

/**
 * A tall matrix Y that block-diagonal matrices multiply in place, one after another. Blocks of rows that are 0 stay 0,
 * so only the others are kept: where one coordinate grows at a time, a product costs the same in any dimension.
 */
final class Strip {
    private static final int LEAST_VECTORISED = 6;

    private final int blockSize;
    private final int columns;

    /** The rows that are kept, in whole blocks. */
    private final int[] rows;

    private final SmallNorms norms = new SmallNorms();
    private double[] data;
    private double[] spare;
    private double[] gathered = new double[0];
    private double[] product = new double[0];

    Strip(Matrix matrix, int blockSize) {
        this.blockSize = blockSize;
        columns = matrix.columns();
        int area = blockSize * columns;
        double[] entries = matrix.data();
        int[] kept = new int[matrix.rows()];
        int count = 0;
        for (int entry = 0; entry < entries.length; entry++) {
            if (entries[entry] != 0) {
                int block = entry / area;
                for (int i = 0; i < blockSize; i++) {
                    kept[count++] = block * blockSize + i;
                }
                entry = (block + 1) * area - 1;
            }
        }
        rows = Arrays.copyOf(kept, count);
        data = count == matrix.rows() ? entries.clone() : gather(matrix, new double[count * columns]);
        spare = new double[data.length];
    }

    /** Returns the blocks of the identity, one below another. */
    static Strip identity(int size, int blockSize) {
        return new Strip(Matrix.from(size, blockSize, (i, j) -> i % blockSize == j ? 1 : 0), blockSize);
    }

    /** Returns the blocks of a matrix, one below another. */
    static Matrix stacked(BlockDiagonal blocks) {
        return Matrix.wrap(blocks.rows(), blocks.blockSize(), blocks.data());
    }

    static Matrix product(BlockDiagonal blocks, Matrix matrix) {
        return new Strip(matrix, blocks.blockSize()).times(blocks, false).toMatrix(matrix.rows());
    }

    /** Returns Y, which has so many rows in all. */
    Matrix toMatrix(int height) {
        double[] whole = new double[height * columns];
        for (int k = 0; k < rows.length; k++) {
            System.arraycopy(data, k * columns, whole, rows[k] * columns, columns);
        }
        return Matrix.wrap(height, columns, whole);
    }

    int keptRows() {
        return rows.length;
    }

    /** Replaces Y by A Y or by Aᵀ Y. */
    Strip times(BlockDiagonal blocks, boolean transposed) {
        double[] entries = blocks.data();
        int rowStride = transposed ? 1 : blockSize;
        int columnStride = transposed ? blockSize : 1;
        if (blockSize * columns == 1) {
            for (int k = 0; k < rows.length; k++) {
                data[k] *= entries[rows[k]];
            }
            return this;
        }
        if (blockSize == 1) {
            for (int k = 0; k < rows.length; k++) {
                Vectors.scale(entries[rows[k]], data, k * columns, columns);
            }
            return this;
        }
        for (int first = 0; first < rows.length; first += blockSize) {
            int block = rows[first] * blockSize;
            if (columns >= LEAST_VECTORISED) {
                Panel own = Panel.of(entries, block, blockSize);
                Panel right = Panel.of(data, first * columns, columns);
                Panel out = Panel.of(spare, first * columns, columns);
                Kernels.get()
                        .multiply(blockSize, columns, blockSize, transposed ? own.transpose() : own, right, out, false);
                continue;
            }
            for (int i = 0; i < blockSize; i++) {
                for (int j = 0; j < columns; j++) {
                    double sum = 0;
                    for (int k = 0; k < blockSize; k++) {
                        sum += entries[block + i * rowStride + k * columnStride] * data[(first + k) * columns + j];
                    }
                    spare[(first + i) * columns + j] = sum;
                }
            }
        }
        double[] latest = spare;
        spare = data;
        data = latest;
        return this;
    }

    /** Returns ‖Y‖. */
    double norm() {
        return norms.of(data, 0, rows.length, columns);
    }

    /** Returns ‖Yᵀ R‖. */
    double normAgainst(Matrix right) {
        return norms.of(transposeTimes(right), 0, right.columns(), columns);
    }

    /** Returns the entries of Rᵀ Y, which are valid until the next call. */
    double[] transposeTimes(Matrix right) {
        int width = right.columns();
        product = product.length < width * columns ? new double[width * columns] : product;
        boolean whole = rows.length == right.rows();
        gathered = !whole && gathered.length < rows.length * width ? new double[rows.length * width] : gathered;
        SmallNorms.transposeTimes(
                whole ? right.data() : gather(right, gathered), data, rows.length, width, columns, product);
        return product;
    }

    /** Returns the norm of the block-diagonal matrix whose blocks stand here one below another. */
    double blockNorm() {
        if (blockSize * columns == 1) {
            double largest = Vectors.largest(data);
            return Double.isNaN(largest) ? Double.POSITIVE_INFINITY : largest;
        }
        double largest = 0;
        for (int first = 0; first < rows.length; first += blockSize) {
            // The Frobenius norm is a cheap bound, unless its squares underflow.
            if (largest < 1e-140 || !(Vectors.norm(data, first * columns, blockSize * columns) <= largest)) {
                largest = Math.max(largest, norms.of(data, first * columns, blockSize, columns));
            }
        }
        return largest;
    }

    /** Returns a view, valid until the next product, of a strip that began as {@link #identity}. */
    BlockDiagonal asBlocks() {
        return BlockDiagonal.wrap(rows.length / blockSize, blockSize, data);
    }

    /** Adds weight · Y Yᵀ / norm to a square matrix of this size. */
    void addGram(double weight, double norm, double[] gram, int size) {
        Matrix scaled = Matrix.wrap(rows.length, columns, data).times(1 / Math.sqrt(norm));
        double[] products = scaled.times(scaled.transpose()).data();
        for (int a = 0; a < rows.length; a++) {
            for (int b = 0; b < rows.length; b++) {
                gram[rows[a] * size + rows[b]] += weight * products[a * rows.length + b];
            }
        }
    }

    /** Adds the row sums of weight · |Y| |Y|ᵀ / norm, which are at least those of the absolute Gram matrix. */
    void addGramRowSums(double weight, double norm, double[] sums) {
        for (int j = 0; j < columns; j++) {
            double column = 0;
            for (int a = 0; a < rows.length; a++) {
                column += Math.abs(data[a * columns + j]);
            }
            for (int a = 0; a < rows.length; a++) {
                sums[rows[a]] += weight * (column / norm) * Math.abs(data[a * columns + j]);
            }
        }
    }

    private double[] gather(Matrix matrix, double[] into) {
        int width = matrix.columns();
        for (int k = 0; k < rows.length; k++) {
            for (int j = 0; j < width; j++) {
                into[k * width + j] = matrix.data()[rows[k] * width + j];
            }
        }
        return into;
    }
}
