package meanfield.particles.pair;

import java.util.Arrays;
import java.util.List;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Tiles;
import meanfield.core.kernel.Vectors;
import meanfield.particles.moment.MomentScheme;

/** Products with the mixed derivative ∇_w∇_v K over all pairs of a set of neurons, which is never stored. */
public final class CrossHessian {
    private CrossHessian() {}

    /** Returns, for each field u of one vector a neuron, the field Σ_j ∇_w∇_v K(w_i, w_j) u_j. */
    public static List<Points> apply(PairKernel kernel, boolean radial, Points neurons, List<Points> fields) {
        double count = neurons.count();
        double overPairs = count * count * (neurons.dimension() * (3 + 1.0 / fields.size()) + PairSum.PAIR_OVERHEAD);
        return kernel.momentsIfCheaper(
                        neurons.dimension(), costs -> 2 * costs.gradient() * (count + costs.overhead()), overPairs)
                .map(scheme -> fields.stream()
                        .map(field -> throughMoments(scheme, neurons, field))
                        .toList())
                .orElseGet(() -> overPairs(kernel, radial, neurons, fields));
    }

    private static Points throughMoments(MomentScheme scheme, Points neurons, Points field) {
        Points image = new Points(neurons.count(), neurons.dimension());
        scheme.change(neurons, field).addGradients(neurons, image);
        return image;
    }

    private static List<Points> overPairs(PairKernel kernel, boolean radial, Points neurons, List<Points> fields) {
        int count = neurons.count();
        PairKernel.Values values = kernel.between(neurons, neurons);
        List<Points> images = fields.stream()
                .map(field -> new Points(count, neurons.dimension()))
                .toList();
        List<Radial> radials = radial
                ? fields.stream().map(field -> new Radial(neurons, field)).toList()
                : List.of();
        Tiles.forAllPairs(neurons, neurons, tile -> {
            double[] products = tile.buffer(0);
            double[] first = tile.buffer(1);
            double[] second = tile.buffer(2);
            double[] along = tile.buffer(3);
            tile.innerProducts(neurons, neurons, products);
            values.fill(1, 1, tile, products, first);
            values.fill(2, 2, tile, products, second);
            if (radial) {
                values.fill(3, 1, tile, products, tile.buffer(4));
                values.fill(1, 3, tile, products, tile.buffer(5));
            }
            for (int k = 0; k < fields.size(); k++) {
                tile.sumOverSources(first, fields.get(k), images.get(k));
                tile.innerProducts(fields.get(k), neurons, along);
                if (radial) {
                    radials.get(k).add(tile, along, second, images.get(k));
                }
                Vectors.multiply(second, along, along, tile.length());
                tile.sumOverSources(along, neurons, images.get(k));
            }
        });
        for (int k = 0; k < radials.size(); k++) {
            for (int i = 0; i < count; i++) {
                images.get(k).addScaled(i, radials.get(k).outward.data()[i], neurons);
            }
        }
        return images;
    }

    /** Returns, for each set of terms t, the sums Σ_j E_11(w_i, v_j) t_j at the targets w_i. */
    public static List<Points> sumSlopes(PairKernel kernel, Points sources, Points targets, List<Points> terms) {
        PairKernel.Values values = kernel.between(sources, targets);
        List<Points> sums = terms.stream()
                .map(term -> new Points(targets.count(), term.dimension()))
                .toList();
        Tiles.forAllPairs(sources, targets, tile -> {
            tile.innerProducts(sources, targets, tile.buffer(0));
            values.fill(1, 1, tile, tile.buffer(0), tile.buffer(1));
            for (int k = 0; k < terms.size(); k++) {
                tile.sumOverSources(tile.buffer(1), terms.get(k), sums.get(k));
            }
        });
        return sums;
    }

    /** The terms of one field that vanish on the sphere: E_13 (v·u) v, and (E_31 w·u + E_22 v·u) w. */
    private static final class Radial {
        private final Points ones;
        private final Points stretches;
        private final Points stretched;
        final Points outward;

        Radial(Points neurons, Points field) {
            int count = neurons.count();
            ones = new Points(count, 1);
            Arrays.fill(ones.data(), 1);
            stretches = new Points(count, 1);
            Arrays.setAll(stretches.data(), j -> neurons.dot(j, field));
            stretched = neurons.scaledBy(stretches.data());
            outward = new Points(count, 1);
        }

        void add(Tile tile, double[] along, double[] second, Points image) {
            tile.sumOverSources(tile.buffer(5), stretched, image);
            tile.sumOverSources(second, stretches, outward);
            Vectors.multiply(tile.buffer(4), along, tile.buffer(6), tile.length());
            tile.sumOverSources(tile.buffer(6), ones, outward);
        }
    }
}
