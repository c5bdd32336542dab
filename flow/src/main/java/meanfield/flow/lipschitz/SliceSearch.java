package meanfield.flow.lipschitz;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import meanfield.core.Parallel;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath.Coefficients;
import meanfield.flow.law.Posterior;

/**
 * The search for the suprema at one time: a scan of the box and of places where the target has mass, bisection of the
 * segments across which the posterior mean jumps, and a climb from the best points for each quantity.
 */
final class SliceSearch {
    private static final int BISECTIONS = 400;

    /** How many climbs look for the top and the bottom of the spectrum, and for (I) and (II). */
    private static final int[] STARTS = {5, 2, 4, 1};

    private static final int[] FEWER_STARTS = {4, 1, 1, 1};

    /** The most by which the log odds of two modes may change from one double to the next. The peak loses 0.1%. */
    private static final double COARSEST_ODDS = 0.1;

    final Slice slice;

    /** False if a border between modes is thinner than a double resolves. */
    final boolean resolved;

    private final ExactField field;
    private final Box box;
    private final double time;
    private final Coefficients at;
    private final List<Probe> probes = new ArrayList<>();
    private final List<double[]> summits = new ArrayList<>();
    private final double offset;
    private double widest;
    private boolean tooThin;

    /**
     * Searches.
     *
     * @param offset how far the target has been moved, which adds to the rounding of a point
     * @param places values of Y near whose images to look
     * @param neighbours finished searches at nearby times, whose summits are tried again
     */
    SliceSearch(
            ExactField field,
            Box box,
            double offset,
            double time,
            List<double[]> places,
            List<SliceSearch> neighbours,
            Checkpoint checkpoint) {
        this.field = field;
        this.box = box;
        this.offset = offset;
        this.time = time;
        at = field.path().at(time);
        double[][] found = checkpoint.remember("slice at " + time, inside -> search(places, neighbours));
        double[] tops = found[0];
        Matrix entries = Matrix.wrap(field.dimension(), field.dimension(), found[1]);
        slice = new Slice(
                time,
                Math.max(tops[0], tops[1]),
                tops[0],
                entries,
                at.noise() / at.signal(),
                tops[2],
                tops[3],
                tops[4]);
        resolved = tops[5] == 0;
        summits.addAll(Arrays.asList(found).subList(2, found.length));
        probes.clear();
    }

    /** Returns the suprema of the five numbers and a 1 if unresolved, the suprema of the Jacobian's entries, and then the summits. */
    private double[][] search(List<double[]> places, List<SliceSearch> neighbours) {
        List<double[]> points = new ArrayList<>(Arrays.asList(box.points));
        places.forEach(y -> points.add(scaled(at.signal(), y)));
        for (SliceSearch neighbour : neighbours) {
            for (double[] summit : neighbour.summits) {
                points.add(summit);
                points.add(scaled(at.signal() / Math.max(neighbour.at.signal(), 1e-9), summit));
            }
        }
        scan(points);
        bisect();
        Stream<double[]> reached = climb();
        return Stream.concat(suprema(), reached).toArray(double[][]::new);
    }

    /** Tells whether a field is cheap enough, and of few enough dimensions, for a search to reach four digits. */
    static boolean isThorough(ExactField field) {
        return field.dimension() <= 3 && field.target().termsPerPosterior() <= 1e4;
    }

    /** Tells whether a field is so dear that a search should also scan fewer points. */
    static boolean isCostly(ExactField field) {
        return field.target().termsPerPosterior() > 1e5;
    }

    private static double[] scaled(double factor, double[] x) {
        return Arrays.stream(x).map(coordinate -> factor * coordinate).toArray();
    }

    private void scan(List<double[]> points) {
        Probe[] scanned = new Probe[points.size()];
        Parallel.forRanges(points.size(), 8, Double.POSITIVE_INFINITY, (from, to) -> {
            for (int i = from; i < to; i++) {
                scanned[i] = new Probe(points.get(i), box.spacing);
            }
        });
        Arrays.stream(scanned).forEach(this::keep);
    }

    private Probe keep(Probe probe) {
        probes.add(probe);
        widest = Math.max(widest, probe.topVariance);
        return probe;
    }

    private void bisect() {
        Crossings<Probe> crossings = new Crossings<>(this::hiddenVariance);
        box.edges.forEach(edge -> crossings.add(probes.get(edge[0]), probes.get(edge[1])));
        for (int i = box.points.length; i < probes.size(); i++) {
            crossings.add(probes.get(i), probes.get(Box.nearest(box.points, probes.get(i).point, 1)[0]));
            crossings.add(probes.get(i), probes.get(i - 1));
        }
        crossings.bisect(isCostly(field) ? BISECTIONS / 4 : BISECTIONS, (x, scale) -> keep(new Probe(x, scale)));
    }

