package meanfield.particles.pair;

import java.util.Optional;
import java.util.function.ToDoubleFunction;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.particles.activation.Activation;
import meanfield.particles.moment.MomentCosts;
import meanfield.particles.moment.MomentScheme;

/** A function of a target and a source that depends only on their lengths and inner product. */
public interface PairKernel {
    /** Does the work that depends on single points. */
    Values between(Points sources, Points targets);

    /**
     * Returns a way to sum the kernel through moments, if it is a polynomial in w·v and that costs less than so many
     * multiply-adds over pairs.
     */
    default Optional<MomentScheme> momentsIfCheaper(
            int dimension, ToDoubleFunction<MomentCosts> cost, double overPairs) {
        return Optional.empty();
    }

    /** Returns that way whatever it costs, for a kernel that has one. */
    default MomentScheme moments(int dimension) {
        throw new UnsupportedOperationException("this kernel is no polynomial in w·v");
    }

    /** Says whether its values may be written over the inner products. */
    default boolean fillsInPlace() {
        return false;
    }

    /** Returns σ(w·v). */
    static PairKernel ofInnerProduct(Activation activation) {
        return (sources, targets) ->
                (order, same, tile, products, out) -> activation.evaluate(order, products, out, tile.length());
    }

    /**
     * Returns E σ(w·x) τ(v·x) for standard Gaussian x, with σ the target's activation and τ the source's.
     *
     * @param unit whether all points have length 1
     * @param error the error allowed in each value, where there is no closed form
     */
    static PairKernel gaussian(Activation target, Activation source, boolean unit, double error) {
        if (target.equals(Activation.relu()) && source.equals(Activation.relu())) {
            return new ReluKernel(unit);
        }
        Optional<BlurredKernel> blurred = BlurredKernel.of(target, source, error);
        if (unit) {
            boolean sharp = blurred.isPresent() && Expansion.terms(target, 1, source, 1) > BlurredKernel.EQUAL_SERIES;
            return sharp ? blurred.get() : new ZonalKernel(target, source, error);
        }
        SeriesKernel series = new SeriesKernel(target, source, error);
        return blurred.map(kernel -> kernel.or(series)).orElse(series);
    }

    /** The kernel between two given sets of points. */
    @FunctionalInterface
    interface Values {
        /** Sets {@code out} to E_ab over the tile, from its inner products, which it leaves as they are. */
        void fill(int targetOrder, int sourceOrder, Tile tile, double[] products, double[] out);
    }
}
