package meanfield.experiments.io;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers for people: four digits, and the same in every locale. */
public final class Numbers {
    private static final MathContext DIGITS = new MathContext(4);

    /** Up to here e^x is a normal double. */
    private static final double LARGEST_PLAIN_LOG = 700;

    /** Beyond this, the rounding of x leaves e^x with no digit that can be trusted. */
    private static final double LARGEST_DECIMAL_LOG = 1e9;

    private Numbers() {}

    public static String show(double value) {
        return Double.isFinite(value) ? show(new BigDecimal(value, DIGITS)) : Double.toString(value);
    }

    /** Returns e^log, which need not fit in a double. */
    public static String showExp(double log) {
        if (Math.abs(log) <= LARGEST_PLAIN_LOG) {
            return show(Math.exp(log));
        } else if (Math.abs(log) > LARGEST_DECIMAL_LOG) {
            return "exp(" + show(log) + ")";
        }
        double decimalLog = log / Math.log(10);
        int exponent = (int) Math.floor(decimalLog);
        return show(new BigDecimal(Math.pow(10, decimalLog - exponent), DIGITS).scaleByPowerOfTen(exponent));
    }

    private static String show(BigDecimal rounded) {
        BigDecimal value = rounded.stripTrailingZeros();
        int exponent = value.precision() - value.scale() - 1;
        return exponent >= -3 && exponent < DIGITS.getPrecision()
                ? value.toPlainString()
                : value.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
}
