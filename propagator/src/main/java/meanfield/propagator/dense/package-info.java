/**
 * Propagators as products of dense matrices. This package is internal: use {@link meanfield.propagator.Propagators}.
 *
 * <p>A constant piece of a system is one matrix exponential. A changing one takes explicit steps, or implicit ones if
 * it is stiff. A periodic system is raised to a power.
 */
@NullMarked
package meanfield.propagator.dense;

import org.jspecify.annotations.NullMarked;
