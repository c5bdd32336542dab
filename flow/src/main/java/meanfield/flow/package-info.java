/**
 * Flow matching, after Kunkel, "Distribution estimation via Flow Matching with Lipschitz guarantees"
 * (arXiv:2509.02337), whose numbering the comments use.
 *
 * <p>A generative flow carries a standard Gaussian to a target by an ODE. An error in the learned velocity is amplified
 * on the way, and Grönwall's lemma bounds the factor by exp(∫Γ_t dt), with Γ_t the field's Lipschitz constant. These
 * packages measure each part of that: {@code law} and {@code field} give the exact velocity, {@code lipschitz} gives
 * Γ_t and the true amplification, {@code network} learns a velocity, {@code transport} gives W1, and {@code evaluation}
 * sets a trained model beside the theorems.
 *
 * <pre>{@code
 * Target target = Mixture.of(Gaussian.round(0.3, -1.0), Gaussian.round(0.3, 1.0));
 * ExactField field = new ExactField(target, ProbabilityPath.of(Schedule.geometric(0.01)));
 * double exponent = LipschitzProfile.of(field, 3, Progress.NONE).integral();
 * double truth = Amplification.search(field, 3, Progress.NONE).logNorm();
 * }</pre>
 */
@NullMarked
package meanfield.flow;

import org.jspecify.annotations.NullMarked;
