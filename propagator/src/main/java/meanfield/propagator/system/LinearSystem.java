package meanfield.propagator.system;

import java.util.Optional;
import java.util.OptionalDouble;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.linear.Matrix;

/**
 * A system x′ = (D_t − H_t) x. D_t is block diagonal and need not be symmetric; H_t is symmetric and positive
 * semidefinite. The first four methods define it, and all may be called from several threads at once.
 */
public interface LinearSystem {
    /** Returns the number of unknowns. */
    int size();

    /** Returns the size of the blocks of D. */
    int blockSize();

    BlockDiagonal d(double time);

    /** Returns H as any symmetric operator. An {@link Interaction} also carries a factor of it. */
    LinearOperator h(double time);

    /** Returns the factor F that H_t = F Fᵀ carries, if any. A system has one at all times or at none. */
    default Optional<Matrix> hFactor(double time) {
        return h(time) instanceof Interaction interaction ? interaction.factor() : Optional.empty();
    }

    /**
     * Returns whether D_t and H_t are small or stiff enough to be handled as dense matrices. If not, they are only ever
     * applied to vectors, by explicit steps.
     */
    default boolean isStored() {
        return false;
    }

    /** Returns the first time after this one at which D or H jumps or has a kink, or infinity. */
    default double nextBreak(double time) {
        return Double.POSITIVE_INFINITY;
    }

    /** Returns whether D and H are constant between breaks. */
    default boolean isPiecewiseConstant() {
        return false;
    }

    /** Returns the period, if D and H repeat at all times. */
    default OptionalDouble period() {
        return OptionalDouble.empty();
    }

    /** Throws {@link IllegalArgumentException} unless the system is defined on the whole interval. */
    default void requireDefinedOn(double start, double end) {}

    /** Returns D as solvers take it, in chunks for their threads. */
    default Drift drift() {
        return Drift.of(this);
    }

    default SolverHints hints() {
        return SolverHints.of(this);
    }
}
