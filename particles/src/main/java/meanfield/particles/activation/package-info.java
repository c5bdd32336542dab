/**
 * Activations, with the derivatives and Hermite expansions from which kernels are built. Start from the factories of
 * {@link meanfield.particles.activation.Activation}. One of your own takes three lambdas:
 *
 * <pre>{@code
 * Activation sine = Activation.of("sine", Math::sin, Math::cos, x -> -Math.sin(x));
 * }</pre>
 *
 * On samples, only values and derivatives are needed. With a teacher, every expectation is a sum over Hermite
 * coefficients, and a sharper σ needs more of them: the number grows as the square of the sharpness.
 */
@NullMarked
package meanfield.particles.activation;

import org.jspecify.annotations.NullMarked;
