package meanfield.particles.pair;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import meanfield.core.Parallel;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Tiles;
import meanfield.core.kernel.Vectors;
import meanfield.particles.moment.MomentCosts;
import meanfield.particles.moment.MomentScheme;
import org.jspecify.annotations.Nullable;

/**
 * w ↦ Σ_j weight_j K(w, v_j). At the sources themselves it visits each pair once, so K must then be symmetric.
 * A polynomial K goes through moments where that costs less.
 */
public final class PairSum implements Potential {
    /** What a pair costs beside its products, in their multiply-adds. */
    static final int PAIR_OVERHEAD = 8;

    /** The sources' outer products are formed for about this many numbers at a time. */
    private static final int OUTER_PRODUCT_BATCH = 1 << 20;

    private final PairKernel kernel;
    private final boolean radial;
    private final Points sources;
    private final Points weights;
    private MomentScheme.@Nullable Sum moments;

    public PairSum(PairKernel kernel, boolean radial, Points sources, double[] weights) {
        this.kernel = kernel;
        this.radial = radial;
        this.sources = sources;
        this.weights = Points.copyOf(weights, 0, weights.length, 1);
    }

    /** Returns the value at each target. */
    public double[] values(Points targets) {
        double perPair = (sources.dimension() + PAIR_OVERHEAD) * (targets == sources ? 0.5 : 1);
        return moments(targets, MomentCosts::pass, perPair)
                .map(sum -> sum.values(targets))
                .orElseGet(() -> valuesOverPairs(targets));
    }

    /** Returns the {@link #inner} product with itself. */
    public double square() {
        return inner(this);
    }

    /** Returns the sum of its values at the sources of another sum of the same kernel, with their weights. */
    public double inner(PairSum other) {
        double perPair = (sources.dimension() + PAIR_OVERHEAD) * (other == this ? 0.5 : 1);
        double count = sources.count();
        double otherCount = other.sources.count();
        return kernel.momentsIfCheaper(
                        sources.dimension(),
                        costs -> costs.pass() * ((other == this ? count : count + otherCount) + costs.overhead()),
                        perPair * count * otherCount)
                .map(scheme -> moments(scheme).inner(other.moments(scheme)))
                .orElseGet(() -> Vectors.dot(other.weights.data(), valuesOverPairs(other.sources)));
    }

    @Override
    public void addGradients(Points targets, Points gradients) {
        momentsForGradients(targets)
                .ifPresentOrElse(
                        sum -> sum.addGradients(targets, gradients), () -> addGradientsOverPairs(targets, gradients));
    }

    /** Returns its moments if the gradients at the sources go through them, and the Hessians can. */
    public Optional<MomentScheme.Sum> momentsIfSuited() {
        return momentsForGradients(sources)
                .filter(sum -> kernel.moments(sources.dimension()).hasRoomForHessians());
    }

    /** Returns the sum as a polynomial whatever that costs, for a kernel that is one. */
    public MomentScheme.Sum moments() {
        return moments(kernel.moments(sources.dimension()));
    }

    @Override
    public void addHessians(Points targets, Points hessians) {
        moments(targets, MomentCosts::hessian, sources.dimension() + PAIR_OVERHEAD + hessians.dimension())
                .ifPresentOrElse(
                        sum -> sum.addHessians(targets, hessians), () -> addHessiansOverPairs(targets, hessians));
    }

    private Optional<MomentScheme.Sum> momentsForGradients(Points targets) {
        double perPair = (sources.dimension() + PAIR_OVERHEAD) * (targets == sources ? 0.5 : 1) + sources.dimension();
        return moments(targets, MomentCosts::gradient, perPair);
    }

    private Optional<MomentScheme.Sum> moments(
            Points targets, ToDoubleFunction<MomentCosts> perTarget, double perPair) {
        return kernel.momentsIfCheaper(
                        sources.dimension(),
                        costs -> costs.pass() * sources.count()
                                + perTarget.applyAsDouble(costs) * (targets.count() + costs.overhead()),
                        perPair * sources.count() * targets.count())
                .map(this::moments);
    }

    private synchronized MomentScheme.Sum moments(MomentScheme scheme) {
        if (moments == null) {
            moments = scheme.sum(sources, weights.data());
        }
        return moments;
    }

    private double[] valuesOverPairs(Points targets) {
        PairKernel.Values values = kernel.between(sources, targets);
        Points sums = new Points(targets.count(), 1);
        forTiles(targets, (tile, mirrored) -> add(tile, values, 0, 0, mirrored, weights, sums));
        return sums.data();
    }

