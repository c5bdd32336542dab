package meanfield.particles.pair;

import java.util.Arrays;
import java.util.Optional;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Tile;
import meanfield.core.kernel.Vectors;
import meanfield.particles.activation.Activation;
import meanfield.particles.activation.Blur;

/**
 * The kernel of two {@link Blur}s, at a cost that does not depend on the lengths. For each pair of their Gaussians, the
 * arguments have the variances A = |w|² + s² and B = |v|² + s′², and the correlation c = w·v / √(AB). The bases are
 * homogeneous, so E_ab is a function of c times powers of A and B.
 */
record BlurredKernel(Blur target, Blur source) implements PairKernel {
    /** Between unit vectors, a Hermite series of so many terms costs about as much. */
    static final int EQUAL_SERIES = 5000;

    static Optional<BlurredKernel> of(Activation target, Activation source, double error) {
        return target.blur(error).flatMap(first -> source.blur(error).map(second -> new BlurredKernel(first, second)));
    }

    /** Returns the kernel that takes, for each two sets of points, whichever of this and the series costs less. */
    PairKernel or(SeriesKernel series) {
        return (sources, targets) -> {
            double cost = (3 + 2.8 * target.count() * source.count()) * sources.count() * targets.count();
            return (series.cost(sources, targets) < cost ? series : this).between(sources, targets);
        };
    }

    @Override
    public Values between(Points sources, Points targets) {
        double[][] rows = reciprocalDeviations(source, sources);
        double[][] columns = reciprocalDeviations(target, targets);
        return (targetOrder, sourceOrder, tile, products, out) -> {
            OfCorrelation function = ofCorrelation(targetOrder, sourceOrder);
            // One source at a time meets all Gaussians of all targets, which makes loops long enough to vectorise.
            int stride = tile.stride();
            int length = target.count() * stride;
            double[] scales = new double[length];
            double[] weights = new double[length];
            for (int at = 0; at < length; at++) {
                scales[at] = columns[at / stride][tile.firstTarget() + at % stride];
                weights[at] = weight(target, at / stride, scales[at], targetOrder);
            }
            double[] scaled = new double[length];
            double[] sums = new double[length];
            Arrays.fill(out, 0, tile.length(), 0);
            for (int row = 0; row < tile.rows(); row++) {
                Kernels.get()
                        .multiplyRows(
                                length / stride,
                                stride,
                                Panel.of(products, row * stride, 0),
                                Panel.of(scales, 0, stride),
                                Panel.of(scaled, 0, stride),
                                false);
                Arrays.fill(sums, 0);
                for (int gaussian = 0; gaussian < source.count(); gaussian++) {
                    double scale = rows[gaussian][tile.firstSource() + row];
                    function.add(weight(source, gaussian, scale, sourceOrder), scale, scaled, sums, tile);
                }
                Kernels.get()
                        .multiplyRows(
                                length / stride,
                                stride,
                                Panel.of(sums, 0, stride),
                                Panel.of(weights, 0, stride),
                                Panel.of(out, row * stride, 0),
                                true);
            }
        };
    }

    /** Returns 1/√A, by Gaussian and point. */
    private static double[][] reciprocalDeviations(Blur blur, Points points) {
        Lengths lengths = new Lengths(points);
        double[][] table = new double[blur.count()][points.groups() * Tile.SIZE];
        for (int gaussian = 0; gaussian < table.length; gaussian++) {
            double variance = blur.variance(gaussian);
            Arrays.setAll(table[gaussian], i -> 1 / Math.sqrt(lengths.at(i) * lengths.at(i) + variance));
        }
        return table;
    }

    /** The sign is homogeneous of degree 0 and ReLU of degree 1, and each derivative lowers that by one. */
    private static double weight(Blur blur, int gaussian, double reciprocal, int order) {
        double weight = blur.ofSign() ? blur.weight(gaussian) : blur.weight(gaussian) / reciprocal;
        for (int k = 0; k < order; k++) {
            weight *= reciprocal;
        }
        return weight;
    }

