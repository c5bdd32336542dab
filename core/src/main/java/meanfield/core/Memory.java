package meanfield.core;

import java.util.Locale;

/** Refuses a job that cannot fit before anything is allocated for it. Sizes are doubles, which cannot overflow. */
public final class Memory {
    public static final double GIB = 1L << 30;

    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 16;

    private Memory() {}

    /** Returns the most that the JVM may use, in bytes. */
    public static double limit() {
        return (double) Runtime.getRuntime().maxMemory();
    }

    /** Throws {@link TooLargeException} if {@code what} needs more bytes than the JVM may use. */
    public static void require(double bytes, String what) {
        if (bytes > limit()) {
            throw new TooLargeException(String.format(
                    Locale.ROOT,
                    "%s needs about %,.1f GiB of memory and the JVM may use %,.1f GiB; make the job smaller or raise"
                            + " -Xmx",
                    what,
                    bytes / GIB,
                    limit() / GIB));
        }
        Lanes.requireRoom(bytes);
    }

    /** Returns a new array of that length, or throws {@link TooLargeException}. */
    public static double[] doubles(double length, String what) {
        require(length * Double.BYTES, what);
        if (length > LONGEST_ARRAY) {
            throw new TooLargeException(String.format(
                    Locale.ROOT, "%s needs %.3g numbers in one piece of memory, and Java allows 2.1e9", what, length));
        }
        return new double[(int) length];
    }
}
