package meanfield.core.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.Parallel;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Vectors;

/** Square blocks of one size along a diagonal. No method changes it. */
public final class BlockDiagonal implements LinearOperator {
    private static final int BLOCKS_PER_TASK = 32;

    /** How far above the top the shift of {@link #emphasisOnTop} is, as a share of the top's lead over the mean. */
    private static final double MARGIN = 0.15;

    private final int count;
    private final int blockSize;
    private final double[] data;

    private BlockDiagonal(int count, int blockSize, double[] data) {
        this.count = count;
        this.blockSize = blockSize;
        this.data = data;
    }

    /** Takes over an array of blocks, each row by row, without copying it. */
    public static BlockDiagonal wrap(int count, int blockSize, double[] data) {
        Checks.requireSize("the array of blocks", data.length, (long) count * blockSize * blockSize);
        return new BlockDiagonal(count, blockSize, data);
    }

    public static BlockDiagonal diagonal(double... entries) {
        return new BlockDiagonal(entries.length, 1, entries.clone());
    }

    /** Returns the blocks on the diagonal of a square matrix. */
    public static BlockDiagonal of(Matrix matrix, int blockSize) {
        int size = matrix.rows();
        Matrix stacked = Matrix.from(size, blockSize, (i, j) -> matrix.get(i, i - i % blockSize + j));
        return wrap(size / blockSize, blockSize, stacked.data());
    }

    public int count() {
        return count;
    }

    public int blockSize() {
        return blockSize;
    }

    /** Returns the entries themselves, block by block. They must not be changed. */
    public double[] data() {
        return data;
    }

    public Matrix block(int index) {
        int area = blockSize * blockSize;
        Objects.checkIndex(index, count);
        return Matrix.wrap(blockSize, blockSize, Arrays.copyOfRange(data, index * area, (index + 1) * area));
    }

    /** Returns the blocks from {@code from} up to but not including {@code to}. */
    public BlockDiagonal slice(int from, int to) {
        int area = blockSize * blockSize;
        return to - from == count ? this : wrap(to - from, blockSize, Arrays.copyOfRange(data, from * area, to * area));
    }

    @Override
    public int rows() {
        return count * blockSize;
    }

    @Override
    public int columns() {
        return rows();
    }

    @Override
    public void apply(double[] vectors, double[] images, int vectorCount) {
        Arrays.fill(images, 0, vectorCount * rows(), 0);
        addProducts(vectors, images, vectorCount, 0, rows(), false);
    }

    /**
     * Adds this operator or its transpose times a part of each vector to the same part of its image. The parts start at
     * {@code offset}, and the vectors are {@code stride} apart.
     */
    public void addProducts(
            double[] vectors, double[] images, int vectorCount, int offset, int stride, boolean transposed) {
        for (int v = 0; v < vectorCount; v++) {
            if (blockSize == 1) {
                for (int i = 0, at = v * stride + offset; i < count; i++) {
                    images[at + i] += data[i] * vectors[at + i];
                }
                continue;
            }
            for (int block = 0, at = v * stride + offset; block < count; block++, at += blockSize) {
                for (int i = 0, row = block * blockSize * blockSize; i < blockSize; i++, row += blockSize) {
                    if (transposed) {
                        Vectors.addScaled(vectors[at + i], data, row, images, at, blockSize);
                    } else {
                        images[at + i] += Vectors.dot(data, row, vectors, at, blockSize);
                    }
                }
            }
        }
    }

    @Override
    public BlockDiagonal transpose() {
        double[] transposed = new double[data.length];
        for (int start = 0; start < data.length; start += blockSize * blockSize) {
            for (int i = 0; i < blockSize; i++) {
                for (int j = 0; j < blockSize; j++) {
                    transposed[start + i * blockSize + j] = data[start + j * blockSize + i];
                }
            }
        }
        return wrap(count, blockSize, transposed);
    }

    @Override
    public Matrix toMatrix() {
        return Matrix.from(
                rows(), rows(), (i, j) -> i / blockSize == j / blockSize ? data[i * blockSize + j % blockSize] : 0);
    }

    /** Returns AᵀA. */
    public BlockDiagonal gram() {
        double[] gram = new double[data.length];
        transpose().multiply(data, blockSize, gram);
        return wrap(count, blockSize, gram);
    }

