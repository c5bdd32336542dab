/**
 * Functions of one variable: interpolation at {@link meanfield.core.function.Chebyshev} points, and the adaptive
 * {@link meanfield.core.function.Integral} built on it.
 */
@NullMarked
package meanfield.core.function;

import org.jspecify.annotations.NullMarked;
