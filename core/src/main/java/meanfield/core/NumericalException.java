package meanfield.core;

import java.math.BigDecimal;
import java.math.MathContext;

/** A computation on valid input could not reach its accuracy: it diverged, turned stiff or was ill-conditioned. */
public final class NumericalException extends RuntimeException {
    public NumericalException(String message) {
        super(message);
    }

    /** Returns a failure whose message opens with the time at which it happened. */
    public static NumericalException at(double time, String what) {
        BigDecimal rounded = new BigDecimal(time, new MathContext(6)).stripTrailingZeros();
        return new NumericalException("at t = "
                + (Math.abs(time) < 1e15 && Math.abs(time) > 1e-6 ? rounded.toPlainString() : rounded) + " " + what);
    }
}
