package meanfield.flow.lipschitz;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Checks;
import meanfield.core.Progress;
import meanfield.core.function.Integral;
import meanfield.core.kernel.Vectors;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.ProbabilityPath.Coefficients;
import org.hipparchus.analysis.solvers.BrentSolver;

/**
 * The Lipschitz constant Γ_t of an exact field over a {@link Region}, through time. Every supremum comes
 * from a search, and so is a lower estimate.
 */
public final class LipschitzProfile {
    /** The most {@link meanfield.flow.law.Target#termsPerPosterior} that a search takes on. */
    public static final double MAX_TERMS = 2e6;

    /** The most dimensions that a search takes on. */
    public static final int MAX_DIMENSION = 32;

    /** The largest box that a search takes on. */
    public static final double MAX_RADIUS = 1e6;

    private static final int USUAL_SEARCHES = 100;

    /** Past this many times, what is left to resolve is the search's own scatter, so values are interpolated. */
    private static final int MOST_SEARCHES = 600;

    private static final int DRAWS = 64;
    private static final int LANDMARKS = 128;
    private static final int BORDERS = 8;
    private static final int MOST_CUTS = 20;

    private final ExactField field;
    private final Region region;
    private final Box starts;
    private final Progress progress;
    private final List<double[]> places;
    private final Corners corners;
    private final NavigableMap<Double, SliceSearch> searches = new TreeMap<>();
    private final CovarianceDecay decay;
    private final List<Span> spans = new ArrayList<>();

    private record Span(double from, double to, Integral lipschitz, Integral oneSided) {}

    private LipschitzProfile(ExactField field, Region region, Progress progress) {
        this.field = field;
        this.region = region;
        this.progress = progress;
        starts = new Box(
                field.dimension(),
                region.radius(),
                SliceSearch.isCostly(field) ? 169 : Math.min(169 * field.dimension(), 729));
        List<double[]> landmarks = field.target().landmarks();
        corners = new Corners(landmarks, region);
        places = new ArrayList<>(landmarks.subList(0, Math.min(LANDMARKS, landmarks.size())));
        places.addAll(List.of(field.target().draw(DRAWS, new SplittableRandom(1))));

        double splitTime = Math.pow(2, -1 / field.path().gamma());
        search(splitTime);
        List<Slice> finest = IntStream.range(0, 4)
                .mapToObj(k -> search(timeOfResolution(splitTime, Math.pow(2, k / 2.0))))
                .toList();
        double tolerance = SliceSearch.isThorough(field) ? 2e-4 : 4e-3;
        search(0);
        double[] cuts = cuts(Stream.concat(landmarks.stream(), places.stream()));
        for (int k = 1; k < cuts.length; k++) {
            spans.add(span(cuts[k], cuts[k - 1], tolerance));
        }
        decay = CovarianceDecay.of(splitTime, slices(), finest);
        progress.report("Lipschitz search", 1);
    }

    /** Searches the region at as many times as the integrals need to reach about three digits. */
    public static LipschitzProfile of(ExactField field, Region region, Progress progress) {
        requireSearchable(field);
        return new LipschitzProfile(region.centred(field), region, progress);
    }

    /** Searches the fixed box [−radius, radius]^d, wherever the target lies. */
    public static LipschitzProfile of(ExactField field, double radius, Progress progress) {
        return of(field, Region.fixed(field.dimension(), radius), progress);
    }

    /** Throws {@link IllegalArgumentException} if the field is past the limits of a search. */
    public static void requireSearchable(ExactField field) {
        double terms = field.target().loosened().termsPerPosterior();
        Checks.require(
                field.dimension() <= MAX_DIMENSION,
                "the Lipschitz search takes at most " + MAX_DIMENSION + " dimensions, not " + field.dimension());
        Checks.require(
                terms <= MAX_TERMS,
                ("this target sums %.1e terms at each point, and the Lipschitz search takes at most %.0e;"
                                + " use fewer rows, components or coupled ridges")
                        .formatted(terms, MAX_TERMS));
    }

    /** Returns ∫|σ′/σ| dt over [0, 1] by quadrature. By Lemma 3.3 it is log(1/σ_min) for every schedule. */
    public static double noiseRateIntegral(ProbabilityPath path) {
        return Integral.of(
                        time -> Math.abs(
                                path.at(time).noiseRate() / path.at(time).noise()),
                        0,
                        1,
                        1e-6,
                        1)
                .valueTo(1);
    }

    /** Returns ∫Γ_t dt over [0, 1], the exponent of Grönwall's factor in Theorem 2.1. */
    public double integral() {
        return integralTo(1);
    }

