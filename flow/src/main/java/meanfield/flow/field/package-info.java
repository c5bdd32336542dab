/**
 * Velocity fields and their flows. A {@code Schedule} σ_t and an exponent γ make the {@code ProbabilityPath} X_t = t^γ Y
 * + σ_t Z. With a target for Y, that decides the {@link meanfield.flow.field.ExactField}. The {@code Sampler} follows any
 * {@code VectorField}, exact or trained, from t = 0 to 1.
 */
@NullMarked
package meanfield.flow.field;

import org.jspecify.annotations.NullMarked;
