package meanfield.propagator.volterra;

import java.util.OptionalDouble;

/**
 * A lower bound on a condition. Above 2 it shows that the condition fails, and otherwise it decides nothing.
 *
 * @param failsBy the first time at which the lower bound, with its integrals taken only up to then, is above 2
 */
public record ConditionAtLeast(double value, OptionalDouble failsBy) {}
