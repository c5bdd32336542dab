package meanfield.flow.field;

import meanfield.core.Checks;

/** The path X_t = t^γ Y + σ_t Z from a standard Gaussian Z at t = 0 to the smoothed target at t = 1. */
public record ProbabilityPath(Schedule schedule, double gamma) {
    public ProbabilityPath {
        Checks.require(gamma >= 1 && Double.isFinite(gamma), "gamma must be finite and at least 1, not " + gamma);
    }

    /** Returns the path with γ = 1. */
    public static ProbabilityPath of(Schedule schedule) {
        return new ProbabilityPath(schedule, 1);
    }

    /** Returns the coefficients at a time from 0 to 1. */
    public Coefficients at(double time) {
        if (!(time >= 0 && time <= 1)) {
            throw new IllegalArgumentException("t must be from 0 to 1, not " + time);
        }
        double power = gamma == 1 ? 1 : Math.pow(time, gamma - 1);
        return new Coefficients(
                power * time,
                gamma * power,
                schedule.sigma().applyAsDouble(time),
                schedule.derivative().applyAsDouble(time));
    }

    /** The signal a = t^γ and the noise σ_t, with their derivatives in t. */
    public record Coefficients(double signal, double signalRate, double noise, double noiseRate) {
        /** Returns a y + σ z. */
        public double position(double y, double z) {
            return signal * y + noise * z;
        }

        /** Returns a′ y + σ′ z, the conditional velocity (10) at {@link #position}. */
        public double velocity(double y, double z) {
            return signalRate * y + noiseRate * z;
        }
    }
}
