package meanfield.particles.moment;

import java.util.stream.IntStream;
import meanfield.core.kernel.Polynomial;
import meanfield.core.kernel.Tile;

/** What sums through moments cost for one point, counted in the multiply-adds of a matrix product. */
public record MomentCosts(Polynomial kernel, int dimension) {
    /** Past this many numbers in a tensor, its tables outgrow every cache and much of the memory. */
    private static final double LARGEST_TENSOR = 2e7;

    /** Returns the cost of adding a source to the moments, which is also that of the value at a target. */
    public double pass() {
        double monomials = Monomials.count(variables(), kernel.degree());
        double halves = Monomials.count(variables() + 1, (kernel.degree() + 1) / 2);
        return kernel.degree() == 0 || monomials > LARGEST_TENSOR
                ? Double.POSITIVE_INFINITY
                : 1.4 * monomials + 30 * halves;
    }

    public double gradient() {
        return 2 * pass();
    }

    public double hessian() {
        if (kernel.degree() < 2) {
            return 0;
        }
        double entries = Monomials.count(variables(), kernel.degree() - 2) * Monomials.count(dimension, 2);
        return entries > LARGEST_TENSOR ? Double.POSITIVE_INFINITY : entries;
    }

    /** Returns the cost of preparing a tensor for any number of targets, in targets. */
    public int overhead() {
        return Tile.SIZE;
    }

    int variables() {
        boolean homogeneous = IntStream.range(0, kernel.degree()).allMatch(k -> kernel.coefficient(k) == 0);
        return homogeneous ? dimension : dimension + 1;
    }
}
