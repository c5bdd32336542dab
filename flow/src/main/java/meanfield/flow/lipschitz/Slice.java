package meanfield.flow.lipschitz;

import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;

/**
 * Suprema over the box at one time. Each is the largest value that a search met, and so a lower estimate.
 *
 * @param lipschitz Γ_t, of ‖∇v_t‖
 * @param oneSided of the top eigenvalue of ∇v_t
 * @param entries B_ij of Theorem 3.2, of |∂v_i/∂x_j|
 * @param resolution τ = σ_t / t^γ, the scale on which X_t tells Y apart; infinite at t = 0
 * @param offDiagonal of |Cov(Y)_ij| with i ≠ j, as in Assumption 3.4 (I)
 * @param varianceExcess of |Var(Y_i) / τ² − 1|, as in (II)
 * @param covariance of Cov(Y)_ij, as in (III)
 */
public record Slice(
        double time,
        double lipschitz,
        double oneSided,
        Matrix entries,
        double resolution,
        double offDiagonal,
        double varianceExcess,
        double covariance) {
    /** Returns max B_ij, the lower side of Theorem 3.2. */
    public double lowerSide() {
        return Vectors.largest(entries.data());
    }

    /** Returns d · max B_ij, the upper side of Theorem 3.2. */
    public double upperSide() {
        return entries.rows() * lowerSide();
    }
}
