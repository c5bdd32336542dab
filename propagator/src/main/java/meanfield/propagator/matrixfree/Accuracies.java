package meanfield.propagator.matrixfree;

/** How a run's tolerance sets the accuracy of the parts of a matrix-free norm. */
public final class Accuracies {
    private Accuracies() {}

    /** Returns the residual at which a search stops. The error of the norm is at most that, and near its square. */
    public static double ofNorms(double tolerance) {
        return Math.sqrt(Math.min(tolerance, 1e-5));
    }

    /** Returns the accuracy of the adjoint solves of a search. They give only its residuals, and no part of the norm. */
    static double ofResiduals(double tolerance) {
        return ofNorms(tolerance) / 4;
    }

    /** Returns the accuracy of the other solves within a search, and of the system that they see: far below the residual. */
    public static double ofSolves(double tolerance) {
        return Math.min(100 * tolerance, ofNorms(tolerance) / 100);
    }
}
