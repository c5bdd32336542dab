package meanfield.particles.pair;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Polynomial;
import meanfield.particles.activation.Activation;
import meanfield.particles.moment.MomentCosts;
import meanfield.particles.moment.MomentScheme;

/** The kernel between unit vectors: q(w·v), with q(z) = Σ c_k c*_k z^k from the two Hermite series. */
public final class ZonalKernel implements PairKernel {
    private static final int MOST_ECONOMISED = 1000;

    /** q, q′ and q″. */
    private final List<Polynomial> derivatives;

    private final boolean exact;
    private final Map<Integer, MomentScheme> schemes = new ConcurrentHashMap<>();

    ZonalKernel(Activation target, Activation source, double error) {
        exact = target.degree().isPresent() || source.degree().isPresent();
        derivatives = Stream.iterate(series(target, source), Polynomial::derivative)
                .limit(3)
                .map(polynomial -> exact ? polynomial : shortened(polynomial, error))
                .toList();
    }

    /** A sharp activation has thousands of terms, too many to economise, so the negligible ones go first. */
    private static Polynomial shortened(Polynomial series, double error) {
        int degree = series.degree();
        for (double dropped = Math.abs(series.coefficient(degree)); degree > 0 && dropped <= error / 8; ) {
            dropped += Math.abs(series.coefficient(--degree));
        }
        Polynomial kept = Polynomial.of(IntStream.rangeClosed(0, degree)
                .mapToDouble(series::coefficient)
                .toArray());
        return degree > MOST_ECONOMISED ? kept : kept.economised(error * 7 / 8);
    }

    /** Returns q to rounding level. At least one of the activations must be smooth. */
    public static Polynomial series(Activation target, Activation source) {
        int terms = (int) Expansion.terms(target, 1, source, 1);
        double[] first = new Expansion(target, new double[] {1}, terms).coefficients(0);
        double[] second = new Expansion(source, new double[] {1}, terms).coefficients(0);
        double[] products = new double[first.length];
        Arrays.setAll(products, k -> first[k] * second[k]);
        if (target.degree().isEmpty() && source.degree().isEmpty()) {
            // Quadrature leaves rounding where a coefficient is 0, which would hide that q is even or odd.
            Arrays.setAll(products, k -> Math.abs(products[k]) < 1e-28 ? 0 : products[k]);
        }
        return Polynomial.of(products);
    }

    /** Returns q, q′ or q″. */
    public Polynomial derivative(int order) {
        return derivatives.get(order);
    }

    @Override
    public Optional<MomentScheme> momentsIfCheaper(
            int dimension, ToDoubleFunction<MomentCosts> cost, double overPairs) {
        MomentCosts costs = new MomentCosts(derivatives.get(0), dimension);
        return exact && cost.applyAsDouble(costs) < overPairs ? Optional.of(moments(dimension)) : Optional.empty();
    }

    @Override
    public MomentScheme moments(int dimension) {
        return schemes.computeIfAbsent(dimension, key -> new MomentScheme(new MomentCosts(derivatives.get(0), key)));
    }

    @Override
    public boolean fillsInPlace() {
        return true;
    }

    @Override
    public Values between(Points sources, Points targets) {
        return (order, same, tile, products, out) ->
                Kernels.get().polynomial(derivatives.get(order), products, out, tile.length());
    }
}
