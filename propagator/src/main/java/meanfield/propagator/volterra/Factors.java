package meanfield.propagator.volterra;

import java.util.List;
import java.util.stream.Stream;
import meanfield.core.linear.Matrix;
import org.jspecify.annotations.Nullable;

/**
 * What the theorem needs of H = N G at one time. Only norms are taken, so each matrix may be in any orthonormal basis.
 *
 * @param gNorm ‖G‖
 * @param forcing (G D + G′)ᵀ
 * @param terms the parts whose norms add up to the integrand of α_L and α_R
 * @param leak a part that must vanish: what ∂_t C(t, s) has outside the range of B_t
 * @param dropped the norm of what N G leaves out of H
 */
record Factors(double gNorm, Matrix n, Matrix forcing, List<Term> terms, Term leak, double dropped) {

    /** Returns the terms and then the leak. */
    List<Term> parts() {
        return Stream.concat(terms.stream(), Stream.of(leak)).toList();
    }

    /**
     * The integrand ‖leftᵀ_t J_{t,s} right_s‖, with no right factor meaning the identity.
     *
     * @param blocks whether the left factor is block diagonal, and given as its blocks one below another
     */
    record Term(Matrix left, @Nullable Matrix right, boolean blocks) {
        static Term of(Matrix left, Matrix right) {
            return new Term(left, right, false);
        }

        static Term none(int size) {
            return new Term(Matrix.from(size, 0, (i, j) -> 0), null, false);
        }

        /** Returns the norm, given the transpose of (a later time's left factor, transposed, times J). */
        double norm(Strip carried) {
            if (right != null) {
                return carried.normAgainst(right);
            }
            return blocks ? carried.blockNorm() : carried.norm();
        }
    }
}
