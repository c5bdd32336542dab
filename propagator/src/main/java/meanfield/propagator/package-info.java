/**
 * The propagators of a linear system (D_t, H_t), with H_t symmetric and positive semidefinite:
 *
 * <pre>
 * d/dt J_{t,s} = D_t J_{t,s},    d/dt Ψ_{t,s} = (D_t − H_t) Ψ_{t,s},    J_{s,s} = Ψ_{s,s} = I
 * </pre>
 *
 * Describe a system with the {@code system} package, or take a network's linearisation. Then start from
 * {@link meanfield.propagator.Propagators}:
 *
 * <pre>{@code
 * Propagators propagators = Propagators.of(DraftExamples.relay(16));
 * double logNorm = propagators.psi(16, 0).logNorm();
 * }</pre>
 *
 * {@link meanfield.propagator.Analysis} computes the norms over a grid of times together with the bounds of the
 * {@code bound} package, and holds each bound against the truth. The solvers are in {@code dense}, for systems whose
 * matrices are stored, and {@code matrixfree}.
 */
@NullMarked
package meanfield.propagator;

import org.jspecify.annotations.NullMarked;
