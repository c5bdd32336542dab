package meanfield.core.kernel;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/**
 * a · b + c, in one rounding if the processor has the instruction. Without it {@link Math#fma} computes in
 * {@code BigDecimal}, thousands of times slower, so these methods round twice and the last bits differ.
 */
public final class MultiplyAdd {
    static final boolean FUSED = isFused();

    /** Splits a double into two halves whose products are exact. */
    private static final double SPLITTER = 0x1p27 + 1;

    private MultiplyAdd() {}

    public static double of(double a, double b, double c) {
        return FUSED ? Math.fma(a, b, c) : a * b + c;
    }

    static float of(float a, float b, float c) {
        return FUSED ? Math.fma(a, b, c) : a * b + c;
    }

    /** Returns the same to a unit in the last place on any processor, even where c cancels the product. */
    public static double precise(double a, double b, double c) {
        return FUSED ? Math.fma(a, b, c) : compensated(a, b, c);
    }

    /** Adds the product's rounding error, which Dekker's splitting gives exactly unless it overflows. */
    static double compensated(double a, double b, double c) {
        double product = a * b;
        double aHigh = upperHalf(a);
        double bHigh = upperHalf(b);
        double aLow = a - aHigh;
        double bLow = b - bHigh;
        double error = (aHigh * bHigh - product) + aHigh * bLow + aLow * bHigh + aLow * bLow;
        return (product + c) + (Double.isFinite(error) ? error : 0);
    }

    private static double upperHalf(double x) {
        double spread = SPLITTER * x;
        return spread - (spread - x);
    }

    /** A JVM that cannot be asked is taken to have the instruction, as nearly all processors do. */
    private static boolean isFused() {
        try {
            HotSpotDiagnosticMXBean options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            return options == null
                    || Boolean.parseBoolean(options.getVMOption("UseFMA").getValue());
        } catch (IllegalArgumentException | LinkageError cannotAsk) {
            return true;
        }
    }
}
