package meanfield.propagator.volterra;

import java.util.Optional;
import meanfield.propagator.system.LinearSystem;

/**
 * A system whose unknowns are quadrature nodes of a continuum. The nodes resolve every integral of the theorem, but not
 * its term ‖J‖, which is a supremum over the continuum.
 */
public interface Continuum {
    /** Returns an upper bound on log sup ‖J_{end,start}‖ for each of these rising starts, all before the end. */
    double[] logJ(double[] starts, double end);

    /** Returns the same system on fewer nodes. Its distance from this one is added to a condition and its bound. */
    Optional<LinearSystem> onFewerNodes();

    /** Returns whether H has finite rank. If not, no nodes resolve a condition, since it weighs all eigenvalues alike. */
    boolean hasFiniteRank();
}
