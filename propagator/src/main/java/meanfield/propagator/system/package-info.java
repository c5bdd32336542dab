/**
 * Linear systems x′ = (D_t − H_t) x. {@link meanfield.propagator.system.LinearSystem} is the seam between whatever
 * produces such a system and everything that analyses one. Type one in with
 * {@link meanfield.propagator.system.TabulatedSystem}, give it as Java functions with
 * {@link meanfield.propagator.system.FunctionSystem}, or take one of the
 * {@link meanfield.propagator.system.DraftExamples}.
 *
 * <p>A system holds the mathematics, and its H may carry a factor as an {@link meanfield.propagator.system.Interaction}.
 * Solvers also take from it a {@link meanfield.propagator.system.Drift}, which cuts the work among threads, and
 * {@link meanfield.propagator.system.SolverHints}. Both have defaults.
 */
@NullMarked
package meanfield.propagator.system;

import org.jspecify.annotations.NullMarked;
