package meanfield.propagator.system;

import java.util.Optional;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;

/**
 * Ways to mend a stored H whose rounded entries leave it slightly indefinite. Each adds one matrix to both D and H, so
 * D − H and Ψ stay as given, and a bound that needs H ⪰ 0 is valid for them. J does change, so the norms are taken of the
 * system as given.
 */
public enum SemidefiniteForm {
    /** Adds a multiple of the identity, which keeps the blocks of D. */
    SHIFTED {
        @Override
        Matrix addition(Matrix h, double lowest) {
            return Matrix.identity(h.rows()).times(-lowest);
        }
    },
    /** Cancels the eigenvalues of either sign that are about as small as the lowest, which gives H its low rank back. */
    LOW_RANK {
        @Override
        Matrix addition(Matrix h, double lowest) {
            return Spectrum.of(h)
                    .map(value -> value <= -16 * lowest ? -value : 0)
                    .symmetricPart();
        }
    };

    /** Returns a system with the same Ψ and a positive semidefinite H between these times. */
    public LinearSystem of(LinearSystem system, double start, double end) {
        if (system instanceof TabulatedSystem table) {
            return table.in(this);
        }
        return system instanceof FunctionSystem functions ? functions.in(this, start, end) : system;
    }

    /** Returns what to add to D and H, unless the lowest eigenvalue is 0 or more to within its own rounding. */
    Optional<Matrix> addition(Matrix h) {
        double[] values = Spectrum.valuesOf(h);
        double lowest = values[values.length - 1];
        return lowest < -4 * Math.sqrt(values.length) * Math.ulp(values[0])
                ? Optional.of(addition(h, lowest))
                : Optional.empty();
    }

    abstract Matrix addition(Matrix h, double lowest);
}
