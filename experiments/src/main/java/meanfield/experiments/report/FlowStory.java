package meanfield.experiments.report;

import static meanfield.experiments.report.figure.Markup.exp;
import static meanfield.experiments.report.figure.Markup.number;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import meanfield.experiments.flow.FlowFiles;
import meanfield.experiments.report.figure.Axis;
import meanfield.experiments.report.figure.Caption;
import meanfield.experiments.report.figure.Colour;
import meanfield.experiments.report.figure.DotChart;
import meanfield.experiments.report.figure.DotChart.Dot;
import meanfield.experiments.report.figure.Markup;
import meanfield.experiments.report.figure.Plot;
import meanfield.experiments.report.figure.Trace;
import meanfield.experiments.report.page.Page;
import meanfield.experiments.result.Reading;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;

/** A flow's report, with a part for each table of its experiment. */
final class FlowStory implements Story {
    private static final int MOST_PROBES = 20;
    private static final int MOST_COORDINATES = 4;

    private final SavedRun run;
    private final Section lipschitz;
    private final Section evaluation;
    private final boolean standardized;

    FlowStory(SavedRun run) {
        this.run = run;
        lipschitz = run.entry("lipschitz");
        evaluation = run.entry("evaluate");
        standardized = run.entry("experiment")
                .section("target")
                .get("standardize", false)
                .flag();
    }

