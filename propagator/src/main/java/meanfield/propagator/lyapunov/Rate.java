package meanfield.propagator.lyapunov;

/**
 * The integrand of a gauge's cost at one time, as a function of R and R′: a top eigenvalue, perhaps with a penalty. It
 * is convex in the two together.
 */
interface Rate {
    /** Returns a number that is at least the rate, and exceeds it by about size · barrier at most. */
    double fromAbove(double[] r, double[] slope, double barrier, Resolvent.Hint hint);

    /** Returns the rate as a {@link Resolvent} with this barrier smooths it. */
    Smoothed smoothed(double[] r, double[] slope, double barrier, Resolvent.Hint hint);

    /** Returns roughly how many multiply-adds {@link #smoothed} takes. */
    double work();

    /** Returns a bound on the rounding error in an eigenvalue at R = 0. */
    double rounding();
}
