package meanfield.core.kernel;

import java.util.function.DoubleUnaryOperator;
import org.hipparchus.special.Erf;

/**
 * Special functions over arrays, each to an absolute error of a few times 1e-15. They are built from {@link Kernels}
 * and loops simple enough for the compiler to vectorise. Input and output must be different arrays.
 */
public final class Elementwise {
    private static final Kernels KERNELS = Kernels.get();
    private static final ThreadLocal<double[]> SCRATCH = ThreadLocal.withInitial(() -> new double[0]);

    private Elementwise() {}

    /** Sets out = e^(−x²). */
    public static void gaussian(double[] x, double[] out, int length) {
        for (int i = 0; i < length; i++) {
            out[i] = -x[i] * x[i];
        }
        KERNELS.exp(out, length);
    }

    /** Sets out = log(1 + e^x). */
    public static void softplus(double[] x, double[] out, int length) {
        for (int i = 0; i < length; i++) {
            out[i] = -Math.abs(x[i]);
        }
        KERNELS.exp(out, length);
        double[] ratio = scratch(length);
        for (int i = 0; i < length; i++) {
            ratio[i] = 2 * out[i] - 1;
        }
        KERNELS.polynomial(LogFit.RATIO, ratio, ratio, length);
        for (int i = 0; i < length; i++) {
            out[i] = 0.5 * (x[i] + Math.abs(x[i])) + out[i] * ratio[i];
        }
    }

    /** Sets out = erf x. */
    public static void erf(double[] x, double[] out, int length) {
        double[] scaled = scratch(length);
        for (int i = 0; i < length; i++) {
            scaled[i] = ErfFit.variable(Math.min(Math.abs(x[i]), ErfFit.SATURATED));
        }
        KERNELS.polynomial(ErfFit.SCALED_COMPLEMENT, scaled, scaled, length);
        gaussian(x, out, length);
        for (int i = 0; i < length; i++) {
            out[i] = 1 - out[i] * scaled[i];
        }
        KERNELS.copySign(out, x, length);
    }

    /** Sets out = 1 − |x|, or 0 where that is below 1e-14. */
    public static void gapToOne(double[] x, double[] out, int length) {
        for (int i = 0; i < length; i++) {
            // The second argument is 0 or huge. Unlike a branch, this is vectorised.
            double gap = 1 - Math.abs(x[i]);
            double excess = gap - PlainKernels.LEAST_GAP;
            out[i] = Math.min(Math.abs(gap), (excess + Math.abs(excess)) * 1e30);
        }
    }

    private static double[] scratch(int length) {
        if (SCRATCH.get().length < length) {
            SCRATCH.set(new double[length]);
        }
        return SCRATCH.get();
    }

    /** Interpolates a function of u in [0, 1] by a polynomial in 2u − 1. */
    private static Polynomial fit(int degree, DoubleUnaryOperator function) {
        return Polynomial.fit(degree, 1, y -> function.applyAsDouble((y + 1) / 2));
    }

    /** log(1 + u) / u. Each fit has its own class so that it is made on first use. */
    private static final class LogFit {
        static final Polynomial RATIO = fit(19, u -> u == 0 ? 1 : StrictMath.log1p(u) / u);
    }

    /** e^(x²) erfc x, which is nearly a polynomial in x / (x + 3). */
    private static final class ErfFit {
        static final double SATURATED = 6;
        static final Polynomial SCALED_COMPLEMENT = fit(18, u -> {
            double x = 6 * u / (3 - 2 * u);
            return StrictMath.exp(x * x) * Erf.erfc(x);
        });

        /** Maps [0, 6] onto [−1, 1]. */
        static double variable(double x) {
            return 3 * x / (x + 3) - 1;
        }
    }
}
