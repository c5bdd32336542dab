/** Activations, with the derivatives and Hermite expansions from which kernels are built. */
@NullMarked
package meanfield.particles.activation;

import org.jspecify.annotations.NullMarked;