    @Override
    public String finding() {
        List<String> clauses = new ArrayList<>();
        if (evaluation.has("w1")) {
            clauses.add("samples of the " + (evaluation.has("field_mse") ? "trained network" : "exact flow")
                    + " lie at an estimated W_{1} = " + estimate("w1")
                    + " from the target" + (standardized ? " in standardized units" : "")
                    + ", where a perfect model would score " + estimate("w1_floor"));
        }
        if (lipschitz.has("integral")) {
            String gronwall = "Grönwall’s factor ";
            String factor = factor("integral", "integrals_resolved");
            clauses.add(
                    lipschitz.has("log_amplification")
                            ? "the exact flow can stretch a small error by "
                                    + factor("log_amplification", "amplification_resolved") + ", where " + gronwall
                                    + "is " + factor + " (both estimated from below)"
                            : "a search estimates the exact flow’s " + gronwall + "from below as " + factor);
        }
        String sentence = clauses.isEmpty() ? work() : String.join("; ", clauses);
        return Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1) + ".";
    }

    @Override
    public void tell(Page page) {
        if (standardized) {
            page.paragraph(
                    "Samples are shown in the table’s units. All other numbers are for its standardized columns.");
        }
        var model = new Plots();
        run.table(FlowFiles.SAMPLES, 1)
                .ifPresent(samples -> new SamplePlots(
                                samples,
                                run.table(
                                        FlowFiles.TARGET_SAMPLES,
                                        samples.names().size()))
                        .addTo(model));
        run.table(FlowFiles.LOSS, 2)
                .ifPresent(loss -> model.add(new Plot(
                        new Caption(
                                "training_loss",
                                "Training loss",
                                "Each point is the mean over the batches since the one before. Even the exact field has a positive loss."),
                        Axis.linear("step", "step"),
                        Axis.auto("loss", "loss"),
                        List.of(Trace.line("loss", Colour.BLUE, loss.column(0), loss.column(1))))));
        if (evaluation.has("w1")) {
            model.add(terms());
        }
        model.addTo(page, "The generated distribution");
        if (evaluation.has("w1")) {
            page.table(List.of("", "Value ± s.e.", "Kind"), evaluationRows());
        }
        field().addTo(page, "The exact field");
        run.find("probes").map(Setting::sections).ifPresent(probes -> addProbes(probes, page));
    }

    private String factor(String key, String flag) {
        double error = lipschitz.get(key + Reading.UNCERTAINTY, 0).real();
        return exp(new Reading(
                lipschitz.get(key).real(), 0, error, !lipschitz.get(flag, true).flag()));
    }

    /** Returns the words that go before a value if its flag says that it is unresolved. */
    private String atLeast(String flag) {
        return lipschitz.get(flag, true).flag() ? "" : "at least ";
    }

    /** Says what was done, where nothing was measured. */
    private String work() {
        Section train = run.entry("train");
        Section sample = run.entry("sample");
        if (train.has("final_loss")) {
            return "training on " + Plots.counted(train.get("rows").whole(1, Long.MAX_VALUE), "row")
                    + " ends at a mean batch loss of "
                    + number(train.get("final_loss").real());
        } else if (sample.has("count")) {
            return "the " + (sample.get("field").text().equals("model") ? "saved model" : "exact flow") + " gave "
                    + Plots.counted(sample.get("count").whole(1, Long.MAX_VALUE), "sample")
                    + ", whose distance from the target was not measured";
        }
        Section probe = run.find("probes").orElseThrow().sections().get(0);
        return "at t = " + number(probe.get("t").real()) + " and x = " + vector(probe.get("x"))
                + " the exact velocity is " + vector(probe.get("velocity"));
    }

    private Plots field() {
        String floor = atLeast("integrals_resolved");
        Optional<Trace> amplification = lipschitz
                .find("log_amplification")
                .map(log -> Trace.points(
                                atLeast("amplification_resolved") + "amplification found",
                                Colour.BLACK,
                                new double[] {run.end()},
                                new double[] {log.real()})
                        .withKey("log_amplification"));
        return new Plots()
                .overTime(
                        new Caption(
                                "lipschitz",
                                "The Lipschitz constant Γ_{t}",
                                "The largest norm of the field’s Jacobian in the region searched, between the two sides of Theorem 3.2. All come from a search, and are estimates from below."),
                        Axis.auto("value", "Lipschitz constant"),
                        List.of(
                                run.line("lipschitz", floor + "Γ_{t}", Colour.BLACK),
                                run.dashed("b_max", floor + "max B_{ij}", Colour.BLUE),
                                run.dashed("d_b_max", floor + "d × max B_{ij}", Colour.RED)))
                .overTime(
                        new Caption(
                                "amplification",
                                "How much an error can grow",
                                "Grönwall’s factor, and the same with the top eigenvalue of the Jacobian in place of its norm. They bound the amplification of a path that stays in the region searched. All are estimates from below."),
                        Axis.exp("log_factor", "factor from the start to t"),
                        List.of(
                                run.line("lipschitz_integral", floor + "exp ∫Γ", Colour.RED),
                                run.dashed("one_sided_integral", floor + "one-sided", Colour.BLUE),
                                amplification))
                .overTime(
                        new Caption("schedule", "The noise schedule", "The deviation of the noise along the path."),
                        Axis.auto("sigma", "σ_{t}"),
                        List.of(run.line("sigma", "σ_{t}", Colour.BLUE).filter(line -> !run.has("lipschitz"))));
    }

    private DotChart terms() {
        List<Dot> dots = new ArrayList<>(List.of(
                new Dot("w1", "W_{1} to the target", Colour.BLACK, Math.log(value("w1"))),
                new Dot("w1_floor", "its floor", Colour.GREY, Math.log(value("w1_floor"))),
                new Dot("smoothing_bias", "smoothing bias", Colour.BLUE, Math.log(value("smoothing_bias")))));
        String text = "For the exact field, the right side is the smoothing bias alone.";
        if (evaluation.has("field_mse")) {
            dots.add(new Dot("field_rms", "error of the field", Colour.BLUE, Math.log(value("field_mse")) / 2));
            dots.add(new Dot("lipschitz_lower", "exp ∫Γ, by search", Colour.BLUE, value("lipschitz_lower")));
            dots.add(new Dot("right_side_lower", "right side, by search", Colour.RED, value("log_right_side_lower")));
            text =
                    "The right side is bias + √(2e) × exp ∫Γ × the root mean square error of the field. A search estimates it from"
                            + " below; with a Γ that holds everywhere it is " + exp(value("log_right_side")) + ".";
        }
        return new DotChart(
                new Caption(
                        "theorem_2_1",
                        "The terms of Theorem 2.1",
                        text + " The measured W_{1} also holds the noise of sampling, which its floor shows."),
                Axis.exp("log_value", "value"),
                dots);
    }

    private List<List<String>> evaluationRows() {
        String sampled = "Estimate";
        List<List<String>> rows = new ArrayList<>(List.of(
                List.of("W_{1} to the target", estimate("w1"), sampled),
                List.of("W_{1} between two draws", estimate("w1_floor"), sampled),
                List.of("Smoothing bias", number(value("smoothing_bias")), "Upper bound")));
        if (evaluation.has("field_mse")) {
            rows.add(List.of("Squared error of the field", estimate("field_mse"), sampled));
            rows.add(List.of(
                    "The network’s ∫Γ",
                    number(value("lipschitz_lower")),
                    "Estimate; at most " + number(value("lipschitz_upper"))));
        }
        return rows;
    }

    private static void addProbes(List<Section> probes, Page page) {
        boolean model = probes.get(0).has("model");
        List<List<String>> rows = probes.stream()
                .limit(MOST_PROBES)
                .map(probe -> List.of(
                                number(probe.get("t").real()),
                                vector(probe.get("x")),
                                vector(probe.get("velocity")),
                                probe.section("model")
                                        .find("velocity")
                                        .map(FlowStory::vector)
                                        .orElse(""))
                        .subList(0, model ? 4 : 3))
                .toList();
        page.heading("Probes")
                .table(List.of("t", "x", "Exact velocity", "The model’s").subList(0, model ? 4 : 3), rows);
        if (probes.size() > MOST_PROBES) {
            page.paragraph("These are the first " + MOST_PROBES + " of " + probes.size() + ".");
        }
    }

    private double value(String key) {
        return evaluation.get(key).real();
    }

    private String estimate(String key) {
        return Markup.estimate(value(key), value(key + "_standard_error"));
    }

    private static String vector(Setting setting) {
        double[] vector = setting.vector();
        return Arrays.stream(vector)
                .limit(MOST_COORDINATES)
                .mapToObj(Markup::number)
                .collect(Collectors.joining(", ", "(", vector.length > MOST_COORDINATES ? ", …)" : ")"));
    }
}
