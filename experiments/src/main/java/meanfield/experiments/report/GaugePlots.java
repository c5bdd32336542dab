package meanfield.experiments.report;

import static meanfield.experiments.report.figure.Markup.number;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.linear.Matrix;
import meanfield.experiments.report.figure.Axis;
import meanfield.experiments.report.figure.Caption;
import meanfield.experiments.report.figure.Colour;
import meanfield.experiments.report.figure.HeatMap;
import meanfield.experiments.report.figure.Trace;
import meanfield.experiments.result.Result;
import meanfield.experiments.table.Csv;
import meanfield.experiments.table.Spread;

/** The figures of a gauge. Most of its exponents r_i(t) follow one level, so they show those that leave it, and when. */
final class GaugePlots {
    private static final Axis EXPONENT = Axis.linear("r", "exponent r");
    private static final int MOST_NAMED = 6;
    private static final int MOST_DRAWN = 32;

    /** An exponent that leaves the level by less than this share of the widest departure is taken to follow it. */
    private static final double FOLLOWING = 0.1;

    private final SavedBound bound;
    private final Csv gauge;
    private final double[] times;
    private final int count;

    /** Takes a table with the times in its first column, and an exponent in each of the others. */
    GaugePlots(SavedBound bound, Csv gauge) {
        this.bound = bound;
        this.gauge = gauge;
        times = gauge.column(0);
        count = gauge.names().size() - 1;
    }

    /** Adds the figure of a gauge with an exponent for each of some things, such as neurons, which count from 1. */
    void addFinite(Plots plots, String thing) {
        IntFunction<String> name = i -> thing + " " + (i + 1);
        if (isZero()) {
            addZero(plots);
        } else if (count <= MOST_NAMED) {
            plots.plot(
                    caption(""),
                    EXPONENT,
                    named(IntStream.range(0, count).boxed().toList(), name));
        } else {
            addDepartures(plots, thing, name);
        }
    }

    /** Adds the figures of a gauge that is a function of the starting overlap, given at these rising overlaps. */
    void addInfinite(Plots plots, double[] overlaps) {
        if (isZero() || count == 1) {
            addFinite(plots, "cell");
            return;
        }
        IntFunction<String> name = i -> "start " + number(overlaps[i]);
        List<Trace> traces = new ArrayList<>();
        for (int i : Spread.indices(count, MOST_DRAWN)) {
            traces.add(Trace.faint("other starting overlaps", Colour.GREY, times, gauge.column(i + 1))
                    .withKey(name.apply(i)));
        }
        traces.addAll(
                named(Arrays.stream(Spread.indices(count, MOST_NAMED)).boxed().toList(), name));
        plots.plot(
                caption("Each line is for the neurons that start from one overlap with the teacher. "),
                EXPONENT,
                traces);
        double[] level = level();
        plots.add(new HeatMap(
                new Caption(
                        "gauge_" + bound.key() + "_map",
                        "Which starts the " + bound.name().toLowerCase(Locale.ROOT) + " raises, and when",
                        "The level at each time is the median of r over the overlaps at which it is saved."),
                SavedRun.TIME,
                times,
                Axis.linear("overlap", "starting overlap"),
                Arrays.copyOf(overlaps, count),
                Axis.linear("r_above_level", "r above the level"),
                Matrix.from(times.length, count, (k, i) -> exponent(k, i) - level[k])));
    }

    private void addZero(Plots plots) {
        plots.plot(
                caption("All are 0, because no gauge that was found does better. "),
                EXPONENT,
                List.of(Trace.line("all exponents", Colour.BLACK, times, gauge.column(1))));
    }

