/**
 * A two-layer network f(x) = mean_i a_i σ(w_i·x) under gradient flow, beside its mean-field limit. With
 * K(w, v) = E σ(w·x) σ(v·x) and F(w) = E y σ(w·x), a neuron w with the fixed output weight a, by default 1,
 * moves in a population ρ with the velocity
 *
 * <pre>
 * ν(w, ρ) = a P_w ∇U_ρ(w),    U_ρ(w) = F(w) − ∫b K(w, v) dρ(b, v)
 * </pre>
 *
 * where P_w projects onto the sphere's tangent space, or is the identity in R^d. Three things move together: the
 * network, the limit, and the coupled neurons, which start where the network's do but follow the limit's field.
 *
 * <p>Describe the problem as a {@link meanfield.particles.Model} and run it with a
 * {@link meanfield.particles.Simulation}:
 *
 * <pre>{@code
 * Model model = new Model(Space.SPHERE, Activation.hermite(0, 0, 0, 0, 1), Teacher.singleIndex(8));
 * Coupling run = Simulation.of(model).width(64).time(TimeGrid.until(4, 8)).run();
 * double amplification = run.propagators().psi(4, 0).norm();
 * }</pre>
 */
@NullMarked
package meanfield.particles;

import org.jspecify.annotations.NullMarked;
