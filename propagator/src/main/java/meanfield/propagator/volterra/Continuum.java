package meanfield.propagator.volterra;

/**
 * A system whose unknowns are quadrature nodes of a continuum. The nodes resolve every integral of the theorem, but not
 * its term ‖J‖, which is a supremum over the continuum.
 */
public interface Continuum {
    /** Returns an upper bound on log sup ‖J_{end,start}‖ for each of these rising starts, all before the end. */
    double[] logJ(double[] starts, double end);
}
