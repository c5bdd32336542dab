package meanfield.experiments.report;

import static meanfield.experiments.report.figure.Markup.exp;
import static meanfield.experiments.report.figure.Markup.number;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.experiments.report.figure.Axis;
import meanfield.experiments.report.figure.Caption;
import meanfield.experiments.report.figure.Colour;
import meanfield.experiments.report.figure.DotChart;
import meanfield.experiments.report.figure.DotChart.Dot;
import meanfield.experiments.report.figure.HeatMap;
import meanfield.experiments.report.figure.Trace;
import meanfield.experiments.report.page.Page;
import meanfield.experiments.result.Reading;
import meanfield.experiments.result.Result;
import meanfield.experiments.table.Csv;

/** The truth beside the bounds: all of a system's report, and a part of a network's. */
final class PropagatorStory implements Story {
    private static final Axis NORM = Axis.exp("log_norm", "norm from the start to t");
    private static final double CONDITION_LIMIT = 2;
    private static final String GAUGE_OVERLAPS_FILE = "gauge_overlaps.csv";

    /** So few bounds need no chart of their own. */
    private static final int FEW_BOUNDS = 2;

    /** Bounds that spread over this many times the range of the truth flatten it, so it gets a plot of its own. */
    static final double FLATTENING = 4;

    /** A share of the way from Grönwall's bound to the truth, in logarithms. */
    private static final double SMALL_GAIN = 0.1;

    private final SavedRun run;
    private final List<SavedBound> bounds;
    private final List<SavedBound> valued;
    private final Optional<Reading> logPsi;

    PropagatorStory(SavedRun run) {
        this.run = run;
        bounds = SavedBound.of(run.entry("bounds"));
        valued = bounds.stream().filter(SavedBound::hasValue).toList();
        logPsi = Optional.of("log_psi").filter(run::has).map(run::last);
    }

    boolean isEmpty() {
        return logPsi.isEmpty() && bounds.isEmpty();
    }

    @Override
    public String finding() {
        return "From t = " + number(run.times()[0]) + " to " + number(run.end()) + " " + clause() + ".";
    }

    /** Returns what was found about Ψ over the whole interval, as part of a sentence. */
    String clause() {
        Optional<SavedBound> best = valued.stream().min(Comparator.comparingDouble(SavedBound::log));
        if (logPsi.isEmpty()) {
            return best.map(bound -> "‖Ψ‖ is not computed, but " + allowance(bound))
                    .orElse("none of the bounds asked for limits ‖Ψ‖");
        }
        String truth = "a small gap is multiplied by up to ‖Ψ‖ = " + exp(logPsi.get());
        return truth
                + best.map(bound -> ", where " + allowance(bound))
                        .orElse(bounds.isEmpty() ? "" : ", and none of the bounds asked for gives a value");
    }

    @Override
    public void tell(Page page) {
        if (isEmpty()) {
            return;
        }
        page.heading("The propagator and its bounds");
        var plots = new Plots();
        addNorms(plots);
        addComparison(plots);
        run.table(Result.PAIRS_FILE, 4).ifPresent(pairs -> plots.add(map(pairs)));
        addConditions(plots);
        addGauges(plots);
        plots.addTo(page);
        if (!bounds.isEmpty()) {
            page.table(
                    List.of("Bound", "Value", logPsi.isPresent() ? "Divided by ‖Ψ‖" : "", "Status"),
                    bounds.stream().map(bound -> bound.row(logPsi)).toList());
        }
    }

    /** Gives Grönwall's bound, and the best one unless it gains next to nothing on that. */
    private String allowance(SavedBound best) {
        String named = "the best bound, by " + best.phrase() + ", is " + exp(best.log());
        return gronwall()
                .map(gronwall -> gronwall - best.log()
                                <= SMALL_GAIN
                                        * Math.max(
                                                1e-3,
                                                gronwall
                                                        - logPsi.map(Reading::value)
                                                                .orElse(best.log()))
                        ? "Grönwall’s bound is " + exp(gronwall)
                        : named + " and Grönwall’s is " + exp(gronwall))
                .orElse(named);
    }

    private void addNorms(Plots plots) {
        List<Trace> truth = logPsi.isEmpty()
                ? List.of()
                : List.of(
                        run.broad("log_j", "‖J‖", Colour.GREY).orElseThrow(() -> run.damaged(Result.RESULT_FILE)),
                        run.line("log_psi", "‖Ψ‖", Colour.BLACK).orElseThrow());
        String meaning = "Ψ carries a small gap forward under D − H, and J under D alone.";
        double ceiling = ceiling();
        List<SavedBound> drawn =
                valued.stream().filter(bound -> bound.log() <= ceiling).toList();
        String above = valued.stream()
                .filter(bound -> bound.log() > ceiling)
                .map(bound -> " " + bound.name() + " is off the scale, at " + exp(bound.log()) + ".")
                .collect(Collectors.joining());
        String ends = drawn.stream().allMatch(bound -> bound.entry().has("log_bound_over_time"))
                ? ""
                : " A dot is a bound that is computed for the whole interval only.";
        plots.plot(
                new Caption(
                        "norms",
                        valued.isEmpty()
                                ? "The propagators"
                                : logPsi.isEmpty() ? "The bounds" : "The truth and the bounds",
                        meaning + ends + above),
                NORM,
                Stream.concat(truth.stream(), drawn.stream().map(this::trace)).toList());
        if (logPsi.isPresent()) {
            double range = Math.max(Vectors.largest(run.series("log_psi")), Vectors.largest(run.series("log_j")));
            List<Trace> near = drawn.stream()
                    .filter(bound -> bound.log() <= FLATTENING * range + 1e-6)
                    .map(this::trace)
                    .toList();
            if (near.size() < drawn.size()) {
                plots.plot(
                        near.isEmpty()
                                ? new Caption(
                                        "truth", "The truth alone", "The same two norms, on a scale of their own.")
                                : new Caption(
                                        "truth",
                                        "The truth and the bounds near it",
                                        "They have a scale of their own here."),
                        NORM,
                        Stream.concat(truth.stream(), near.stream()).toList());
            }
        }
    }

