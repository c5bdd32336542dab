package meanfield.core.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.Parallel;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * Square blocks of one size along a diagonal. No method changes it.
 *
 * <p>A block may be a small <em>core</em> followed by a multiple of the identity, its <em>tail</em>. Then only the cores
 * are stored and worked on; see {@link #withTail}.
 */
public final class BlockDiagonal implements LinearOperator {
    private static final int BLOCKS_PER_TASK = 32;

    private final int count;
    private final int coreSize;
    private final int tail;

    /** The cores. */
    private final double[] data;

    private volatile double @Nullable [] whole;

    private BlockDiagonal(int count, int coreSize, int tail, double[] data) {
        this.count = count;
        this.coreSize = coreSize;
        this.tail = tail;
        this.data = data;
    }

    /** Takes over an array of blocks, each row by row, without copying it. */
    public static BlockDiagonal wrap(int count, int blockSize, double[] data) {
        Checks.requireSize("the array of blocks", data.length, (long) count * blockSize * blockSize);
        return new BlockDiagonal(count, blockSize, 0, data);
    }

    public static BlockDiagonal diagonal(double... entries) {
        return new BlockDiagonal(entries.length, 1, 0, entries.clone());
    }

    /** Returns the blocks on the diagonal of a square matrix. */
    public static BlockDiagonal of(Matrix matrix, int blockSize) {
        int size = matrix.rows();
        Matrix stacked = Matrix.from(size, blockSize, (i, j) -> matrix.get(i, i - i % blockSize + j));
        return wrap(size / blockSize, blockSize, stacked.data());
    }

    /**
     * Returns the blocks that are these cores with the last diagonal entry of each repeated so many times more. If it is
     * repeated at all, the rest of its row and column must be 0.
     */
    public BlockDiagonal withTail(int length) {
        return new BlockDiagonal(count, coreSize, length, data);
    }

    /** Returns the blocks without their tails. */
    public BlockDiagonal cores() {
        return withTail(0);
    }

    public int count() {
        return count;
    }

    public int blockSize() {
        return coreSize + tail;
    }

    /** Returns the entries themselves, block by block, with any tails written out. They must not be changed. */
    public double[] data() {
        double[] entries = tail == 0 ? data : whole;
        if (entries == null) {
            entries = Memory.doubles((double) rows() * blockSize(), "the blocks of D");
            int area = blockSize() * blockSize();
            for (int index = 0; index < count; index++) {
                System.arraycopy(block(index).data(), 0, entries, index * area, area);
            }
            whole = entries;
        }
        return entries;
    }

    public Matrix block(int index) {
        Matrix core = core(index);
        return tail == 0
                ? core
                : Matrix.from(
                        blockSize(),
                        blockSize(),
                        (i, j) -> Math.max(i, j) < coreSize ? core.get(i, j) : i == j ? last(index) : 0);
    }

    /** Returns the blocks from {@code from} up to but not including {@code to}. */
    public BlockDiagonal slice(int from, int to) {
        int area = coreSize * coreSize;
        return to - from == count
                ? this
                : new BlockDiagonal(to - from, coreSize, tail, Arrays.copyOfRange(data, from * area, to * area));
    }

    @Override
    public int rows() {
        return count * blockSize();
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
            if (blockSize() == 1) {
                for (int i = 0, at = v * stride + offset; i < count; i++) {
                    images[at + i] += data[i] * vectors[at + i];
                }
                continue;
            }
            for (int block = 0, at = v * stride + offset; block < count; block++, at += blockSize()) {
                if (coreSize == 2) {
                    // The usual core along an exact limit, for which loops would cost more than the arithmetic.
                    int above = 4 * block + (transposed ? 2 : 1);
                    int below = 4 * block + (transposed ? 1 : 2);
                    images[at] += data[4 * block] * vectors[at] + data[above] * vectors[at + 1];
                    images[at + 1] += data[below] * vectors[at] + data[4 * block + 3] * vectors[at + 1];
                }
                for (int i = 0, row = block * coreSize * coreSize;
                        coreSize != 2 && i < coreSize;
                        i++, row += coreSize) {
                    if (transposed) {
                        Vectors.addScaled(vectors[at + i], data, row, images, at, coreSize);
                    } else {
                        images[at + i] += Vectors.dot(data, row, vectors, at, coreSize);
                    }
                }
                Vectors.addScaled(last(block), vectors, images, at + coreSize, at + blockSize());
            }
        }
    }

    @Override
    public BlockDiagonal transpose() {
        double[] transposed = new double[data.length];
        for (int start = 0; start < data.length; start += coreSize * coreSize) {
            for (int i = 0; i < coreSize; i++) {
                for (int j = 0; j < coreSize; j++) {
                    transposed[start + i * coreSize + j] = data[start + j * coreSize + i];
                }
            }
        }
        return withCores(transposed);
    }

    @Override
    public Matrix toMatrix() {
        int size = blockSize();
        double[] entries = data();
        return Matrix.from(rows(), rows(), (i, j) -> i / size == j / size ? entries[i * size + j % size] : 0);
    }

    /** Returns AᵀA. */
    public BlockDiagonal gram() {
        double[] gram = new double[data.length];
        cores().transpose().multiply(data, coreSize, gram);
        return withCores(gram);
    }

    /** Sets the product to this operator times a matrix with so many columns, both stored row by row. */
    public void multiply(double[] matrix, int columns, double[] product) {
        Parallel.forRanges(count, BLOCKS_PER_TASK, (double) rows() * coreSize * columns, (from, to) -> {
            for (int block = from; block < to; block++) {
                int start = block * blockSize() * columns;
                Panel own = Panel.of(data, block * coreSize * coreSize, coreSize);
                Panel right = Panel.of(matrix, start, columns);
                Kernels.get()
                        .multiply(coreSize, columns, coreSize, own, right, Panel.of(product, start, columns), false);
                for (int at = start + coreSize * columns; at < start + blockSize() * columns; at++) {
                    product[at] = last(block) * matrix[at];
                }
            }
        });
    }

    @Override
    public List<Singular> topSingular(int wanted) {
        SubspaceSearch.requireCount(wanted, rows());
        double unit = Matrix.wrap(1, data.length, data).unit();
        BlockDiagonal scaled =
                withCores(Matrix.wrap(1, data.length, data).times(1 / unit).data());
        List<Singular> top = new ArrayList<>();
        for (double[] right : scaled.gram().topEigenvectors(wanted, blockSize())) {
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

    /** Returns λ of each block. */
    public double[] topEigenvalueOfEach() {
        double[] tops = new double[count];
        Parallel.forRanges(count, BLOCKS_PER_TASK, 20.0 * data.length * coreSize, (from, to) -> {
            for (int index = from; index < to; index++) {
                tops[index] = Spectrum.valuesOf(core(index))[0];
            }
        });
        return tops;
    }

    /** Returns the symmetric part, with a number for each block subtracted from its diagonal. */
    public BlockDiagonal symmetricPartLess(double[] shifts) {
        double[] cores = transpose().data;
        for (int k = 0; k < cores.length; k++) {
            cores[k] = 0.5 * (cores[k] + data[k]);
        }
        for (int row = 0; row < count * coreSize; row++) {
            cores[row * coreSize + row % coreSize] -= shifts[row / coreSize];
        }
        return withCores(cores);
    }

    /** Returns the map (shift − S)⁻¹ for the symmetric part S. The shift must be above every eigenvalue of S. */
    public UnaryOperator<double[]> resolvent(double shift) {
        return new BlockResolvent(this, shift)::apply;
    }

    /** Returns eigenvectors of the symmetric part for its largest eigenvalues, with at most so many from one block. */
    public List<double[]> topEigenvectors(int wanted, int perBlock) {
        List<double[]> vectors = new ArrayList<>();
        for (Place place : topEigenvalues(wanted, perBlock)) {
            double[] vector = new double[rows()];
            double[] local = Spectrum.of(leadingPart(place.block, Math.min(wanted, perBlock)))
                    .vector(place.rank);
            System.arraycopy(local, 0, vector, place.block * blockSize(), local.length);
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
        double trace = IntStream.range(0, count * coreSize)
                .mapToDouble(i -> data[i * coreSize + i % coreSize] * (i % coreSize == coreSize - 1 ? 1 + tail : 1))
                .sum();
        // The shift's margin should match the coupling between blocks, which falls as they grow in number.
        double share = Math.max(0.002, Math.min(0.15, 8.0 / count));
        double margin = share * (top - trace / rows()) + 1e-9 * Math.abs(top);
        return margin > 1e-100 ? resolvent(top + margin) : vector -> vector;
    }

    private BlockDiagonal withCores(double[] cores) {
        return new BlockDiagonal(count, coreSize, tail, cores);
    }

    private Matrix core(int index) {
        int area = coreSize * coreSize;
        Objects.checkIndex(index, count);
        return Matrix.wrap(coreSize, coreSize, Arrays.copyOfRange(data, index * area, (index + 1) * area));
    }

    private double last(int index) {
        return data[(index + 1) * coreSize * coreSize - 1];
    }

    /** Returns a block with as much of its tail as so many of its top eigenvalues can need. */
    private Matrix leadingPart(int index, int eigenvalues) {
        return withTail(Math.min(tail, eigenvalues - 1)).block(index);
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
        for (int index : Decompositions.descending(ceilings)) {
            if (best.size() == wanted && ceilings[index] <= best.get(wanted - 1).value) {
                break;
            }
            double[] values = Spectrum.valuesOf(leadingPart(index, Math.min(perBlock, wanted)));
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
        int start = index * coreSize * coreSize;
        double mean = 0;
        for (int i = 0; i < coreSize; i++) {
            mean += data[start + i * coreSize + i] / coreSize;
        }
        double squares = 0;
        for (int i = 0; i < coreSize; i++) {
            for (int j = 0; j < i; j++) {
                double twice = data[start + i * coreSize + j] + data[start + j * coreSize + i];
                squares += 0.5 * twice * twice;
            }
            double deviation = data[start + i * coreSize + i] - mean;
            squares += deviation * deviation;
        }
        return mean + Math.sqrt(squares * (coreSize - 1) / coreSize);
    }

    private record Place(int block, int rank, double value) {}
}
