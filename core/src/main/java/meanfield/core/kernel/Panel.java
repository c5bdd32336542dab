package meanfield.core.kernel;

import org.jspecify.annotations.Nullable;

/** A view of part of an array as a matrix: entry (i, j) is {@code data[offset + i * rowStride + j * columnStride]}. */
public final class Panel {
    final double[] data;
    final int offset;
    final int rowStride;
    final int columnStride;

    /** The same entries in the order in which a product reads its B, if {@link Kernels#prepared} has copied them. */
    final double @Nullable [] strips;

    private Panel(double[] data, int offset, int rowStride, int columnStride) {
        this(data, offset, rowStride, columnStride, null);
    }

    private Panel(double[] data, int offset, int rowStride, int columnStride, double @Nullable [] strips) {
        this.strips = strips;
        this.data = data;
        this.offset = offset;
        this.rowStride = rowStride;
        this.columnStride = columnStride;
    }

    /** Returns the view whose rows are contiguous and start {@code rowStride} apart. */
    public static Panel of(double[] data, int offset, int rowStride) {
        return new Panel(data, offset, rowStride, 1);
    }

    /** Returns the length of a row that is padded to a multiple of the unit. */
    public static int padded(int length, int unit) {
        return (length + unit - 1) / unit * unit;
    }

    public Panel transpose() {
        return new Panel(data, offset, columnStride, rowStride);
    }

    /** Returns the view that starts at this entry. */
    public Panel from(int row, int column) {
        return new Panel(data, index(row, column), rowStride, columnStride);
    }

    Panel withStrips(double[] strips) {
        return new Panel(data, offset, rowStride, columnStride, strips);
    }

    int index(int row, int column) {
        return offset + row * rowStride + column * columnStride;
    }

    /** The vector loads run without bounds checks, so each product checks its operands once. */
    void requireFits(int rows, int columns) {
        long last = offset + (rows - 1L) * rowStride + (columns - 1L) * columnStride;
        if (rows > 0 && columns > 0 && (offset < 0 || rowStride < 0 || last >= data.length)) {
            throw new IndexOutOfBoundsException(rows + " × " + columns + " entries overrun " + data.length);
        }
    }
}
