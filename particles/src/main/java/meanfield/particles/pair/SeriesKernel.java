package meanfield.particles.pair;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import meanfield.core.Memory;
import meanfield.core.NumericalException;
import meanfield.core.Parallel;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Vectors;
import meanfield.particles.activation.Activation;

/**
 * The kernel between points of any length, by Mehler's formula: E_ab = Σ_k g_k(w) g*_k(v) cos^k θ, with g and g* the
 * Hermite coefficients of the two derivatives at those lengths. Each tile sums only the terms that it needs.
 */
record SeriesKernel(Activation target, Activation source, double error) implements PairKernel {
    /** Returns roughly what a sum over all these pairs takes, in nanoseconds of one core. */
    double cost(Points sources, Points targets) {
        double sourceReach = Vectors.largest(sources.lengths());
        double targetReach = Vectors.largest(targets.lengths());
        double terms = Expansion.terms(source, sourceReach, target, targetReach);
        return terms > Activation.MOST_TERMS
                ? Double.POSITIVE_INFINITY
                : (5 + terms / 25) * sources.count() * targets.count()
                        + Expansion.cost(source, sourceReach, terms, sources.count())
                        + (sources == targets ? 0 : Expansion.cost(target, targetReach, terms, targets.count()));
    }

    @Override
    public Values between(Points sources, Points targets) {
        double sourceReach = Vectors.largest(sources.lengths());
        double targetReach = Vectors.largest(targets.lengths());
        double terms = Expansion.terms(source, sourceReach, target, targetReach);
        if (terms > Activation.MOST_TERMS) {
            throw new NumericalException(String.format(
                    Locale.ROOT,
                    "a neuron or teacher of length %.3g is too long for the kernel of %s and %s, which would take more"
                            + " than %,d Hermite polynomials; end earlier, or train on samples",
                    Math.max(sourceReach, targetReach),
                    target,
                    source,
                    Activation.MOST_TERMS));
        }
        Side rows = new Side(source, sources, (int) terms);
        Side columns = sources == targets && source.equals(target) ? rows : new Side(target, targets, (int) terms);
        return (targetOrder, sourceOrder, tile, products, out) -> {
            Lengths.scale(tile, products, rows.lengths, -1, columns.lengths, -1, out);
            sum(tile, rows.table(tile.firstSource(), sourceOrder), columns.table(tile.firstTarget(), targetOrder), out);
        };
    }

    /** Replaces the cosines by the series. If every other term is negligible, as for tanh, it runs in their squares. */
    private void sum(Tile tile, Table rows, Table columns, double[] cosines) {
        int terms = Math.min(rows.largest.length, columns.largest.length);
        double[] byParity = new double[2];
        for (int k = terms - 1; k >= 0; k--) {
            byParity[k % 2] += rows.largest[k] * columns.largest[k];
            terms = byParity[0] + byParity[1] <= error / 2 ? k : terms;
        }
        int step = Math.min(byParity[0], byParity[1]) <= error / 2 ? 2 : 1;
        int first = step == 2 && byParity[0] < byParity[1] && terms > 1 ? 1 : 0;
        int length = tile.length();
        double[] argument = step == 2 ? tile.scratch(0) : cosines;
        if (step == 2) {
            Vectors.multiply(cosines, cosines, argument, length);
        }
        double[] sums = first == 1 ? argument : cosines;
        int count = (terms - first + step - 1) / step;
        Kernels.get()
                .pairPolynomial(
                        tile.rows(),
                        tile.stride(),
                        count,
                        rows.every(step, first),
                        columns.every(step, first),
                        argument,
                        sums);
        if (first == 1) {
            Vectors.multiply(cosines, sums, cosines, length);
        }
    }

    /** The expansions of one set of points, group by group. */
    private static final class Side {
        final Lengths lengths;
        private final Expansion[] groups;
        private final Map<Integer, Table> tables = new ConcurrentHashMap<>();

        Side(Activation activation, Points points, int terms) {
            lengths = new Lengths(points);
            groups = new Expansion[points.groups()];
            Memory.require(4.0 * Double.BYTES * points.count() * terms, "the expansion of " + activation);
            Parallel.forEach(groups.length, 200.0 * points.count() * terms, group -> {
                double[] own = lengths.range(group * Tile.SIZE, points.groupSize(group));
                int needed = (int) Math.min(terms, Expansion.terms(activation, Vectors.largest(own)));
                groups[group] = new Expansion(activation, own, needed);
            });
        }

        Table table(int firstPoint, int order) {
            return tables.computeIfAbsent(firstPoint + order, key -> new Table(groups[firstPoint / Tile.SIZE], order));
        }
    }

    /** The coefficients of one order for one group, in rows of a whole tile's width, with the largest of each row. */
    private static final class Table {
        private final double[] values;
        final double[] largest;

        Table(Expansion expansion, int order) {
            double[] coefficients = expansion.coefficients(order);
            int count = expansion.count();
            largest = new double[coefficients.length / count];
            values = new double[largest.length * Tile.SIZE];
            for (int k = 0; k < largest.length; k++) {
                double[] row = Arrays.copyOfRange(coefficients, k * count, (k + 1) * count);
                System.arraycopy(row, 0, values, k * Tile.SIZE, count);
                largest[k] = Vectors.largest(row);
            }
        }

        Panel every(int step, int first) {
            return Panel.of(values, first * Tile.SIZE, step * Tile.SIZE);
        }
    }
}
