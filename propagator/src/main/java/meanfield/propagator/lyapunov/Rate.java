package meanfield.propagator.lyapunov;

/**
 * The integrand of a gauge's cost at one time, as a function of R and R′: a top eigenvalue, perhaps with a penalty. It
 * is convex in the two together.
 */
interface Rate {
    /** Returns a number that is at least the rate, and exceeds it by about size · barrier at most. */
    double fromAbove(double[] r, double[] slope, double barrier);

    /** Returns the rate as a {@link Resolvent} with this barrier smooths it, and adds its derivatives to the sums. */
    double smoothed(double[] r, double[] slope, double barrier, Resolvent.Hint hint, Derivatives sums);

    /** Returns roughly how many multiply-adds {@link #smoothed} takes. */
    double work();

    /** Returns a bound on the rounding error in an eigenvalue at R = 0. */
    double rounding();

    /** Gradients with respect to R and R′, and approximations of the diagonals of the Hessians. */
    final class Derivatives {
        final double[] byValue;
        final double[] bySlope;
        final double[] valueCurvature;
        final double[] slopeCurvature;

        Derivatives(int width) {
            byValue = new double[width];
            bySlope = new double[width];
            valueCurvature = new double[width];
            slopeCurvature = new double[width];
        }
    }
}
