/**
 * Linear systems x′ = (D_t − H_t) x. {@link meanfield.propagator.system.LinearSystem} is the seam between whatever
 * produces such a system and everything that analyses one. Type one in with
 * {@link meanfield.propagator.system.TabulatedSystem}, give it as Java functions with
 * {@link meanfield.propagator.system.FunctionSystem}, or take one of the
 * {@link meanfield.propagator.system.DraftExamples}.
 */
@NullMarked
package meanfield.propagator.system;

import org.jspecify.annotations.NullMarked;
