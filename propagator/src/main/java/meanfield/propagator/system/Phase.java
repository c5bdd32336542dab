package meanfield.propagator.system;

/** A time as a whole number of periods and what is left over, from 0 up to the period. */
public record Phase(long turns, double within) {
    private static final double MOST_TURNS = 1e14;

    public static Phase of(double time, double period) {
        if (Math.abs(time / period) > MOST_TURNS) {
            throw new IllegalArgumentException(
                    "t = " + time + " is more than 1e14 periods of " + period + ", too many for a double to place it");
        }
        double remainder = time % period;
        double within = remainder < 0 ? remainder + period : remainder + 0.0;
        return new Phase(Math.round((time - within) / period), within);
    }
}