    /** A bound far above Grönwall's is of no use, and would flatten all else. The chart of bounds still has it. */
    private double ceiling() {
        return gronwall()
                .filter(log -> valued.size() > FEW_BOUNDS)
                .map(log -> 2 * Math.max(log, 0) + 5)
                .orElse(Double.POSITIVE_INFINITY);
    }

    private Optional<Double> gronwall() {
        return valued.stream()
                .filter(bound -> bound.key().equals("gronwall"))
                .map(SavedBound::log)
                .findAny();
    }

    private Trace trace(SavedBound bound) {
        return bound.entry()
                .find("log_bound_over_time")
                .map(logs -> Trace.dashed(bound.name(), bound.colour(), run.times(), run.overTime(logs)))
                .orElseGet(() -> Trace.points(
                        bound.name(), bound.colour(), new double[] {run.end()}, new double[] {bound.log()}))
                .withKey(bound.key());
    }

    private void addComparison(Plots plots) {
        if (valued.size() <= FEW_BOUNDS) {
            return;
        }
        List<Dot> dots = new ArrayList<>();
        logPsi.ifPresent(log -> dots.add(new Dot("log_psi", "True ‖Ψ‖", Colour.BLACK, log)));
        valued.stream()
                .sorted(Comparator.comparingDouble(SavedBound::log))
                .forEach(bound -> dots.add(new Dot(bound.key(), bound.name(), bound.colour(), bound.log())));
        String rest = valued.size() < bounds.size() ? " The table below says why the others give no value." : "";
        plots.add(new DotChart(
                new Caption("bounds", "The bounds in order", "Each is for the whole interval." + rest),
                Axis.exp("log_norm", "norm from the start to the end"),
                dots));
    }

    private HeatMap map(Csv pairs) {
        double[] times = run.times();
        int count = times.length;
        if (pairs.values().rows() != count * (count + 1L) / 2) {
            throw run.damaged(Result.PAIRS_FILE);
        }
        // The rows run through the later times t for each earlier time s in turn.
        Matrix logs = Matrix.from(
                count, count, (t, s) -> t < s ? Double.NaN : pairs.values().get(s * count - s * (s + 1) / 2 + t, 3));
        String text =
                "How much a gap that arises at s can be multiplied by the time t. Over the output times it reaches "
                        + exp(run.entry("pairs").get("log_psi_max").real())
                        + ", which can be below the supremum over all times.";
        return new HeatMap(
                new Caption("pairs", "‖Ψ_{t,s}‖ between any two times", text),
                Axis.linear("t", "later time t"),
                Axis.linear("s", "earlier time s"),
                Axis.exp("log_psi", "‖Ψ_{t,s}‖"),
                times,
                logs);
    }

    private void addConditions(Plots plots) {
        List<Trace> traces = new ArrayList<>();
        for (SavedBound bound : bounds) {
            Optional<Csv> table = evidence(bound, "condition_file");
            if (table.isPresent()) {
                traces.add(Trace.line(
                                bound.name(),
                                bound.colour(),
                                table.get().column(0),
                                table.get().column(1))
                        .withKey(bound.key()));
            }
        }
        if (!traces.isEmpty()) {
            traces.add(run.level("limit", "the limit, 2", CONDITION_LIMIT));
            plots.plot(
                    new Caption(
                            "conditions",
                            "Each condition against 2",
                            "A condition holds if its curve never rises above the dashed line. Equal curves cover one another."),
                    Axis.auto("condition", "α_{L} + α_{R}"),
                    traces);
        }
    }

    private void addGauges(Plots plots) {
        boolean network = run.entry("experiment").get("kind").text().equals("network");
        Optional<Csv> overlaps = run.table(GAUGE_OVERLAPS_FILE, 2);
        for (SavedBound bound : bounds) {
            evidence(bound, "gauge_file").ifPresent(gauge -> {
                var figures = new GaugePlots(bound, gauge);
                if (overlaps.isEmpty()) {
                    figures.addFinite(plots, network ? "neuron" : "coordinate");
                } else if (overlaps.get().names().size() < gauge.names().size()) {
                    throw run.damaged(GAUGE_OVERLAPS_FILE);
                } else {
                    double[] first = overlaps.get().values().row(0);
                    figures.addInfinite(plots, Arrays.copyOfRange(first, 1, first.length));
                }
            });
        }
    }

    private Optional<Csv> evidence(SavedBound bound, String key) {
        return bound.entry().has(key) ? run.table(Result.fileOfBound(bound.key()), 2) : Optional.empty();
    }
}
