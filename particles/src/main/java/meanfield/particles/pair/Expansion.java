package meanfield.particles.pair;

import java.util.Arrays;
import meanfield.core.linear.Matrix;
import meanfield.particles.activation.Activation;

/** The Hermite coefficients of G ↦ σ⁽ᵃ⁾(rG), for a few lengths r and the orders a from 0 to 4. */
final class Expansion {
    private final double[] lengths;
    private final Matrix given;

    Expansion(Activation activation, double[] lengths, int terms) {
        this.lengths = lengths;
        given = activation.expansion(lengths, terms);
    }

    /** Returns how many coefficients are above rounding at this length. */
    static double terms(Activation activation, double length) {
        return activation.terms(length, Activation.ROUNDING);
    }

    /** Returns how many products of two activations' coefficients are above rounding: one is small, or both are. */
    static double terms(Activation first, double firstLength, Activation second, double secondLength) {
        double root = Math.sqrt(Activation.ROUNDING);
        double both = Math.max(first.terms(firstLength, root), second.terms(secondLength, root));
        return Math.min(both, Math.min(terms(first, firstLength), terms(second, secondLength)));
    }

    /** Returns roughly what it takes to expand at so many lengths up to this one, in nanoseconds of one core. */
    static double cost(Activation activation, double length, double terms, int count) {
        double nodes = activation.isSmooth() ? 4 * (Math.sqrt(terms) + Math.sqrt(terms(activation, length))) : 0;
        return (count + 20) * (40 * terms + nodes * (20 + terms / 10));
    }

    int count() {
        return lengths.length;
    }

    /**
     * Returns the coefficients of one order, degree by degree. Differentiating h_(k+1) gives √(k+1) h_k, which links
     * each order to the next.
     */
    double[] coefficients(int order) {
        int count = lengths.length;
        int degrees = Math.max(0, given.rows() - order);
        if (order == 2) {
            return Arrays.copyOfRange(given.data(), 2 * count, given.data().length);
        }
        double[] nearer = coefficients(order < 2 ? order + 1 : order - 1);
        return Matrix.from(degrees, count, (k, j) -> {
                    if (order > 2) {
                        return nearer[(k + 1) * count + j] * Math.sqrt(k + 1.0) / lengths[j];
                    }
                    return k == 0 ? given.get(order, j) : nearer[(k - 1) * count + j] * lengths[j] / Math.sqrt(k);
                })
                .data();
    }
}
