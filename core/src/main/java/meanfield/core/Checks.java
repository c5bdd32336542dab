package meanfield.core;

/** Argument checks whose messages name the argument and its value. */
public final class Checks {
    private Checks() {}

    /** Throws {@link IllegalArgumentException} with the message unless the condition holds. */
    public static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }

    /** Refuses NaN and the infinities. */
    public static void requireFinite(String name, double... values) {
        for (double value : values) {
            if (!Double.isFinite(value)) {
                throw new IllegalArgumentException(name + " must be finite, not " + value);
            }
        }
    }

    /** Refuses anything but a finite number above 0. */
    public static void requirePositive(String name, double value) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw new IllegalArgumentException(name + " must be positive and finite, not " + value);
        }
    }

    /** Refuses a count below the least. */
    public static void requireAtLeast(String name, long value, long least) {
        if (value < least) {
            throw new IllegalArgumentException(name + " must be at least " + least + ", not " + value);
        }
    }

    /** Refuses a size other than the expected one. */
    public static void requireSize(String name, long size, long expected) {
        if (size != expected) {
            throw new IllegalArgumentException(name + " has size " + size + " where " + expected + " is needed");
        }
    }
}
