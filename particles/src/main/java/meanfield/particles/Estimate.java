package meanfield.particles;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import meanfield.core.kernel.Vectors;

/**
 * A series that was computed along a limit, with its standard error if that limit is a stand-in.
 *
 * <p>A stand-in of N particles gives θ, and each of its R independent parts gives a θ_r by itself. The bias of θ is b/N
 * to first order and that of θ_r is Rb/N, so θ's is (mean θ_r − θ)/(R − 1), as in Quenouille's jackknife. The variance of
 * θ is that of the θ_r over R. The square of the bias is added to it, because the first order is not the whole bias.
 */
public final class Estimate {
    private final double[] values;
    private final Optional<double[]> standardError;

    private Estimate(double[] values, Optional<double[]> standardError) {
        this.values = values;
        this.standardError = standardError;
    }

    /** Returns the series of the whole as it is, with the error that the parts show. With no parts it has none. */
    public static Estimate of(double[] whole, List<double[]> parts) {
        return of(whole, parts, 1);
    }

    private static Estimate of(double[] whole, List<double[]> parts, double biasWeight) {
        if (parts.isEmpty()) {
            return new Estimate(whole.clone(), Optional.empty());
        }
        double[] errors = new double[whole.length];
        Arrays.setAll(errors, k -> {
            double mean = mean(parts, k);
            double[] deviations =
                    parts.stream().mapToDouble(part -> part[k] - mean).toArray();
            double spread = Vectors.norm(deviations) / Math.sqrt(parts.size() * (parts.size() - 1.0));
            return StrictMath.hypot(spread, biasWeight * bias(whole, parts, k));
        });
        return new Estimate(whole.clone(), Optional.of(errors));
    }

    /** Does the same for a mean square, and removes its bias. A value that would then be negative is 0. */
    static Estimate ofMeanSquare(double[] whole, List<double[]> parts) {
        return ofMeanSquare(whole, parts, 1);
    }

    private static Estimate ofMeanSquare(double[] whole, List<double[]> parts, double biasWeight) {
        Estimate estimate = of(whole, parts, biasWeight);
        if (!parts.isEmpty()) {
            Arrays.setAll(estimate.values, k -> Math.max(0, whole[k] - bias(whole, parts, k)));
        }
        return estimate;
    }

    /** Does the same for a root mean square, and removes the bias of its square. */
    public static Estimate ofRootMeanSquare(double[] whole, List<double[]> parts) {
        return ofRootMeanSquare(whole, parts, false);
    }

    /**
     * Does the same where the parts may have strayed so far that their bias no longer grows like 1/N. The error then holds
     * what would be left of a bias of b/√N, which is √R times the one that is removed.
     */
    static Estimate ofRootMeanSquare(double[] whole, List<double[]> parts, boolean strayed) {
        if (parts.isEmpty()) {
            return of(whole, parts);
        }
        Estimate square = ofMeanSquare(
                squares(whole), parts.stream().map(Estimate::squares).toList(), strayed ? Math.sqrt(parts.size()) : 1);
        double[] roots = Arrays.stream(square.values).map(Math::sqrt).toArray();
        double[] errors = square.standardError.orElseThrow();
        // The larger of the moves of the root when the square moves by its error, which is finite at 0.
        Arrays.setAll(
                errors,
                k -> Math.max(
                        Math.sqrt(square.values[k] + errors[k]) - roots[k],
                        roots[k] - Math.sqrt(Math.max(0, square.values[k] - errors[k]))));
        return new Estimate(roots, Optional.of(errors));
    }

    public double[] values() {
        return values.clone();
    }

    /** Returns the standard error of each value, or nothing if no particles were drawn for the limit. */
    public Optional<double[]> standardError() {
        return standardError.map(double[]::clone);
    }

    /** Returns the largest standard error as a share of its value, among those above this floor. */
    double largestRelativeError(double floor) {
        double[] errors = standardError.orElse(new double[0]);
        double largest = 0;
        for (int k = 0; k < errors.length; k++) {
            largest = Math.max(largest, errors[k] > floor ? errors[k] / values[k] : 0);
        }
        return largest;
    }

    private static double bias(double[] whole, List<double[]> parts, int index) {
        return (mean(parts, index) - whole[index]) / (parts.size() - 1);
    }

    private static double mean(List<double[]> parts, int index) {
        return Vectors.sum(parts.stream().mapToDouble(part -> part[index]).toArray()) / parts.size();
    }

    private static double[] squares(double[] values) {
        return Arrays.stream(values).map(value -> value * value).toArray();
    }
}
