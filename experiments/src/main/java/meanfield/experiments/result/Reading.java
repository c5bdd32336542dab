package meanfield.experiments.result;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.function.Function;
import meanfield.experiments.io.Numbers;

/**
 * A number of a result, with what the result says of its error. Beside {@code NAME} it may have {@code
 * NAME_standard_error} and {@code NAME_uncertainty}, or it has {@code NAME_at_least} in its place.
 *
 * @param standardError the error of sampling, or 0
 * @param uncertainty the estimated numerical error, or 0
 * @param atLeast whether the value is only a lower bound
 */
public record Reading(double value, double standardError, double uncertainty, boolean atLeast) {
    public static final String STANDARD_ERROR = "_standard_error";
    public static final String UNCERTAINTY = "_uncertainty";
    public static final String AT_LEAST = "_at_least";

    /** An error in a logarithm that is below this changes none of the four digits of its exponential. */
    public static final double UNSEEN_IN_A_LOGARITHM = 5e-5;

    /** Up to this error in a logarithm, the error of its exponential is about the same to both sides. */
    private static final double SYMMETRIC = 0.2;

    /** Up to here e^x and its error are normal doubles. */
    private static final double LARGEST_PLAIN_LOG = 600;

    /** Returns a value with no known error. */
    public static Reading of(double value) {
        return new Reading(value, 0, 0, false);
    }

    /** Returns the number of this name among others, if it is there. */
    public static Optional<Reading> find(String name, Function<String, Optional<Double>> numbers) {
        Optional<Double> known = numbers.apply(name);
        return known.or(() -> numbers.apply(name + AT_LEAST))
                .map(value -> new Reading(
                        value,
                        numbers.apply(name + STANDARD_ERROR).orElse(0.0),
                        numbers.apply(name + UNCERTAINTY).orElse(0.0),
                        known.isEmpty()));
    }

    /** Returns whether this names the error of another number, and no result of its own. */
    public static boolean isError(String name) {
        return name.endsWith(STANDARD_ERROR) || name.endsWith(UNCERTAINTY);
    }

    /** Returns the name under which {@link #find} finds the value in this column. */
    public static String quantityOf(String column) {
        return column.endsWith(AT_LEAST) ? column.substring(0, column.length() - AT_LEAST.length()) : column;
    }

    /** Returns both errors together. They are added, since a numerical error is not random. */
    public double error() {
        return standardError + uncertainty;
    }

    /**
     * Returns the logarithm of a bound's ratio to this norm, where both are logarithms. Both belong to one system, so the
     * error of sampling that system is not in the ratio.
     */
    public Reading slackOf(Reading logBound) {
        return new Reading(logBound.value - value, 0, logBound.uncertainty + uncertainty, false);
    }

    /** Returns this times a positive factor. */
    public Reading times(double factor) {
        return new Reading(factor * value, factor * standardError, factor * uncertainty, atLeast);
    }

    /** Returns whether {@link #show} gives the error: that of sampling always, a numerical one if it reaches the fourth digit. */
    public boolean showsError() {
        return standardError > 0 || uncertainty > 5e-4 * Math.pow(10, Math.floor(Math.log10(Math.abs(value))));
    }

    /** Returns the value to four digits, or the value ± its error, both to the second digit of that error. A lower bound is rounded down. */
    public String show() {
        return prefix() + (showsError() ? withError() : Numbers.show(atLeast ? roundedDown() : value));
    }

    /** Does the same for e to the value, which need not fit in a double. */
    public String showExp() {
        if (error() <= SYMMETRIC && Math.abs(value) <= LARGEST_PLAIN_LOG) {
            double size = Math.exp(value);
            return new Reading(size, size * Math.expm1(standardError), size * Math.expm1(uncertainty), atLeast).show();
        } else if (standardError > 0 || uncertainty > UNSEEN_IN_A_LOGARITHM) {
            return prefix() + "exp(" + withError() + ")";
        }
        return atLeast ? prefix() + "exp(" + Numbers.show(roundedDown()) + ")" : Numbers.showExp(value);
    }

    private double roundedDown() {
        return BigDecimal.valueOf(value)
                .round(new MathContext(4, RoundingMode.FLOOR))
                .doubleValue();
    }

    private String prefix() {
        return atLeast ? "at least " : "";
    }

    private String withError() {
        var rough = new BigDecimal(error(), new MathContext(2));
        int scale = 1 - exponent(rough);
        BigDecimal rounded = BigDecimal.valueOf(value).setScale(scale, RoundingMode.HALF_EVEN);
        int size = exponent(rounded.abs().max(rough));
        boolean plain = size >= -3 && size < 4;
        return spell(rounded, plain) + " ± " + spell(rough.setScale(scale, RoundingMode.UNNECESSARY), plain);
    }

    /** Zeros at the end are kept, since they are digits that are known. */
    private static String spell(BigDecimal number, boolean plain) {
        int exponent = exponent(number);
        if (number.signum() == 0) {
            return plain && number.scale() > 0 ? number.toPlainString() : "0";
        }
        return plain || exponent == 0
                ? number.toPlainString()
                : number.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }

    private static int exponent(BigDecimal number) {
        return number.precision() - number.scale() - 1;
    }
}