    /** Returns E_ab for the two bases at standard Gaussians of correlation c. */
    private OfCorrelation ofCorrelation(int a, int b) {
        if (target.ofSign() != source.ofSign()) {
            return target.ofSign() ? signAndRelu(a, b) : signAndRelu(b, a);
        }
        int orders = 10 * Math.max(a, b) + Math.min(a, b);
        return target.ofSign() ? signs(orders) : relus(orders);
    }

    private static OfCorrelation signs(int orders) {
        double factor = 2 / Math.PI;
        return switch (orders) {
            case 0 -> arcsin(factor, 0, false);
            case 11 -> overSine(1, factor, 1);
            case 20 -> overSine(1, factor, 0, -1);
            case 22 -> overSine(3, factor, 0, 1);
            case 31 -> overSine(3, factor, -1);
            default -> overSine(3, factor, 0, 3, 0, -2);
        };
    }

    private static OfCorrelation relus(int orders) {
        double factor = 0.5 / Math.PI;
        return switch (orders) {
            case 0, 11 -> arcsin(factor, 0.25, orders == 0);
            case 20 -> overSine(1, factor, 1, 0, -1);
            case 22 -> overSine(1, factor, 1);
            case 31 -> overSine(1, factor, 0, -1);
            default -> overSine(1, factor, -1, 0, 2);
        };
    }

    /** The sign is odd, so only the odd part of ReLU counts, which is x/2. */
    private static OfCorrelation signAndRelu(int ofSign, int ofRelu) {
        double[] coefficients = {0, 0};
        if (ofRelu < 2) {
            double[] byOrder = {1, 1, -1, -1, 3};
            coefficients[1 - ofRelu] = byOrder[ofSign] / Math.sqrt(2 * Math.PI);
        }
        return overSine(0, 1, coefficients);
    }

    /** Returns offset + factor · arcsin c, or if {@code integrated} its integral from −1, where it must then be 0. */
    private static OfCorrelation arcsin(double factor, double offset, boolean integrated) {
        return (weight, scale, x, sums, tile) -> {
            double[] c = tile.scratch(0);
            double[] values = tile.scratch(1);
            for (int i = 0; i < x.length; i++) {
                c[i] = scale * x[i];
            }
            Kernels.get().arcsin(factor, offset, c, values, x.length);
            for (int i = 0; i < (integrated ? x.length : 0); i++) {
                values[i] = values[i] * c[i] + factor * Math.sqrt(Math.abs(1 - c[i] * c[i]));
            }
            Vectors.addScaled(weight, values, sums, 0, x.length);
        };
    }

    /**
     * Returns factor times a cubic in c, over √(1 − c²) to the power 0, 1 or 3. For the longest neurons 1 − c² is lost
     * in rounding, and a constant keeps it from 0.
     */
    private static OfCorrelation overSine(int power, double factor, double... coefficients) {
        double[] cubic = Arrays.copyOf(coefficients, 4);
        double c0 = cubic[0], c1 = cubic[1], c2 = cubic[2], c3 = cubic[3];
        // One loop without a branch serves all three powers. The root and the division hide the rest of its work.
        double constant = power == 0 ? 1 : 0, linear = power == 1 ? 1 : 0, cubed = power == 3 ? 1 : 0;
        return (weight, scale, x, sums, tile) -> {
            double size = weight * factor;
            for (int i = 0; i < x.length; i++) {
                double c = scale * x[i];
                double square = Math.abs(1 - c * c) + 1e-17;
                sums[i] += size
                        * (c0 + c * (c1 + c * (c2 + c * c3)))
                        / Math.sqrt(constant + square * (linear + cubed * square * square));
            }
        };
    }

    /** A function of the correlation. */
    private interface OfCorrelation {
        /** Adds the weight times its value at each correlation scale · x. It may use the tile's scratch. */
        void add(double weight, double scale, double[] x, double[] sums, Tile tile);
    }
}
