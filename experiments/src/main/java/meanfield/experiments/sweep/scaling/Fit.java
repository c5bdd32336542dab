package meanfield.experiments.sweep.scaling;

/**
 * The line of least squares for log y against log x, which is a power, or against x, which is an exponential.
 *
 * @param slope the exponent p of c x^p, or the rate r of c e^(rx); its interval does not cover a bend in the curve
 * @param logFactor log c
 * @param lastSlope the same slope between the two largest x alone
 */
public record Fit(boolean exponential, Estimate slope, double logFactor, Estimate lastSlope) {
    /** Returns the fitted log y. */
    public double logAt(double x) {
        return logFactor + slope.value() * (exponential ? x : Math.log(x));
    }

    /** Returns what its slope is called. */
    public String slopeName() {
        return exponential ? "rate" : "exponent";
    }
}
