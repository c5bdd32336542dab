/**
 * What a flow should reach. A {@link meanfield.flow.law.Target} gives exact draws of Y, and the {@link
 * meanfield.flow.law.Posterior} of Y given aY + σZ = x, from which the whole exact field follows.
 *
 * <p>There are four: a {@code Mixture} of Gaussians, a {@code Uniform} box, a Gaussian reshaped by {@code Ridges}, and
 * the {@code Samples} of a table. Each keeps its weights as logarithms and is written to stay accurate far from its mass,
 * at a = 0, and for small σ.
 */
@NullMarked
package meanfield.flow.law;

import org.jspecify.annotations.NullMarked;
