package meanfield.flow.evaluation;

import meanfield.core.Checks;

/**
 * Slopes of log W1 against log n, for n rows from a target in class (13). The constants are unknown, so only slopes
 * can be compared with a measurement.
 *
 * @param smoothness α in (0, 1]; class (13) has α = 1
 */
public record ConvergenceRate(int dimension, double smoothness) {
    public ConvergenceRate {
        Checks.requireAtLeast("dimension", dimension, 1);
        Checks.require(smoothness > 0 && smoothness <= 1, "smoothness must be in (0, 1], not " + smoothness);
    }

    /** Returns −(1 + α) / (d + 4α + 5): Theorem 4.3 as η goes to 0, up to logarithmic factors. */
    public double provedSlope() {
        return -(1 + smoothness) / (dimension + 4 * smoothness + 5);
    }

    /** Returns the minimax slope −(1 + α) / (2α + d), or −1/2 in one dimension, where nothing does better. */
    public double optimalSlope() {
        return Math.max(-0.5, -(1 + smoothness) / (2 * smoothness + dimension));
    }
}
