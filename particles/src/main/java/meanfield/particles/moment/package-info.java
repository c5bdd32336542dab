/**
 * Sums of a polynomial kernel at a cost linear in the number of points. This package is internal.
 *
 * <p>Σ_j b_j q(w·v_j) is a polynomial in w whose coefficients are the moments Σ_j b_j v_j^α. Each monomial of degree k
 * splits in one way into a left half and a right half whose variables are in order. So the moments are the staircase of
 * one matrix product, left halves by right halves, and the value and gradient are such products too. A kernel with
 * several degrees is made homogeneous by a further variable that is always 1.
 */
@NullMarked
package meanfield.particles.moment;

import org.jspecify.annotations.NullMarked;
