package meanfield.flow.field;

import java.util.function.DoubleUnaryOperator;
import meanfield.core.Checks;

/**
 * The noise level σ_t, which falls from 1 at t = 0 to σ_min at t = 1. A schedule of your own is two functions:
 * {@code new Schedule(t -> 1 / (1 + 99 * t), t -> -99 / Math.pow(1 + 99 * t, 2))}. It is checked on a grid of times.
 *
 * @param sigma σ_t on [0, 1]
 * @param derivative its derivative in t
 */
public record Schedule(DoubleUnaryOperator sigma, DoubleUnaryOperator derivative) {
    /** Below this, times next to 1 are too far apart to follow a linear schedule. */
    public static final double LEAST_SIGMA_MIN = 1e-12;

    private static final int CHECKED_TIMES = 64;

    public Schedule {
        double start = sigma.applyAsDouble(0);
        Checks.require(Math.abs(start - 1) <= 1e-12, "a schedule must start at sigma = 1, not " + start);
        Checks.requirePositive("sigma at t = 1", sigma.applyAsDouble(1));
        for (int k = 0; k < CHECKED_TIMES; k++) {
            double time = (k + 0.5) / CHECKED_TIMES;
            double slope = derivative.applyAsDouble(time);
            double measured = (sigma.applyAsDouble(time + 1e-6) - sigma.applyAsDouble(time - 1e-6)) / 2e-6;
            if (!(Math.abs(slope - measured) <= 1e-4 * Math.abs(measured) + 1e-8)) {
                throw new IllegalArgumentException("at t = %s the derivative is given as %s, but sigma has the slope %s"
                        .formatted(time, slope, measured));
            }
            Checks.require(slope <= 0, "a schedule must not rise, as this one does at t = " + time);
        }
    }

    /** Returns σ_t = σ_min^t (Assumption 4.1). */
    public static Schedule geometric(double sigmaMin) {
        double rate = Math.log(checked(sigmaMin));
        return new Schedule(t -> Math.pow(sigmaMin, t), t -> rate * Math.pow(sigmaMin, t));
    }

    /** Returns σ_t = 1 − (1 − σ_min) t. */
    public static Schedule linear(double sigmaMin) {
        double fall = 1 - checked(sigmaMin);
        return new Schedule(t -> sigmaMin + fall * (1 - t), t -> -fall);
    }

    /** Returns σ_t = σ_min + (1 − σ_min) cos(πt/2). */
    public static Schedule cosine(double sigmaMin) {
        double fall = 1 - checked(sigmaMin);
        // Written as a sine, which is exactly 0 at t = 1.
        return new Schedule(
                t -> sigmaMin + fall * Math.sin(Math.PI / 2 * (1 - t)),
                t -> -fall * Math.PI / 2 * Math.sin(Math.PI / 2 * t));
    }

    /** Returns σ_1. */
    public double sigmaMin() {
        return sigma.applyAsDouble(1);
    }

    private static double checked(double sigmaMin) {
        Checks.require(
                sigmaMin >= LEAST_SIGMA_MIN && sigmaMin <= 1,
                "sigma_min must be positive, from " + LEAST_SIGMA_MIN + " to 1, not " + sigmaMin + "; try 0.01");
        return sigmaMin;
    }
}