    private void addGradientsOverPairs(Points targets, Points gradients) {
        PairKernel.Values values = kernel.between(sources, targets);
        Points weighted = sources.scaledBy(weights.data());
        Points outward = new Points(targets.count(), 1);
        forTiles(targets, (tile, mirrored) -> {
            add(tile, values, 1, 1, mirrored, weighted, gradients);
            if (radial) {
                add(tile, values, 2, 0, mirrored, weights, outward);
            }
        });
        for (int i = 0; radial && i < targets.count(); i++) {
            gradients.addScaled(i, outward.data()[i], targets);
        }
    }

    private void addHessiansOverPairs(Points targets, Points hessians) {
        int batch = Math.max(1, OUTER_PRODUCT_BATCH / hessians.dimension() / Tile.SIZE) * Tile.SIZE;
        for (int from = 0; from < sources.count(); from += batch) {
            int to = Math.min(sources.count(), from + batch);
            new PairSum(kernel, radial, sources.slice(from, to), Arrays.copyOfRange(weights.data(), from, to))
                    .addHessiansAtOnce(targets, hessians);
        }
    }

    private void addHessiansAtOnce(Points targets, Points hessians) {
        int count = targets.count();
        PairKernel.Values values = kernel.between(sources, targets);
        Points weighted = sources.scaledBy(weights.data());
        Points outerProducts = new Points(sources.count(), hessians.dimension());
        Parallel.forRanges(sources.count(), Tile.SIZE, 8.0 * outerProducts.data().length, (from, to) -> {
            for (int j = from; j < to; j++) {
                addOuterProduct(j, 1, weighted, sources, outerProducts);
            }
        });
        Points isotropic = new Points(count, 1);
        Points outward = new Points(count, 1);
        Points mixed = new Points(radial ? count : 0, targets.dimension());
        forTiles(targets, (tile, mirrored) -> {
            add(tile, values, 2, 2, false, outerProducts, hessians);
            if (radial) {
                add(tile, values, 2, 0, false, weights, isotropic);
                add(tile, values, 4, 0, false, weights, outward);
                add(tile, values, 3, 1, false, weighted, mixed);
            }
        });
        for (int i = 0; radial && i < count; i++) {
            addOuterProduct(i, outward.data()[i], targets, targets, hessians);
            addOuterProduct(i, 1, targets, mixed, hessians);
            addOuterProduct(i, 1, mixed, targets, hessians);
            for (int k = 0; k < targets.dimension(); k++) {
                hessians.data()[hessians.offset(i) + k * (k + 3) / 2] +=
                        isotropic.data()[i];
            }
        }
    }

    private void forTiles(Points targets, Body body) {
        boolean own = targets == sources;
        Consumer<Tile> visit = tile -> {
            tile.innerProducts(sources, targets, tile.buffer(0));
            body.run(tile, own && tile.firstSource() != tile.firstTarget());
        };
        if (own) {
            Tiles.forUnorderedPairs(sources, visit);
        } else {
            Tiles.forAllPairs(sources, targets, visit);
        }
    }

    /** Adds Σ_j E_ab terms_j to each target's sum, and in a mirrored tile the same with the roles exchanged. */
    private void add(Tile tile, PairKernel.Values values, int a, int b, boolean mirrored, Points terms, Points sums) {
        // With no radial terms to come, the values may overwrite the inner products, which halves the cache used.
        double[] filled = tile.buffer(!radial && kernel.fillsInPlace() ? 0 : 1);
        values.fill(a, b, tile, tile.buffer(0), filled);
        tile.sumOverSources(filled, terms, sums);
        if (mirrored) {
            if (a != b) {
                values.fill(b, a, tile, tile.buffer(0), filled);
            }
            tile.sumOverTargets(filled, terms, sums);
        }
    }

    /** Adds the lower triangle of factor · left rightᵀ, for one point of each set. */
    private static void addOuterProduct(int point, double factor, Points left, Points right, Points triangles) {
        int at = triangles.offset(point);
        for (int k = 0; k < left.dimension(); k++) {
            double scale = factor * left.data()[left.offset(point) + k];
            Vectors.addScaled(scale, right.data(), right.offset(point), triangles.data(), at, k + 1);
            at += k + 1;
        }
    }

    /** Work on a tile whose first buffer holds the inner products. A mirrored one stands for its transpose too. */
    private interface Body {
        void run(Tile tile, boolean mirrored);
    }
}
