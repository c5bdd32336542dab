/**
 * Numerics with no subject. This package has what every computation shares: threads, memory limits, progress and
 * argument checks. {@code kernel} has the hot loops, {@code linear} operators and their norms, {@code ode} time
 * stepping, {@code function} interpolation and quadrature, and {@code checkpoint} resuming after a kill.
 *
 * <p>A wrong argument throws {@link java.lang.IllegalArgumentException}, and a computation that cannot reach its
 * accuracy throws {@link meanfield.core.NumericalException}. Both messages are written for the user.
 */
@NullMarked
package meanfield.core;

import org.jspecify.annotations.NullMarked;
