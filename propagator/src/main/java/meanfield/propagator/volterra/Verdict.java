package meanfield.propagator.volterra;

import java.util.OptionalDouble;

/**
 * What a theorem on Volterra equations says of one problem.
 *
 * @param logBound the logarithm of its bound; Burton's gives none when its condition fails, and the others still do
 */
public record Verdict(Condition condition, OptionalDouble logBound) {}
