package meanfield.propagator.system;

import java.util.Locale;
import meanfield.core.NumericalException;

/** A bound cannot be given for a system: a hypothesis is missing, or the work would be out of all proportion. */
public final class NotApplicableException extends RuntimeException {
    public NotApplicableException(String reason) {
        super(reason);
    }

    /** Returns a refusal whose reason opens with the time that causes it. */
    public static NotApplicableException at(double time, String what) {
        return new NotApplicableException(NumericalException.when(time) + " " + what);
    }

    /** Throws unless the amount needed, of whatever the unit names, is within the limit. */
    public static void requireWithin(double needed, double limit, String unit) {
        if (!(needed <= limit)) {
            throw new NotApplicableException("too large: it needs " + rounded(needed) + " " + unit
                    + ", and the limit is " + rounded(limit) + "; take a smaller system or a shorter interval");
        }
    }

    private static String rounded(double amount) {
        return String.format(Locale.ROOT, amount < 1e7 ? "%,.0f" : "%.1e", amount);
    }
}
