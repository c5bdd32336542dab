package meanfield.particles.moment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Tile;

/**
 * The layout of a matrix of one half of each monomial by the other, in which a row is needed only for its partners: a
 * prefix that shortens downwards. It is stored in bands of rows of about equal length, and each band is one product.
 */
final class Staircase {
    private static final Kernels KERNELS = Kernels.get();

    /** Bands are whole register blocks high, and whole vectors wide on any processor. */
    private static final int ROW_STEP = 4;

    private static final int COLUMN_STEP = 8;

    final Monomials rows;
    final Monomials columns;
    private final List<Band> bands = new ArrayList<>();
    private final int[] rowStarts;
    private final int size;

    Staircase(Monomials rows, Monomials columns) {
        this.rows = rows;
        this.columns = columns;
        rowStarts = new int[rows.count()];
        int offset = 0;
        for (int row = 0; row < rows.count(); ) {
            int first = row;
            int length = rows.partnersIn(columns, first);
            do {
                rowStarts[row++] = offset;
                offset += padded(length);
            } while (row < rows.count() && (row % ROW_STEP != 0 || rows.partnersIn(columns, row) == length));
            bands.add(new Band(first, row - first, length));
        }
        size = offset;
    }

    static int padded(int length) {
        return Panel.padded(length, COLUMN_STEP);
    }

    int size() {
        return size;
    }

    int index(int row, int column) {
        return rowStarts[row] + column;
    }

    /** Visits each monomial's entry with its variables. The other entries of the bands stand for nothing. */
    void forEach(ObjIntConsumer<int[]> visitor) {
        int[][] ofColumns =
                IntStream.range(0, columns.count()).mapToObj(columns::factors).toArray(int[][]::new);
        for (int row = 0; row < rows.count(); row++) {
            int[] ofRow = rows.factors(row);
            for (int column = 0; column < rows.partnersIn(columns, row); column++) {
                int[] factors = Arrays.copyOf(ofRow, ofRow.length + ofColumns[column].length);
                System.arraycopy(ofColumns[column], 0, factors, ofRow.length, ofColumns[column].length);
                visitor.accept(factors, index(row, column));
            }
        }
    }

    /** Adds, over so many points, the products of a table of the rows with the columns' values, one point a row. */
    void addMoments(int points, double[] rowTable, Panel columnValues, double[] moments) {
        for (Band band : bands) {
            Panel left = rows.rows(rowTable).from(band.first, 0);
            KERNELS.multiply(
                    band.height, padded(band.length), points, left, columnValues, entries(band, moments), true);
        }
    }

    /** Sets a table of the rows to the matrix times a table of the columns. */
    void multiply(double[] matrix, double[] columnTable, double[] rowTable) {
        for (Band band : bands) {
            Panel out = rows.rows(rowTable).from(band.first, 0);
            KERNELS.multiply(
                    band.height, Tile.SIZE, band.length, entries(band, matrix), columns.rows(columnTable), out, false);
        }
    }

    private Panel entries(Band band, double[] matrix) {
        return Panel.of(matrix, rowStarts[band.first], padded(band.length));
    }

    private record Band(int first, int height, int length) {}
}
