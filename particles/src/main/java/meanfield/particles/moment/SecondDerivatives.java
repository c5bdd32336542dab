package meanfield.particles.moment;

import java.util.Arrays;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import meanfield.core.Parallel;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;

/**
 * The Hessian of Σ T_α w^α as one matrix product: entry (a, b) is Σ_β (β_b + 1)(β_a + 1 + [a = b]) T_(β+a+b) w^β, over
 * the monomials β of two degrees less.
 */
final class SecondDerivatives {
    private static final int DEPTH_PER_PASS = 120;

    private final MomentCosts costs;
    private final Monomials lower;
    private final int entries;

    /** By β and then by entry: where the coefficient is, and its factor. */
    private final int[] places;

    private final double[] factors;

    SecondDerivatives(MomentCosts costs, ToIntFunction<int[]> indexOf) {
        this.costs = costs;
        int degree = costs.kernel().degree();
        lower = new Monomials(costs.variables(), degree - 2, false);
        entries = (int) Monomials.count(costs.dimension(), 2);
        places = new int[lower.count() * entries];
        factors = new double[places.length];
        Parallel.forEach(lower.count(), 1000.0 * places.length, monomial -> {
            int[] whole = Arrays.copyOf(lower.factors(monomial), degree);
            int[] powers = new int[costs.variables()];
            IntStream.of(lower.factors(monomial)).forEach(variable -> powers[variable]++);
            for (int a = 0, at = monomial * entries; a < costs.dimension(); a++) {
                for (int b = 0; b <= a; b++, at++) {
                    whole[degree - 2] = a;
                    whole[degree - 1] = b;
                    places[at] = indexOf.applyAsInt(whole);
                    factors[at] = (powers[b] + 1.0) * (powers[a] + (a == b ? 2 : 1));
                }
            }
        });
    }

    void add(double[] coefficients, Points targets, Points hessians) {
        double[] matrix = new double[places.length];
        Arrays.setAll(matrix, at -> factors[at] * coefficients[places[at]]);
        Parallel.forEach(targets.groups(), costs.hessian() * targets.count(), group -> {
            double[] coordinates = MomentScheme.newCoordinates(costs.dimension());
            double[] table = lower.newTable();
            targets.copyGroupTransposed(group, coordinates);
            lower.evaluate(coordinates, table);
            Panel out = Panel.of(hessians.data(), hessians.offset(group * Tile.SIZE), hessians.offset(1));
            for (int k = 0; k < lower.count(); k += DEPTH_PER_PASS) {
                Panel left = lower.rows(table).from(k, 0).transpose();
                int depth = Math.min(DEPTH_PER_PASS, lower.count() - k);
                Kernels.get()
                        .multiply(
                                targets.groupSize(group),
                                entries,
                                depth,
                                left,
                                Panel.of(matrix, k * entries, entries),
                                out,
                                true);
            }
        });
    }
}
