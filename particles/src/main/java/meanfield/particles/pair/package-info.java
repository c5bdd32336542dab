/**
 * Functions of a target w and a source v, and their sums over many sources. This package is internal.
 *
 * <p>For Gaussian x, every derivative of K(w, v) = E σ(w·x) τ(v·x) is a combination of the numbers
 * E_ab = E σ⁽ᵃ⁾(w·x) τ⁽ᵇ⁾(v·x), by Stein's lemma:
 *
 * <pre>
 * ∇_w K     = E_11 v + E_20 w
 * ∇_w∇_w K  = E_22 vvᵀ + E_20 I + E_40 wwᵀ + E_31 (wvᵀ + vwᵀ)
 * ∇_w∇_v K  = E_11 I + E_22 vwᵀ + E_31 wwᵀ + E_13 vvᵀ + E_22 wvᵀ
 * </pre>
 *
 * A {@link meanfield.particles.pair.PairKernel} gives the E_ab over a tile, and
 * {@link meanfield.particles.pair.PairSum} and {@link meanfield.particles.pair.CrossHessian} sum them. On the sphere
 * only E_00, E_11 and E_22 remain; the rest are the <em>radial</em> terms. A row v of a table is a source too, with
 * σ(w·v) in place of K and no radial terms.
 *
 * <p>{@link meanfield.particles.pair.PairKernel#gaussian} chooses among four kernels: {@code ReluKernel} is a closed
 * form, {@code ZonalKernel} a power series for unit vectors, {@code SeriesKernel} one for any lengths, and
 * {@code BlurredKernel} a mixture of closed forms for erf, tanh and softplus.
 */
@NullMarked
package meanfield.particles.pair;

import org.jspecify.annotations.NullMarked;
