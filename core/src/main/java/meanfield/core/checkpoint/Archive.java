package meanfield.core.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * What a {@link State} passes its values through. While saving, a method writes its argument and returns it. While
 * restoring, it returns the saved value in its place.
 */
public final class Archive {
    private static final int BUFFER_BYTES = 1 << 16;

    private final FileChannel channel;
    private final boolean restoring;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    Archive(FileChannel channel, boolean restoring) {
        this.channel = channel;
        this.restoring = restoring;
        buffer.limit(restoring ? 0 : BUFFER_BYTES);
    }

    public boolean isRestoring() {
        return restoring;
    }

    public long whole(long value) {
        require(Long.BYTES);
        if (restoring) {
            return buffer.getLong();
        }
        buffer.putLong(value);
        return value;
    }

    public int count(int value) {
        return (int) whole(value);
    }

    public boolean flag(boolean value) {
        return whole(value ? 1 : 0) == 1;
    }

    public double number(double value) {
        return Double.longBitsToDouble(whole(Double.doubleToRawLongBits(value)));
    }

    public String text(String value) {
        return new String(bytes(value.getBytes(UTF_8)), UTF_8);
    }

    public byte[] bytes(byte[] values) {
        int length = count(values.length);
        byte[] moved = restoring ? new byte[length] : values;
        move(
                length,
                1,
                (from, count) -> buffer.slice().get(moved, from, count),
                (from, count) -> buffer.slice().put(moved, from, count));
        return moved;
    }

    /** Transfers the contents of arrays whose lengths are fixed. */
    public void fill(double[]... arrays) {
        for (double[] array : arrays) {
            move(
                    array.length,
                    Double.BYTES,
                    (from, count) -> buffer.asDoubleBuffer().get(array, from, count),
                    (from, count) -> buffer.asDoubleBuffer().put(array, from, count));
        }
    }

    public void fill(float[] array) {
        move(
                array.length,
                Float.BYTES,
                (from, count) -> buffer.asFloatBuffer().get(array, from, count),
                (from, count) -> buffer.asFloatBuffer().put(array, from, count));
    }

    public void fill(int[] array) {
        Arrays.setAll(array, k -> count(array[k]));
    }

    public void fill(long[] array) {
        Arrays.setAll(array, k -> whole(array[k]));
    }

    /** Transfers an array of any length. A restored one is new. */
    public double[] array(double[] values) {
        int length = count(values.length);
        double[] moved = restoring ? new double[length] : values;
        fill(moved);
        return moved;
    }

    /** Transfers any number of rows of any lengths. Restored ones are new. */
    public double[][] rows(double[][] rows) {
        double[][] moved = new double[count(rows.length)][];
        Arrays.setAll(moved, k -> array(restoring ? new double[0] : rows[k]));
        return restoring ? moved : rows;
    }

    /** Transfers the contents of a list. */
    public void list(List<double[]> items) {
        list(items, item -> new double[][] {item}, rows -> rows[0]);
    }

    public void counts(List<Integer> items) {
        list(items, item -> new double[][] {{item}}, rows -> (int) rows[0][0]);
    }

    /** Transfers the contents of a list, each item as rows of numbers. */
    public <T> void list(List<T> items, Function<T, double[][]> toRows, Function<double[][], T> fromRows) {
        int size = count(items.size());
        if (restoring) {
            items.clear();
            while (items.size() < size) {
                items.add(fromRows.apply(rows(new double[0][])));
            }
        } else {
            items.forEach(item -> rows(toRows.apply(item)));
        }
    }

    /** Returns the place in the file of the next value to be saved. */
    long position() throws IOException {
        return channel.position() + buffer.position();
    }

    void flush() throws IOException {
        buffer.flip();
        while (buffer.hasRemaining()) {
            channel.write(buffer);
        }
        buffer.clear();
    }

    private void move(int length, int bytesEach, Range read, Range write) {
        for (int done = 0; done < length; ) {
            require(bytesEach);
            int count = Math.min(length - done, buffer.remaining() / bytesEach);
            (restoring ? read : write).move(done, count);
            buffer.position(buffer.position() + count * bytesEach);
            done += count;
        }
    }

    /** Makes the buffer hold so many bytes to read, or room for so many to write. */
    private void require(int bytes) {
        try {
            while (buffer.remaining() < bytes) {
                if (restoring) {
                    refill();
                } else {
                    flush();
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("the checkpoint could not be used (" + failure + ")", failure);
        }
    }

    private void refill() throws IOException {
        if (channel.read(buffer.compact()) < 0) {
            throw new EOFException("it ends early");
        }
        buffer.flip();
    }

    private interface Range {
        void move(int from, int count);
    }
}
