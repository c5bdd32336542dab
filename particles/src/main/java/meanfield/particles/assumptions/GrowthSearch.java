package meanfield.particles.assumptions;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * The supremum of g(q, r) = log ‖J_{r,q}‖ over q ≤ r ≤ t for each output time t, by branch and bound on boxes of (q, r).
 *
 * <p>For a fixed vector, with u its normalised image, the second derivative of log ‖Jv‖ in r is uᵀD′u plus a variance,
 * so it is at least −‖D′‖, and the same holds in q. A maximum over vectors keeps that. So across an interval of length h,
 * g rises above its chord by at most h x(1 − x) ∫‖D′‖ at the fraction x, and a box is bounded by its four corners.
 */
final class GrowthSearch {
    /** Past this many norms g is probably flat, where only Grönwall's bound can close a box. */
    private static final int NORMS_BEFORE_GRONWALL = 1000;

    private final LocalPropagator j;
    private final double[] times;
    private final double tolerance;
    private final double[] records;
    private final Map<Span, Double> norms = new HashMap<>();
    private final PriorityQueue<Box> highestFirst = new PriorityQueue<>(Comparator.comparingDouble(box -> -box.bound));

    private GrowthSearch(double[] records, LocalPropagator j, double[] times, double tolerance) {
        this.records = records.clone();
        this.j = j;
        this.times = times;
        this.tolerance = tolerance;
    }

    /** Returns the larger of the supremum and the record at each time. The records must not fall. */
    static double[] raise(double[] records, LocalPropagator j, double[] times, double tolerance) {
        GrowthSearch search = new GrowthSearch(records, j, times, tolerance);
        Span whole = new Span(times[0], times[times.length - 1]);
        search.add(whole, whole);
        while (!search.highestFirst.isEmpty()) {
            search.refine(search.highestFirst.remove());
        }
        return search.records;
    }

    private void refine(Box box) {
        Span q = box.q;
        Span r = box.r;
        double toBeat = records[outputAfter(r.from)] + tolerance;
        if (box.bound <= toBeat || (norms.size() > NORMS_BEFORE_GRONWALL && j.growthBound(q.from, r.to) <= toBeat)) {
            return;
        }
        if (q.equals(r)) {
            double cut = cut(r);
            add(r.upTo(cut), r.upTo(cut));
            add(r.upTo(cut), r.onFrom(cut));
            add(r.onFrom(cut), r.onFrom(cut));
        } else if (bulge(r) >= bulge(q) || Math.max(norm(q.from, r.to), norm(q.to, r.to)) > toBeat) {
            // A corner above the record means that an output time lies within r.
            add(q, r.upTo(cut(r)));
            add(q, r.onFrom(cut(r)));
        } else {
            add(q.upTo(q.middle()), r);
            add(q.onFrom(q.middle()), r);
        }
    }

    /** Takes a box above the diagonal, or, with both spans the same, the triangle q ≤ r within it. */
    private void add(Span q, Span r) {
        double bound;
        if (q.equals(r)) {
            double across = norm(q.from, r.to);
            bound = Math.min(Math.max(0, across) + 2 * bulge(r), Math.max(0, across + 8 * bulge(r)));
        } else {
            double atFrom = peak(norm(q.from, r.from), norm(q.to, r.from), bulge(q));
            double atTo = peak(norm(q.from, r.to), norm(q.to, r.to), bulge(q));
            bound = peak(atFrom, atTo, bulge(r));
        }
        highestFirst.add(new Box(q, r, bound));
    }

    /** Returns the top of the parabola through two values that is the bulge above their chord in the middle. */
    private static double peak(double first, double second, double bulge) {
        double slant = Math.abs(first - second);
        return slant >= 4 * bulge
                ? Math.max(first, second)
                : (first + second) / 2 + bulge + slant * slant / (16 * bulge);
    }

    private double bulge(Span span) {
        return (span.to - span.from) * j.variation(span.from, span.to) / 4;
    }

    /** Returns the middle one of the output times inside the span, or its middle if there are none. */
    private double cut(Span span) {
        int first = outputAfter(span.from);
        int end = outputFrom(span.to);
        return first < end ? times[(first + end) / 2] : span.middle();
    }

    private double norm(double q, double r) {
        return norms.computeIfAbsent(new Span(q, r), span -> {
            double value = j.logNorm(q, r);
            for (int k = outputFrom(r); k < records.length && records[k] < value; k++) {
                records[k] = value;
            }
            return value;
        });
    }

    private int outputFrom(double time) {
        int found = Arrays.binarySearch(times, time);
        return found >= 0 ? found : -found - 1;
    }

    private int outputAfter(double time) {
        return Math.min(outputFrom(Math.nextUp(time)), times.length - 1);
    }

    private record Span(double from, double to) {
        double middle() {
            return (from + to) / 2;
        }

        Span upTo(double cut) {
            return new Span(from, cut);
        }

        Span onFrom(double cut) {
            return new Span(cut, to);
        }
    }

    private record Box(Span q, Span r, double bound) {}
}
