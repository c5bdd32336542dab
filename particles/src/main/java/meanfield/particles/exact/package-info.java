/**
 * The mean-field limit without sampling, for neurons that start uniformly on the sphere and a teacher whose neurons
 * span r ≤ 3 dimensions. This package is internal; start from {@link meanfield.particles.Limit#exact()}.
 *
 * <p>Write a neuron as (a, s u), with a its r overlaps with the teacher's {@link meanfield.particles.exact.Span},
 * s = √(1 − |a|²), and u a unit vector orthogonal to the span. The limit is invariant under rotations of u, so u never
 * moves and stays uniform, and the <em>reduced</em> neuron (a, s) moves on a hemisphere of R^(r+1) in the potential
 *
 * <pre>
 * U(a, s) = F(a) − ∫ E q(a·b + s s′ t) dρ(b, s′)
 * </pre>
 *
 * where t is one coordinate of a uniform unit vector of R^(d−r). The dimension d is only a parameter here.
 *
 * <p>A {@link meanfield.particles.exact.Mesh} of Gauss rules stands for the start, and its nodes follow the flow. A
 * {@link meanfield.particles.exact.Symmetry} spares it half of the hemisphere or more.
 * {@link meanfield.particles.exact.Refinement} first splits the cells that the flow tears apart, and then raises the
 * order of all rules until two solutions agree, or the work runs out and early times are solved again alone. The result is a {@link meanfield.particles.exact.Solution}.
 */
@NullMarked
package meanfield.particles.exact;

import org.jspecify.annotations.NullMarked;