    private void addDepartures(Plots plots, String thing, IntFunction<String> name) {
        double[] level = level();
        List<Departure> all = IntStream.range(0, count)
                .mapToObj(i -> departure(i, level))
                .sorted(Comparator.comparingDouble(Departure::size).reversed())
                .toList();
        double least = FOLLOWING * all.get(0).size();
        List<Departure> leaving =
                all.stream().filter(departure -> departure.size() > least).toList();
        List<Integer> named = spread(leaving, MOST_NAMED);
        List<Trace> traces = new ArrayList<>();
        spread(leaving, MOST_DRAWN).stream()
                .filter(i -> !named.contains(i))
                .limit(MOST_DRAWN - named.size())
                .forEach(i -> traces.add(Trace.faint("others", Colour.GREY, times, gauge.column(i + 1))
                        .withKey(name.apply(i))));
        traces.addAll(named(named, name));
        traces.add(Trace.line("median of all", Colour.BLACK, times, level).withKey("median"));
        Departure furthest = all.get(0);
        String text = leaving.isEmpty()
                ? "All " + Plots.counted(count, thing) + " have the same. "
                : "Of " + Plots.counted(count, thing)
                        + ", those are drawn that go furthest from the median in each part of"
                        + " the time. The furthest of all is " + name.apply(furthest.exponent()) + ", which is "
                        + number(furthest.size()) + (furthest.gap() > 0 ? " above" : " below") + " it at t = "
                        + number(times[furthest.time()]) + ". ";
        plots.plot(caption(text), EXPONENT, traces);
    }

    /**
     * Returns at most so many exponents, by the times of their departures. The furthest on each side in each part of the time
     * come before the rest, since the furthest of all tend to leave together.
     */
    private List<Integer> spread(List<Departure> furthestFirst, int most) {
        Set<Integer> taken = new HashSet<>();
        Map<Boolean, List<Departure>> first = furthestFirst.stream()
                .collect(Collectors.partitioningBy(
                        departure -> taken.add(2 * part(departure.time(), most) + (departure.gap() > 0 ? 1 : 0))));
        return Stream.of(true, false)
                .flatMap(leads -> first.getOrDefault(leads, List.of()).stream())
                .limit(most)
                .sorted(Comparator.comparingInt(Departure::time))
                .map(Departure::exponent)
                .toList();
    }

    /** Returns in which of so many equal parts of the interval a time lies. The rows need not be evenly spaced. */
    private int part(int row, int parts) {
        return Math.min(parts - 1, (int) (parts * (times[row] - times[0]) / (times[times.length - 1] - times[0])));
    }

    private Caption caption(String text) {
        return new Caption(
                "gauge_" + bound.key(),
                "The optimised " + bound.name().toLowerCase(Locale.ROOT),
                "The exponents of the metric e^{−2R} whose cost is the bound. " + text + Result.fileOfBound(bound.key())
                        + " has them all.");
    }

    private List<Trace> named(List<Integer> exponents, IntFunction<String> name) {
        return IntStream.range(0, exponents.size())
                .mapToObj(k -> Trace.line(
                        name.apply(exponents.get(k)), Colour.nth(k), times, gauge.column(exponents.get(k) + 1)))
                .toList();
    }

    private boolean isZero() {
        return IntStream.range(0, count)
                .allMatch(i -> Arrays.stream(gauge.column(i + 1)).allMatch(r -> r == 0));
    }

    /** Returns the median exponent at each time. */
    private double[] level() {
        return IntStream.range(0, times.length)
                .mapToDouble(k -> {
                    double[] sorted = each(i -> exponent(k, i));
                    Arrays.sort(sorted);
                    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
                })
                .toArray();
    }

    private Departure departure(int i, double[] level) {
        return IntStream.range(0, times.length)
                .mapToObj(k -> new Departure(i, k, exponent(k, i) - level[k]))
                .max(Comparator.comparingDouble(Departure::size))
                .orElseThrow();
    }

    private double exponent(int time, int i) {
        return gauge.values().get(time, i + 1);
    }

    private double[] each(IntToDoubleFunction value) {
        return IntStream.range(0, count).mapToDouble(value).toArray();
    }

    /** The time at which an exponent is furthest from the level, as a row of the gauge, and how far above it is then. */
    private record Departure(int exponent, int time, double gap) {
        double size() {
            return Math.abs(gap);
        }
    }
}
