package meanfield.particles.activation;

import java.util.Arrays;
import java.util.stream.IntStream;
import meanfield.core.function.GaussRule;

/**
 * An activation as a kink or a jump that is blurred by Gaussian noise of a few sizes: σ(x) = Σ weight_j E base(x + s_j Z),
 * where the base is ReLU or the sign. Noise only adds to the variance of w·x, so kernels then have closed forms.
 */
public final class Blur {
    static final Blur RELU = new Blur(false, new double[] {0}, new double[] {1});
    static final Blur ERF = new Blur(true, new double[] {0.5}, new double[] {1});

    /** Each Gaussian gains a digit, and so many reach rounding. */
    private static final int MOST_GAUSSIANS = 15;

    /** The trapezoid rule with this step in log K gives Kolmogorov's law to rounding. */
    private static final double STEP = 0.02;

    private final boolean ofSign;
    private final double[] variances;
    private final double[] weights;

    private Blur(boolean ofSign, double[] variances, double[] weights) {
        this.ofSign = ofSign;
        this.variances = variances;
        this.weights = weights;
    }

    /**
     * Returns the blur by logistic noise of this scale, which makes tanh of the sign and softplus of ReLU. Such noise is
     * 2 · scale · K Z, where K has Kolmogorov's law (Andrews and Mallows, 1974), and this is Gauss's rule for log K.
     */
    static Blur logistic(boolean ofSign, double scale, double error) {
        int count = (int) Math.max(4, Math.min(MOST_GAUSSIANS, Math.ceil(-StrictMath.log10(error) - 0.1)));
        double[] logs = IntStream.range(-110, 90).mapToDouble(i -> i * STEP).toArray();
        double[] masses = Arrays.stream(logs).map(Blur::kolmogorovDensity).toArray();
        GaussRule rule = GaussRule.of(logs, masses, count);
        double[] variances = Arrays.stream(rule.nodes())
                .map(log -> 4 * scale * scale * StrictMath.exp(2 * log))
                .toArray();
        return new Blur(ofSign, variances, rule.weights());
    }

    /** Returns the density of log K, by whichever of its two series converges at once. */
    private static double kolmogorovDensity(double log) {
        double square = StrictMath.exp(2 * log);
        double sum = 0;
        for (int k = 6; k > 0; k--) {
            double rate = square > 1 ? 2 * k * k * square : Math.PI * Math.PI * (k - 0.5) * (k - 0.5) / (2 * square);
            double factor =
                    square > 1 ? (k % 2 == 1 ? 4 : -4) * rate : Math.sqrt(2 * Math.PI / square) * (2 * rate - 1);
            sum += factor * StrictMath.exp(-rate);
        }
        return sum;
    }

    /** Tells whether the base is the sign, and not ReLU. */
    public boolean ofSign() {
        return ofSign;
    }

    /** Returns the number of Gaussians. */
    public int count() {
        return weights.length;
    }

    public double variance(int gaussian) {
        return variances[gaussian];
    }

    public double weight(int gaussian) {
        return weights[gaussian];
    }
}
