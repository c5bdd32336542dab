package meanfield.particles.exact;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Vectors;

/**
 * The layout of a polynomial's coefficients as a matrix, with one set of {@link Powers} for the rows and another for the
 * columns. Only the blocks of the wanted degrees are stored, and a sum over a block is a matrix product.
 */
final class Terms {
    private static final Kernels KERNELS = Kernels.get();

    /** Blocks are whole vectors wide on any processor. */
    static final int COLUMN_STEP = 8;

    /** A block of fewer entries is summed faster one entry at a time. */
    private static final int LEAST_PRODUCT = 16;

    private final List<Block> blocks = new ArrayList<>();
    private final List<List<Block>> byRow = new ArrayList<>();
    private int size;

    Terms(Powers left, Powers right, IntPredicate wanted) {
        int[] degrees = IntStream.range(0, right.count()).map(right::degree).toArray();
        while (byRow.size() < left.count()) {
            int row = byRow.size();
            int degree = left.degree(row);
            int height = (int) IntStream.range(row, left.count())
                    .takeWhile(below -> left.degree(below) == degree)
                    .count();
            List<Block> band = new ArrayList<>();
            for (int first = 0, end = 0; first < degrees.length; first = ++end) {
                while (end < degrees.length && wanted.test(degree + degrees[end])) {
                    end++;
                }
                if (end > first) {
                    Block block = new Block(row, height, first, end - first, size);
                    band.add(block);
                    size += height * block.stride();
                }
            }
            blocks.addAll(band);
            IntStream.range(0, height).forEach(k -> byRow.add(band));
        }
    }

    /** Returns the length of an array of coefficients, in which some entries are padding. */
    int size() {
        return size;
    }

    /** Returns the place of a wanted term. */
    int index(int row, int column) {
        return byRow.get(row).stream()
                .filter(block -> column < block.column + block.width)
                .findFirst()
                .orElseThrow()
                .index(row, column);
    }

    void forEach(Visitor visitor) {
        blocks.forEach(block -> block.forEach(visitor));
    }

    /** Adds each term's sum over a group of points. The scratch has room for a padded copy of the right table. */
    void addSums(double[] left, double[] right, double[] scratch, double[] sums) {
        int stride = scratch.length / Tile.SIZE;
        boolean transposed = false;
        for (Block block : blocks) {
            if (block.height * block.width < LEAST_PRODUCT) {
                block.forEach((row, column, index) ->
                        sums[index] += Vectors.dot(left, row * Tile.SIZE, right, column * Tile.SIZE, Tile.SIZE));
                continue;
            }
            for (int column = 0; !transposed && column < right.length / Tile.SIZE; column++) {
                for (int point = 0; point < Tile.SIZE; point++) {
                    scratch[point * stride + column] = right[column * Tile.SIZE + point];
                }
            }
            transposed = true;
            Panel rows = Panel.of(left, block.row * Tile.SIZE, Tile.SIZE);
            Panel columns = Panel.of(scratch, block.column, stride);
            KERNELS.multiply(block.height, block.stride(), Tile.SIZE, rows, columns, block.of(sums), true);
        }
    }

    /** Sets {@code values} to the polynomial at a group of points. The scratch is as large as the left table. */
    void evaluate(double[] coefficients, double[] left, double[] right, double[] scratch, double[] values) {
        Arrays.fill(values, 0);
        Panel inner = Panel.of(scratch, 0, Tile.SIZE);
        for (Block block : blocks) {
            Panel columns = Panel.of(right, block.column * Tile.SIZE, Tile.SIZE);
            KERNELS.multiply(block.height, Tile.SIZE, block.width, block.of(coefficients), columns, inner, false);
            Panel outer = Panel.of(left, block.row * Tile.SIZE, Tile.SIZE);
            KERNELS.multiplyRows(block.height, Tile.SIZE, outer, inner, Panel.of(values, 0, 0), true);
        }
    }

    interface Visitor {
        void visit(int row, int column, int index);
    }

    private record Block(int row, int height, int column, int width, int offset) {
        int stride() {
            return Panel.padded(width, COLUMN_STEP);
        }

        int index(int atRow, int atColumn) {
            return offset + (atRow - row) * stride() + atColumn - column;
        }

        void forEach(Visitor visitor) {
            for (int atRow = row; atRow < row + height; atRow++) {
                for (int atColumn = column; atColumn < column + width; atColumn++) {
                    visitor.visit(atRow, atColumn, index(atRow, atColumn));
                }
            }
        }

        Panel of(double[] entries) {
            return Panel.of(entries, offset, stride());
        }
    }
}
