package meanfield.particles.activation;

import java.util.OptionalInt;
import meanfield.core.linear.Matrix;

/** The function σ that a neuron applies to w·x. */
public interface Activation {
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
        return Sigmoid.SOFTPLUS;
    }

    /** Returns Σ coefficients[k] h_k, in the Hermite polynomials that are orthonormal under the standard Gaussian. */
    static Activation hermite(double... coefficients) {
        return new HermiteSeries(coefficients);
    }

    /** Sets {@code out}, which is not {@code x}, to σ or to its first or second derivative at each x. */
    void evaluate(int order, double[] x, double[] out, int length);

    /** Returns whether σ has a second derivative everywhere. */
    default boolean isSmooth() {
        return true;
    }

    /** Returns the degree, if σ is a polynomial. */
    default OptionalInt degree() {
        return OptionalInt.empty();
    }

    /**
     * Returns one column for each length r, with G a standard Gaussian: E σ(rG), then E σ′(rG), then E σ″(rG) h_k(G) for
     * each k below {@code terms}. Every derivative's Hermite coefficients follow from these.
     */
    default Matrix expansion(double[] lengths, int terms) {
        return GaussianQuadrature.expansion(this, lengths, terms);
    }
}
