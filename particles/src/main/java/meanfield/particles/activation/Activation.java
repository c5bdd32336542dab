package meanfield.particles.activation;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;
import meanfield.core.linear.Matrix;

/** The function σ that a neuron applies to w·x. For one of your own, see {@link #of}. */
public interface Activation {
    /** The most Hermite coefficients that the kernel of two activations sums. */
    int MOST_TERMS = 140_000;

    /** The {@link #terms level} at which a Hermite coefficient is rounding. */
    double ROUNDING = 1e-16;

    static Activation relu() {
        return new Relu();
    }

    static Activation erf() {
        return Sigmoid.ERF;
    }

    static Activation tanh() {
        return Sigmoid.TANH;
    }

    /** Returns log(1 + e^x). */
    static Activation softplus() {
        return softplus(1);
    }

    /** Returns log(1 + e^(βx))/β, which tends to ReLU as the sharpness β grows. */
    static Activation softplus(double sharpness) {
        return new Softplus(sharpness);
    }

    /**
     * Returns an activation of your own, from σ, σ′ and σ″. They are called from several threads at once.
     *
     * <p>Between −16 and 16 each derivative is checked against the function before it. How sharp σ is gets measured,
     * and sets the length of its Hermite series. If σ′ or σ″ jumps, it trains on samples only, and has no propagator.
     *
     * @throws IllegalArgumentException if σ jumps, a value is not finite, or a derivative is wrong
     */
    static Activation of(
            String name,
            DoubleUnaryOperator value,
            DoubleUnaryOperator derivative,
            DoubleUnaryOperator secondDerivative) {
        return new Supplied(name, List.of(value, derivative, secondDerivative));
    }

    /** Returns an activation of your own with no σ″, such as a leaky ReLU. It trains on samples only. */
    static Activation of(String name, DoubleUnaryOperator value, DoubleUnaryOperator derivative) {
        return new Supplied(name, List.of(value, derivative));
    }

    /** Returns Σ coefficients[k] h_k, in the Hermite polynomials that are orthonormal under the standard Gaussian. */
    static Activation hermite(double... coefficients) {
        return new HermiteSeries(coefficients);
    }

    /** Sets {@code out}, which is not {@code x}, to σ or to its first or second derivative at each x. */
    void evaluate(int order, double[] x, double[] out, int length);

    /**
     * Sets σ′ at each x, and returns σ there, in x itself or in the spare array. For some activations both cost little more
     * than one.
     */
    default double[] evaluateWithSlope(double[] x, double[] spare, double[] slopes, int length) {
        evaluate(0, x, spare, length);
        evaluate(1, x, slopes, length);
        return spare;
    }

    /** Returns whether σ has a continuous second derivative. */
    default boolean isSmooth() {
        return true;
    }

    /** Returns the degree, if σ is a polynomial. */
    default OptionalInt degree() {
        return OptionalInt.empty();
    }

    /**
     * Returns after how many terms the Hermite coefficients of G ↦ σ(rG) and of its derivatives stay below a level,
     * relative to their size, at the length r. It is infinite if they fall too slowly. By default it is measured, anew
     * at each call.
     */
    default double terms(double length, double level) {
        return isSmooth() ? new HermiteTail(this, length).terms(level) : Double.POSITIVE_INFINITY;
    }

    /** Returns σ as a mixture of blurred kinks or jumps, to within about this error, if it is known to be one. */
    default Optional<Blur> blur(double error) {
        return Optional.empty();
    }

    /** Says why E σ(w·x) σ(v·x) cannot be computed for Gaussian x, as a teacher needs, if it cannot. */
    default Optional<String> whyNoKernel() {
        if (!isSmooth()) {
            return Optional.of(this + " has a kink");
        }
        return terms(1, Math.sqrt(ROUNDING)) <= MOST_TERMS
                ? Optional.empty()
                : Optional.of(this + " is too sharp: " + MOST_TERMS + " Hermite polynomials do not resolve it");
    }

    /**
     * Returns one column for each length r, with G a standard Gaussian: E σ(rG), then E σ′(rG), then E σ″(rG) h_k(G) for
     * each k below {@code terms}. Every derivative's Hermite coefficients follow from these.
     */
    default Matrix expansion(double[] lengths, int terms) {
        return GaussianQuadrature.expansion(this, lengths, terms);
    }
}