    /** Sets the product to this operator times a matrix with so many columns, both stored row by row. */
    public void multiply(double[] matrix, int columns, double[] product) {
        Parallel.forRanges(count, BLOCKS_PER_TASK, (double) data.length * columns, (from, to) -> {
            for (int block = from; block < to; block++) {
                Panel own = Panel.of(data, block * blockSize * blockSize, blockSize);
                Panel right = Panel.of(matrix, block * blockSize * columns, columns);
                Panel out = Panel.of(product, block * blockSize * columns, columns);
                Kernels.get().multiply(blockSize, columns, blockSize, own, right, out, false);
            }
        });
    }

    @Override
    public List<Singular> topSingular(int wanted) {
        SubspaceSearch.requireCount(wanted, rows());
        double unit = Matrix.wrap(1, data.length, data).unit();
        BlockDiagonal scaled = wrap(
                count,
                blockSize,
                Matrix.wrap(1, data.length, data).times(1 / unit).data());
        List<Singular> top = new ArrayList<>();
        for (double[] right : scaled.gram().topEigenvectors(wanted, blockSize)) {
            double[] left = scaled.apply(right);
            double value = Vectors.normalise(left);
            top.add(new Singular(StrictMath.log(value * unit), left, right));
        }
        return top;
    }

    /** Returns λ(A), the largest eigenvalue of the symmetric part. */
    public double topEigenvalue() {
        return topEigenvalues(1, 1).get(0).value;
    }

    /** Returns eigenvectors of the symmetric part for its largest eigenvalues, with at most so many from one block. */
    public List<double[]> topEigenvectors(int wanted, int perBlock) {
        List<double[]> vectors = new ArrayList<>();
        for (Place place : topEigenvalues(wanted, perBlock)) {
            double[] vector = new double[rows()];
            double[] local = Spectrum.of(block(place.block)).vector(place.rank);
            System.arraycopy(local, 0, vector, place.block * blockSize, blockSize);
            vectors.add(vector);
        }
        return vectors;
    }

    /**
     * Returns the map (s − S)⁻¹ for the symmetric part S and a shift s a little above its top eigenvalue. It is positive
     * definite and largest along the top eigenvectors, which makes it the correction for a search in an operator near S.
     */
    public UnaryOperator<double[]> emphasisOnTop() {
        double top = topEigenvalue();
        double mean = IntStream.range(0, rows())
                        .mapToDouble(i -> data[i * blockSize + i % blockSize])
                        .sum()
                / rows();
        double margin = MARGIN * (top - mean) + 1e-9 * Math.abs(top);
        return margin > 1e-100 ? new BlockResolvent(this, top + margin)::apply : vector -> vector;
    }

    /** Decomposes the blocks in the order of a cheap bound, and stops when no other can be among the largest. */
    private List<Place> topEigenvalues(int wanted, int perBlock) {
        double[] ceilings = new double[count];
        Parallel.forRanges(count, BLOCKS_PER_TASK, 8.0 * data.length, (from, to) -> {
            for (int index = from; index < to; index++) {
                ceilings[index] = eigenvalueCeiling(index);
            }
        });
        List<Place> best = new ArrayList<>();
        for (int index : Spectrum.descending(ceilings)) {
            if (best.size() == wanted && ceilings[index] <= best.get(wanted - 1).value) {
                break;
            }
            double[] values = Spectrum.valuesOf(block(index));
            for (int rank = 0; rank < Math.min(perBlock, wanted); rank++) {
                best.add(new Place(index, rank, values[rank]));
            }
            best.sort(Comparator.comparingDouble(place -> -place.value));
            best.subList(Math.min(wanted, best.size()), best.size()).clear();
        }
        return best;
    }

    /** No one of n numbers is more than √(n − 1) standard deviations above their mean, and two traces give those. */
    private double eigenvalueCeiling(int index) {
        int start = index * blockSize * blockSize;
        double mean = 0;
        for (int i = 0; i < blockSize; i++) {
            mean += data[start + i * blockSize + i] / blockSize;
        }
        double squares = 0;
        for (int i = 0; i < blockSize; i++) {
            for (int j = 0; j < i; j++) {
                double twice = data[start + i * blockSize + j] + data[start + j * blockSize + i];
                squares += 0.5 * twice * twice;
            }
            double deviation = data[start + i * blockSize + i] - mean;
            squares += deviation * deviation;
        }
        return mean + Math.sqrt(squares * (blockSize - 1) / blockSize);
    }

    private record Place(int block, int rank, double value) {}
}
