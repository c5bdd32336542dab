package meanfield.particles.infinite;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;

/**
 * The integrand of (3.14): strong · ∫sinh²(r − mean r) dρ + weak · sinh²(range of r / 2), under the best split of H. The
 * top eigenfunctions v, each with all its copies, give strong = ‖H‖ sup Σ|v|², and the next eigenvalue is the weak part.
 */
final class DelocalisedPenalty implements Penalty {
    private static final int MOST_SPLITS = 6;

    /** The last columns of a block count as weak while their squares add up to less than this share of all. */
    private static final double WEAK_SHARE = 1e-4;

    /** A search takes the maximum of r as this times the logarithm of the sum of e^(r / this). */
    private static final double SOFTNESS = 0.02;

    private final Snapshot nodes;
    private final List<Split> splits = new ArrayList<>();

    DelocalisedPenalty(Snapshot nodes) {
        this.nodes = nodes;
        List<Mode> modes = new ArrayList<>();
        double dropped = 0;
        for (Harmonics harmonics : nodes.flow().harmonics()) {
            dropped = Math.max(dropped, addModes(harmonics, modes));
        }
        modes.sort(Comparator.comparingDouble(mode -> -mode.value()));
        // Σ|v|² is a trigonometric polynomial of degree 2k in the angle, so its supremum is at most its largest value
        // on a
        // grid of spacing h, over cos kh.
        int degree = nodes.flow().harmonics().get(0).highestDegree();
        int intervals = 32 * degree;
        double[] grid = Matrix.from(
                        intervals + 1,
                        2,
                        (i, k) -> k == 0
                                ? StrictMath.cos(Math.PI * i / intervals)
                                : StrictMath.sin(Math.PI * i / intervals))
                .data();
        double scale = modes.get(0).value() / StrictMath.cos(Math.PI * degree / intervals);
        double[] squares = new double[intervals + 1];
        splits.add(new Split(0, modes.get(0).value() + dropped));
        for (int count = 1;
                count <= Math.min(MOST_SPLITS, modes.size())
                        && modes.get(count - 1).value() > 1e-10 * scale;
                count++) {
            modes.get(count - 1).addSquares(grid, squares);
            splits.add(new Split(
                    scale * Vectors.largest(squares),
                    (count < modes.size() ? modes.get(count).value() : 0) + dropped));
        }
    }

    @Override
    public double fromAbove(double[] r, double[] slack, double range, double accuracy) {
        double spread = spread(new Hyperbolic(r, nodes.mean(r)));
        return best(spread, range).rate(spread, range);
    }

    @Override
    public double smoothed(double[] r, double[] slack, double[] byR, double[] bySlack) {
        Hyperbolic gauge = new Hyperbolic(r, nodes.mean(r));
        double[] highs = new double[r.length];
        double[] lows = new double[r.length];
        double range = softMaximum(r, 1, highs) + softMaximum(r, -1, lows);
        double spread = spread(gauge);
        Split split = best(spread, range);
        double[] slopes = new double[r.length];
        Vectors.multiply(gauge.sinh, gauge.cosh, slopes, r.length);
        double mean = nodes.mean(slopes);
        double byRange = split.weak * StrictMath.sinh(range) / 2;
        for (int i = 0; i < r.length; i++) {
            byR[i] += 2 * split.strong * nodes.masses()[i] * (slopes[i] - mean) + byRange * (highs[i] - lows[i]);
        }
        return split.rate(spread, range);
    }

    /** Adds the eigenfunctions of a block without its last columns, and returns the trace of those columns. */
    private double addModes(Harmonics harmonics, List<Mode> modes) {
        double[][] factor = nodes.factor(harmonics);
        double[] squares = Arrays.stream(factor)
                .mapToDouble(column -> Vectors.dot(column, column))
                .toArray();
        double allowed = WEAK_SHARE
                * Math.max(
                        Vectors.sum(squares),
                        modes.stream().mapToDouble(Mode::value).max().orElse(0));
        int kept = factor.length;
        double dropped = 0;
        while (kept > 1 && dropped + squares[kept - 1] <= allowed) {
            dropped += squares[--kept];
        }
        Spectrum spectrum = Spectrum.of(Matrix.from(kept, kept, (i, j) -> Vectors.dot(factor[i], factor[j])));
        IntStream.range(0, kept).forEach(k -> modes.add(new Mode(harmonics, spectrum, k)));
        return dropped;
    }

    private double spread(Hyperbolic gauge) {
        double[] squares = new double[gauge.sinh.length];
        Vectors.multiply(gauge.sinh, gauge.sinh, squares, squares.length);
        return nodes.mean(squares);
    }

    private Split best(double spread, double range) {
        return splits.stream()
                .min(Comparator.comparingDouble(split -> split.rate(spread, range)))
                .orElseThrow();
    }

    /** Returns about the maximum of sign · r, and writes its derivatives in sign · r. */
    private static double softMaximum(double[] r, int sign, double[] shares) {
        double top = Arrays.stream(r).map(value -> sign * value).max().orElseThrow();
        Arrays.setAll(shares, i -> Math.max(-50, (sign * r[i] - top) / SOFTNESS));
        Kernels.get().exp(shares, shares.length);
        Vectors.scale(1 / Vectors.sum(shares), shares);
        return sign * Vectors.dot(shares, r);
    }

    private record Split(double strong, double weak) {
        double rate(double spread, double range) {
            double half = StrictMath.sinh(range / 2);
            return strong * spread + weak * half * half;
        }
    }

    /** An eigenfunction G y / √λ of H, for an eigenvector y of GᵀG. */
    private record Mode(Harmonics harmonics, Spectrum spectrum, int index) {
        double value() {
            return spectrum.value(index);
        }

        /** Adds |v|², summed over the copies of the block, at these neurons (α, s). */
        void addSquares(double[] neurons, double[] squares) {
            double[] weights = new double[squares.length];
            Arrays.fill(weights, 1 / Math.sqrt(value()));
            double[] v = Vectors.combination(spectrum.vector(index), harmonics.gradients(neurons, weights));
            for (int i = 0; i < v.length; i++) {
                squares[i % squares.length] += v[i] * v[i];
            }
        }
    }
}
