/**
 * The linear theory at infinite width, for one teacher neuron. This package is internal; start from
 * {@link meanfield.particles.InfiniteWidth}.
 *
 * <p>A neuron is its overlap α with the teacher and a direction u on the sphere of R^(d−1). Split a perturbation Δ into
 * spherical harmonics of degree ℓ in u. Then D − H falls into blocks, each acting on functions of α with two
 * components: one moves α, and the other turns u. With λ_n the kernel's eigenvalue on harmonics of degree n in R^d,
 *
 * <pre>
 * D = diag((1 − α²) U″ − α U′, −α U′)
 * H = Σ_(n ≥ ℓ) λ_n g_n g_nᵀ,    g_n = (√(1 − α²) φ_n′, √(ℓ(ℓ + d − 3)) φ_n / √(1 − α²))
 * </pre>
 *
 * where φ_n is (1 − α²)^(ℓ/2) times a Gegenbauer polynomial, of norm 1. {@link meanfield.particles.infinite.Harmonics}
 * gives the φ_n, and a {@link meanfield.particles.infinite.HarmonicBlock} is the system on quadrature nodes.
 * {@link meanfield.particles.infinite.Fluctuations} carries the start's sampling noise through the blocks by
 * {@link meanfield.particles.infinite.Collocation}, which also gives Ψ.
 * {@link meanfield.particles.infinite.Amplification} maximises ‖J(α)‖, which nodes alone would miss, and
 * {@link meanfield.particles.infinite.PsiNorms} looks for ‖Ψ‖ only where it may exceed that maximum.
 *
 * <p>A gauge is a function of the starting overlap, an {@link meanfield.particles.infinite.OverlapGauge} on
 * {@link meanfield.particles.infinite.Cells}. {@link meanfield.particles.infinite.FloorSearch} finds one, and its price,
 * the integral of a {@link meanfield.particles.infinite.Penalty}, does not depend on how it was found.
 */
@NullMarked
package meanfield.particles.infinite;

import org.jspecify.annotations.NullMarked;
