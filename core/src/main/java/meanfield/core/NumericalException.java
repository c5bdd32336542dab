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
        return new NumericalException(when(time) + " " + what);
    }

    /** Returns words such as "at t = 1.5", with which a message can open. */
    public static String when(double time) {
        // A sample just inside a piece that ends at 0 has a subnormal time.
        double shown = Math.abs(time) < Double.MIN_NORMAL ? 0 : time;
        BigDecimal rounded = new BigDecimal(shown, new MathContext(6)).stripTrailingZeros();
        return "at t = " + (Math.abs(time) < 1e15 && Math.abs(time) > 1e-6 ? rounded.toPlainString() : rounded);
    }
}
