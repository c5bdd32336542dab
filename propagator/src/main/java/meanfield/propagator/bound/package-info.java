/**
 * Upper bounds on ‖Ψ_{T,S}‖. A {@link meanfield.propagator.bound.Bound} takes any linear system, and
 * {@link meanfield.propagator.bound.Bounds} lists those there are. Each adds the estimated errors of its quadrature and
 * eigenvalues, so that it errs upward; this is floating point, not interval arithmetic.
 */
@NullMarked
package meanfield.propagator.bound;

import org.jspecify.annotations.NullMarked;
