package meanfield.propagator.lyapunov;

/**
 * The inverse of λ − M for a symmetric M, and through it a smooth stand-in for M's top eigenvalue:
 *
 * <pre>
 * φ(M) = min over λ of  λ − μ log det((λ − M)/μ)
 * </pre>
 *
 * The best λ has μ tr (λ − M)⁻¹ = 1, so it lies between μ and size · μ above the top eigenvalue, and the gradient of φ
 * is ρ = μ (λ − M)⁻¹. No eigenvectors are needed, and the factorisation itself proves that λ is above the spectrum.
 */
abstract class Resolvent {
    private static final int MOST_STEPS = 60;

    /** Of μ tr (λ − M)⁻¹. The error that it leaves in φ is of second order, and any λ that is returned is proved. */
    private static final double TOLERANCE = 1e-3;

    /** The traces of (λ − M)⁻¹ and of its square, at the latest shift. */
    double trace;

    double squareTrace;

    /** Where the latest search at one place ended, and how far that was from the one before. */
    static final class Hint {
        private double shift = Double.NaN;
        private double change;
    }

    /** Factorises shift − M and sets the traces, or returns false if it is not positive definite. */
    abstract boolean factor(double shift);

    /** Returns a cheap bound on the top eigenvalue. */
    abstract double ceiling();

    abstract int size();

    /** Returns log det((λ − M)/μ) at the latest shift. */
    abstract double logDeterminant(double barrier);

    /** Returns the best λ, or infinity, and leaves the matrix factorised there. */
    final double solve(double barrier, Hint hint) {
        double ceiling = ceiling() + size() * barrier;
        double shift = hint.shift + hint.change < ceiling ? hint.shift + hint.change : ceiling;
        double low = Double.NEGATIVE_INFINITY;
        for (double jump = 4 * (barrier + hint.change + Math.ulp(shift)); !factor(shift); jump *= 8) {
            if (!Double.isFinite(shift + jump)) {
                return Double.POSITIVE_INFINITY;
            }
            low = shift;
            shift = shift < ceiling ? Math.min(ceiling, shift + jump) : shift + jump;
        }
        shift = refine(shift, low, barrier);
        hint.change = Double.isNaN(hint.shift) ? 0 : Math.abs(shift - hint.shift);
        hint.shift = shift;
        return shift;
    }

    /** Newton's method on 1/trace, which is concave. It can step into the spectrum, and the safe step cannot. */
    private double refine(double start, double startLow, double barrier) {
        double shift = start;
        double low = startLow;
        for (int step = 0; step < MOST_STEPS && Math.abs(1 - barrier * trace) > TOLERANCE; step++) {
            double newton = shift - (1 - barrier * trace) * trace / squareTrace;
            double safe = shift - 1 / Math.sqrt(squareTrace) + barrier;
            if (newton == shift) {
                break;
            }
            if (newton > low && factor(newton)) {
                shift = newton;
                continue;
            }
            low = Math.max(low, newton);
            double middle = 0.5 * (low + safe);
            boolean wide = safe - low > shift - safe;
            if (wide && factor(middle)) {
                shift = middle;
            } else if (safe < shift && factor(safe)) {
                low = wide ? middle : low;
                shift = safe;
            } else {
                factor(shift);
                break;
            }
        }
        return shift;
    }

    /** Returns Σ log |scale · x|, with one logarithm for many terms. */
    static double logProduct(double[] values, double scale) {
        double sum = 0;
        double product = 1;
        for (double value : values) {
            product *= Math.abs(value * scale);
            if (product > 1e100 || product < 1e-100) {
                sum += StrictMath.log(product);
                product = 1;
            }
        }
        return sum + StrictMath.log(product);
    }
}
