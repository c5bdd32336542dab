package meanfield.core.kernel;

/** A view of part of a float array as a matrix: entry (i, j) is at offset + i · rowStride + j · columnStride. */
public final class FloatPanel {
    final float[] data;
    final int offset;
    final int rowStride;
    final int columnStride;

    private FloatPanel(float[] data, int offset, int rowStride, int columnStride) {
        this.data = data;
        this.offset = offset;
        this.rowStride = rowStride;
        this.columnStride = columnStride;
    }

    /** Returns the view whose rows are contiguous and start {@code stride} apart. */
    public static FloatPanel of(float[] data, int offset, int stride) {
        return new FloatPanel(data, offset, stride, 1);
    }

    public FloatPanel transpose() {
        return new FloatPanel(data, offset, columnStride, rowStride);
    }

    int index(int row, int column) {
        return offset + row * rowStride + column * columnStride;
    }
}
