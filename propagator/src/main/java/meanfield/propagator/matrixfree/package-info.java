/**
 * Propagators of systems too large to store. This package is internal: use {@link meanfield.propagator.Propagators}.
 *
 * <p>J is block diagonal, so it is solved block by block. Ψ is only ever applied to a few vectors, by solving the
 * equation forward, and its transpose by solving the adjoint equation backward. Its norm comes from a subspace search
 * that J steers: H is a weak coupling between blocks, so the top singular vector of Ψ is usually near one of J's.
 */
@NullMarked
package meanfield.propagator.matrixfree;

import org.jspecify.annotations.NullMarked;