    /**
     * The posterior mean has the derivative (a/σ²) Cov(Y). Where it jumps by J more than that explains, the posterior
     * is split in between, which adds J²/4 to its variance. Returns that variance, if it would be the largest so far.
     */
    private double hiddenVariance(Probe from, Probe to) {
        double gain = at.signal() / (2 * at.noise() * at.noise());
        double[] unexplained = new double[from.point.length];
        for (int i = 0; i < unexplained.length; i++) {
            unexplained[i] = to.mean[i] - from.mean[i];
            for (int j = 0; j < unexplained.length; j++) {
                unexplained[i] -= gain * (from.covariance[i][j] + to.covariance[i][j]) * (to.point[j] - from.point[j]);
            }
        }
        double change = Box.distance(from.mean, to.mean);
        double jump = Math.min(Vectors.norm(unexplained), change);
        double variance = jump * jump / 4 + Math.max(from.topVariance, to.topVariance);
        boolean hides = jump > 0.03 * change && variance > 1.001 * widest;
        tooThin |= hides
                && gain * jump * grain(from, jump) > COARSEST_ODDS
                && Box.distance(from.point, to.point) < 4 * grain(from, jump);
        return hides ? variance : 0;
    }

    /** Between modes Δ apart the variance is Δ²/4, and the log odds have the slope aΔ/σ². */
    private boolean isTooSteep(Probe probe) {
        double width = 2 * Math.sqrt(probe.topVariance);
        return at.signal() * width * grain(probe, width) > COARSEST_ODDS * at.noise() * at.noise();
    }

    /** Returns the rounding of x − aY, for modes that are this far apart. */
    private double grain(Probe probe, double width) {
        return Math.ulp(Vectors.largest(probe.point) + at.signal() * (offset + width));
    }

    /** Returns the highest point for each quantity. */
    private Stream<double[]> climb() {
        List<Climb<Probe>> climbs = new ArrayList<>();
        int[] counts = isThorough(field) ? STARTS : FEWER_STARTS;
        List<Probe> starts = new ArrayList<>();
        List<ToDoubleFunction<Probe>> heights = List.of(
                probe -> probe.top,
                probe -> -probe.bottom,
                probe -> Math.log(probe.offDiagonal),
                probe -> Math.log(probe.varianceExcess));
        for (int k = 0; k < heights.size(); k++) {
            Climb<Probe> climb = new Climb<>(Probe::new, heights.get(k));
            for (Probe start : climb.starts(probes, counts[k])) {
                climbs.add(climb);
                starts.add(start);
            }
        }
        Probe[] reached = new Probe[starts.size()];
        Parallel.forEach(
                reached.length,
                Double.POSITIVE_INFINITY,
                k -> reached[k] = climbs.get(k).from(starts.get(k)));
        Collections.addAll(probes, reached);
        return heights.stream().map(height -> Collections.max(probes, Comparator.comparingDouble(height)).point);
    }

    private Stream<double[]> suprema() {
        double[] tops = {
            largest(probe -> probe.top),
            largest(probe -> -probe.bottom),
            largest(probe -> probe.offDiagonal),
            largest(probe -> probe.varianceExcess),
            largest(probe -> probe.variance),
            tooThin || probes.stream().anyMatch(this::isTooSteep) ? 1 : 0
        };
        Matrix entries = Matrix.from(
                field.dimension(), field.dimension(), (i, j) -> largest(probe -> Math.abs(probe.jacobian.get(i, j))));
        return Stream.of(tops, entries.data());
    }

    private double largest(ToDoubleFunction<Probe> quantity) {
        return probes.stream().mapToDouble(quantity).max().orElseThrow();
    }

    /** What is measured at one point of the box. */
    private final class Probe implements Climb.Site {
        final double[] point;
        final double scale;
        final double[] mean;
        final double[][] covariance;
        final Matrix jacobian;
        final double top;
        final double bottom;
        final double topVariance;
        double offDiagonal;
        double varianceExcess;
        double variance;

        Probe(double[] x, double scale) {
            point = box.clamp(x);
            Posterior posterior = field.posterior(time, point);
            mean = posterior.mean();
            covariance = posterior.covariance();
            double[][] curvature = posterior.curvature();
            jacobian = field.jacobian(time, covariance, curvature);
            double[] eigenvalues = Spectrum.valuesOf(jacobian);
            top = eigenvalues[0];
            bottom = eigenvalues[eigenvalues.length - 1];
            // ∇v = (σ′/σ) I + c (a/σ²) Cov(Y), so the two matrices have the same top eigenvector.
            double shrink = at.noiseRate() / at.noise();
            double factor = (at.signalRate() - at.signal() * shrink) * at.signal() / (at.noise() * at.noise());
            topVariance = factor > 0 ? Math.max(0, top - shrink) / factor : 0;
            // Where log p is convex, as on a border, its curvature gives the width of the peak that a climb must
            // resolve.
            double convexity = (topVariance * Math.pow(at.signal() / at.noise(), 2) - 1) / (at.noise() * at.noise());
            this.scale = convexity > 0 ? Math.min(scale, 10 / Math.sqrt(convexity)) : scale;
            for (int i = 0; i < point.length; i++) {
                variance = Math.max(variance, covariance[i][i]);
                varianceExcess = Math.max(varianceExcess, Math.abs(curvature[i][i]) * at.noise() * at.noise());
                for (int j = 0; j < i; j++) {
                    offDiagonal = Math.max(offDiagonal, Math.abs(covariance[i][j]));
                }
            }
        }

        @Override
        public double[] point() {
            return point;
        }

        @Override
        public double scale() {
            return scale;
        }

        /** The top eigenvector points across a sheet between modes, and the others along it. */
        @Override
        public Matrix compass() {
            if (box.isOnFace(point)) {
                return Climb.Site.super.compass();
            }
            return Climb.axesOf(jacobian);
        }

        @Override
        public double firstStep(int direction) {
            return (direction == 0 ? scale : box.spacing) / 2;
        }
    }
}
