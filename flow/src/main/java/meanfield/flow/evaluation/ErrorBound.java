package meanfield.flow.evaluation;

import java.util.Arrays;
import java.util.SplittableRandom;
import meanfield.core.Checks;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.Variates;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath.Coefficients;
import meanfield.flow.field.VectorField;
import meanfield.flow.lipschitz.Steepness;
import org.hipparchus.special.Gamma;

/**
 * The terms of Theorem 2.1 for a field ṽ that approximates the exact v: W1(target, samples of ṽ) ≤ bias + √(2e) ·
 * exp(∫Γ̃_t dt) · √(E|v − ṽ|²).
 *
 * @param smoothingBias σ_min E|Z|, an upper bound on the W1 between the target and the exact flow's samples
 * @param fieldError E|v_t(X_t) − ṽ_t(X_t)|² for a uniform t, by Monte Carlo
 * @param lipschitzSearched ∫Γ̃_t dt, estimated from below by search
 * @param lipschitzBound an upper bound on ∫Γ̃_t dt
 */
public record ErrorBound(double smoothingBias, Estimate fieldError, double lipschitzSearched, double lipschitzBound) {
    private static final int TIMES = 64;
    private static final int POINTS_PER_TIME = 256;

    /**
     * Measures the terms.
     *
     * @param lipschitzBound an upper bound on the model's Lipschitz constant, such as a network's own
     */
    public static ErrorBound measure(
            ExactField exact, VectorField model, double lipschitzBound, long seed, Progress progress) {
        Checks.requireSize("the model's dimension", model.dimension(), exact.dimension());
        SplittableRandom random = new SplittableRandom(seed).split();
        double[] errors = new double[TIMES * POINTS_PER_TIME];
        double searched = 0;
        for (int stratum = 0; stratum < TIMES; stratum++) {

            double[] times = random.doubles(POINTS_PER_TIME, (double) stratum / TIMES, (stratum + 1.0) / TIMES)
                    .toArray();
            double[][] points = new double[POINTS_PER_TIME][];
            Arrays.setAll(points, i -> drawAt(exact, times[i], random));
            double middle = (stratum + 0.5) / TIMES;
            double[][] found = progress.checkpoint().remember("stratum", inside -> new double[][] {
                squaredErrors(exact, model, times, points), {Steepness.search(model, middle, points)}
            });
            System.arraycopy(found[0], 0, errors, stratum * POINTS_PER_TIME, POINTS_PER_TIME);
            searched += found[1][0] / TIMES;
            progress.report("Theorem 2.1", (stratum + 1.0) / TIMES);
        }
        return new ErrorBound(smoothingBias(exact), Estimate.of(errors), searched, lipschitzBound);
    }

    /** Returns σ_min E|Z|, which bounds W1(Y, Y + σ_min Z) and is reached when Y is one point. */
    public static double smoothingBias(ExactField exact) {
        double half = exact.dimension() / 2.0;
        return exact.path().schedule().sigmaMin()
                * Math.sqrt(2)
                * Math.exp(Gamma.logGamma(half + 0.5) - Gamma.logGamma(half));
    }

    private static double[] squaredErrors(ExactField exact, VectorField model, double[] times, double[][] points) {
        double[] errors = new double[times.length];
        Parallel.forEach(times.length, Double.POSITIVE_INFINITY, i -> {
            double[] truth = exact.velocity(times[i], points[i]);
            double[] learned = model.velocity(times[i], points[i]);
            for (int axis = 0; axis < truth.length; axis++) {
                errors[i] += Math.pow(truth[axis] - learned[axis], 2);
            }
        });
        return errors;
    }

    private static double[] drawAt(ExactField exact, double time, SplittableRandom random) {
        Coefficients at = exact.path().at(time);
        return Arrays.stream(exact.target().draw(random))
                .map(y -> at.position(y, Variates.gaussian(random)))
                .toArray();
    }

    /** Returns the logarithm of the right side with {@link #lipschitzBound}. Only the field error is estimated. */
    public double logRightSide() {
        return logRightSide(lipschitzBound);
    }

    /** Returns the same with {@link #lipschitzSearched}: about the least that the theorem could give, and no bound. */
    public double logSearchedRightSide() {
        return logRightSide(lipschitzSearched);
    }

    private double logRightSide(double exponent) {
        double logBias = Math.log(smoothingBias);
        double logError = exponent + Math.log(2 * Math.E * fieldError.mean()) / 2;
        return Math.max(logBias, logError) + Math.log1p(Math.exp(-Math.abs(logBias - logError)));
    }
}
