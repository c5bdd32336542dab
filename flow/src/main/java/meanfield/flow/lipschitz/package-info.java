/**
 * How steep a field is, and how much its flow really stretches.
 *
 * <p>{@link meanfield.flow.lipschitz.LipschitzProfile} finds Γ_t, the largest ‖∇v_t‖ over a {@link meanfield.flow.lipschitz.Region}, as a {@code Slice} for
 * each time, with the quantities of Theorem 3.2 and Assumption 3.4. {@link meanfield.flow.lipschitz.Amplification} finds
 * the largest ‖∂ψ_1/∂x‖, which exp(∫Γ_t dt) is meant to bound.
 *
 * <p>Every supremum is found by search and is a lower estimate. A search scans the {@code Box}, bisects the {@code
 * Crossings} between modes, where the steep set is thinner than any grid, and ends with a {@code Climb}.
 */
@NullMarked
package meanfield.flow.lipschitz;

import org.jspecify.annotations.NullMarked;
