package meanfield.propagator.system;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import meanfield.core.NumericalException;

/** A bound cannot be given for a system: a hypothesis is missing, or the work would be out of all proportion. */
public final class NotApplicableException extends RuntimeException {
    private final boolean outOfReach;

    public NotApplicableException(String reason) {
        this(reason, false);
    }

    private NotApplicableException(String reason, boolean outOfReach) {
        super(reason);
        this.outOfReach = outOfReach;
    }

    /** Returns a refusal that says nothing of the hypotheses, which may well hold. */
    public static NotApplicableException outOfReach(String reason) {
        return new NotApplicableException(reason, true);
    }

    public boolean isOutOfReach() {
        return outOfReach;
    }

    /** Returns a refusal whose reason opens with the time that causes it. */
    public static NotApplicableException at(double time, String what) {
        return new NotApplicableException(NumericalException.when(time) + " " + what);
    }

    /** Throws unless the amount needed, of whatever the unit names, is within the limit. */
    public static void requireWithin(double needed, double limit, String unit) {
        requireWithin(needed, limit, unit, "a smaller system or a shorter interval");
    }

    /** Does the same for a size, which a shorter interval would not lessen. */
    public static void requireSizeWithin(int needed, int limit, String unit) {
        requireWithin(needed, limit, unit, "a smaller system");
    }

    private static void requireWithin(double needed, double limit, String unit, String remedy) {
        if (!(needed <= limit)) {
            throw outOfReach("too large: it needs " + rounded(needed, RoundingMode.UP) + " " + unit
                    + ", and the limit is " + rounded(limit, RoundingMode.DOWN)
                    + "; take " + remedy);
        }
    }

    /** The need is rounded up and the limit down, so that the two never read the same. */
    private static String rounded(double amount, RoundingMode mode) {
        if (!Double.isFinite(amount)) {
            return String.valueOf(amount);
        }
        BigDecimal exact = BigDecimal.valueOf(amount);
        return amount < 1e7
                ? String.format(Locale.ROOT, "%,.0f", exact.setScale(0, mode))
                : String.format(Locale.ROOT, "%.1e", exact.round(new MathContext(2, mode)));
    }
}
