package meanfield.flow.evaluation;

import java.util.Arrays;

/** The mean of independent random measurements, with its standard error. */
public record Estimate(double mean, double standardError) {
    static Estimate of(double[] values) {
        double mean = Arrays.stream(values).sum() / values.length;
        double squares = Arrays.stream(values)
                .map(value -> (value - mean) * (value - mean))
                .sum();
        return new Estimate(mean, Math.sqrt(squares / (values.length - 1) / values.length));
    }
}