    /** Returns ∫Γ_t dt from 0 to a time in [0, 1]. */
    public double integralTo(double time) {
        return sumTo(time, Span::lipschitz);
    }

    /** Returns the integral over [0, 1] of the supremum of the top eigenvalue of ∇v_t. */
    public double oneSidedIntegral() {
        return oneSidedIntegralTo(1);
    }

    /** Returns that integral from 0 to a time in [0, 1]. */
    public double oneSidedIntegralTo(double time) {
        return sumTo(time, Span::oneSided);
    }

    /** Returns the estimated error of the quadrature in {@link #integral}. That of the search is not known. */
    public double integralError() {
        return errorOf(Span::lipschitz);
    }

    /** Returns the same for {@link #oneSidedIntegral}. */
    public double oneSidedIntegralError() {
        return errorOf(Span::oneSided);
    }

    /** Returns false if a border between modes was thinner than a double resolves, so that the truth may be far larger. */
    public boolean resolved() {
        return searches.values().stream().allMatch(search -> search.resolved);
    }

    /** Returns the suprema at each time that was searched, from 0 to 1. */
    public List<Slice> slices() {
        return searches.values().stream().map(search -> search.slice).toList();
    }

    /** Returns the measured rates and constants of Assumption 3.4. */
    public CovarianceDecay decay() {
        return decay;
    }

    /**
     * Returns falling times from 1 to 0. Mass far outside the box of starts changes the field while the signal
     * is still tiny, which quadrature over all of [0, 1] would step over.
     */
    private double[] cuts(Stream<double[]> mass) {
        double extent = mass.mapToDouble(Vectors::largest).max().orElse(0);
        DoubleStream early = DoubleStream.iterate(
                        1.0 / 8, signal -> signal * extent > region.radius(), signal -> signal / 8)
                .limit(MOST_CUTS)
                .map(signal -> Math.pow(signal, 1 / field.path().gamma()));
        return DoubleStream.concat(DoubleStream.concat(DoubleStream.of(1), early), DoubleStream.of(0))
                .toArray();
    }

    private Span span(double from, double to, double tolerance) {
        return new Span(
                from,
                to,
                Integral.of(time -> valueAt(time, Slice::lipschitz), from, to, tolerance, 1),
                Integral.of(time -> valueAt(time, Slice::oneSided), from, to, tolerance, 1));
    }

    private double errorOf(Function<Span, Integral> integral) {
        return spans.stream()
                .mapToDouble(span -> integral.apply(span).errorTo(span.to))
                .sum();
    }

    private double sumTo(double time, Function<Span, Integral> integral) {
        return spans.stream()
                .filter(span -> span.from < time)
                .mapToDouble(span -> integral.apply(span).valueTo(Math.min(time, span.to)))
                .sum();
    }

    /** Returns the time from {@code earliest} on at which σ_t / t^γ is nearest to this multiple of σ_min. */
    private double timeOfResolution(double earliest, double multiple) {
        double wanted = multiple * field.path().schedule().sigmaMin();
        if (resolution(earliest) <= wanted) {
            return earliest;
        }
        return new BrentSolver(1e-16, 1e-16, 0).solve(1000, time -> Math.log(resolution(time) / wanted), earliest, 1);
    }

    private double resolution(double time) {
        Coefficients at = field.path().at(time);
        return at.noise() / at.signal();
    }

    private double valueAt(double time, ToDoubleFunction<Slice> quantity) {
        if (searches.size() < MOST_SEARCHES || searches.containsKey(time)) {
            return quantity.applyAsDouble(search(time));
        }
        Slice before = searches.floorEntry(time).getValue().slice;
        Slice after = searches.ceilingEntry(time).getValue().slice;
        double share = (time - before.time()) / (after.time() - before.time());
        return (1 - share) * quantity.applyAsDouble(before) + share * quantity.applyAsDouble(after);
    }

    private Slice search(double time) {
        SliceSearch search = searches.get(time);
        if (search == null) {
            List<SliceSearch> neighbours = Stream.of(searches.lowerEntry(time), searches.higherEntry(time))
                    .filter(Objects::nonNull)
                    .map(Map.Entry::getValue)
                    .toList();
            List<double[]> nearby = new ArrayList<>(places);
            nearby.addAll(corners.borders(field.path().at(time), BORDERS));
            Box box = new Box(starts, region.radii(field.path().at(time).signal()));
            search = new SliceSearch(field, box, region.offset(), time, nearby, neighbours, progress.checkpoint());
            searches.put(time, search);
            progress.report("Lipschitz search", -Math.expm1(-(double) searches.size() / USUAL_SEARCHES));
        }
        return search.slice;
    }
}
