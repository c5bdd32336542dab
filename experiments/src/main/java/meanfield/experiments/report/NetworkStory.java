package meanfield.experiments.report;

import static meanfield.experiments.report.figure.Markup.number;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import meanfield.experiments.network.NeuronPaths;
import meanfield.experiments.report.figure.Axis;
import meanfield.experiments.report.figure.Caption;
import meanfield.experiments.report.figure.Colour;
import meanfield.experiments.report.figure.Trace;
import meanfield.experiments.report.page.Page;
import meanfield.experiments.result.Reading;
import meanfield.experiments.settings.Section;
import meanfield.experiments.table.Csv;

/** A network's report: beside its limit, at infinite width, or alone. */
final class NetworkStory implements Story {
    private final SavedRun run;
    private final PropagatorStory propagator;
    private final boolean byParticles;

    /** Whether the errors are those against a network of particles, which nothing corrects for its own distance from the limit. */
    private final boolean uncorrected;

    NetworkStory(SavedRun run) {
        this.run = run;
        propagator = new PropagatorStory(run);
        byParticles = run.method("mean_field").equals("particles");
        uncorrected = byParticles && !run.has("function_error" + Reading.STANDARD_ERROR);
    }

    @Override
    public String finding() {
        String end = "t = " + number(run.end());
        String rest = propagator.isEmpty() ? "." : "; from start to end, " + propagator.clause() + ".";
        if (run.has("function_error")) {
            String trained = run.method("training").endsWith("gd") ? ", trained by " + method() + "," : "";
            return "At " + end + " the function error between the network" + trained + " and its mean-field limit is "
                    + (byParticles ? "an estimated " : "") + number(run.last("function_error")) + peak() + rest;
        } else if (run.has("scaled_function_error")) {
            Section needed = run.entry("width_needed");
            return "An estimated width of " + width(needed, "function_error") + " keeps the mean function error within "
                    + number(needed.get("accuracy").real()) + " up to " + end + rest;
        }
        String flow =
                run.has("flow_loss") ? ", where the gradient flow takes it to " + number(run.last("flow_loss")) : "";
        return "By " + end + ", " + method() + " takes the loss from "
                + number(run.readings("loss").get(0)) + " to " + number(run.last("loss")) + flow + ".";
    }

    @Override
    public void tell(Page page) {
        training().addTo(page, run.has("mean_field_loss") ? "The network and its limit" : "Training");
        Section needed = run.entry("width_needed");
        if (needed.has("accuracy")) {
            page.table(
                    List.of(
                            "Error",
                            "Estimated width that keeps it within "
                                    + number(needed.get("accuracy").real())),
                    List.of(
                            List.of("Function error", width(needed, "function_error")),
                            List.of("Coupling error", width(needed, "coupling_error"))));
            page.paragraph(
                    "The widths are to first order in 1/m, for the mean over starts, and hold while the gaps are small.");
        } else {
            page.table(List.of("", "Largest", "At the end"), extremes());
            if (byParticles && !uncorrected) {
                page.paragraph("Particles stand in for the limit, and ± gives one standard error of their sampling."
                        + (propagator.isEmpty() ? "" : " The bounds are for the linearisation along those particles."));
            }
        }
        propagator.tell(page);
        neurons().addTo(page, "The neurons");
        Assumptions.of(run).addTo(page, "The assumptions");
    }

    private String peak() {
        Reading largest = run.largest("function_error");
        Reading last = run.last("function_error");
        return largest.value() - largest.error() > last.value() + last.error()
                ? ", down from a peak of " + number(largest)
                : "";
    }

    private List<List<String>> extremes() {
        return Stream.of(
                        Map.entry("loss", "Loss"),
                        Map.entry("mean_field_loss", "Loss of the limit"),
                        Map.entry("flow_loss", "Loss by the flow"),
                        Map.entry("function_error", "Function error"),
                        Map.entry("coupling_error", "Coupling error"),
                        Map.entry("linearised_coupling_error", "Its linear prediction"),
                        Map.entry("flow_function_error", "Function error against the flow"),
                        Map.entry("flow_distance", "Distance from the flow"))
                .filter(named -> run.has(named.getKey()))
                .map(named -> List.of(
                        named.getValue(), number(run.largest(named.getKey())), number(run.last(named.getKey()))))
                .toList();
    }

    private String method() {
        return switch (run.method("training")) {
            case "sgd" -> "SGD";
            case "gd" -> "gradient descent";
            default -> "the gradient flow";
        };
    }

    private static String width(Section needed, String error) {
        Reading width = SavedRun.reading(needed, error)
                .orElseGet(() -> Reading.of(needed.get(error).real()));
        return width.value() < 1e9 && !width.showsError()
                ? String.format(Locale.ROOT, "%,.0f", width.value())
                : number(width);
    }

    private Plots training() {
        String estimate = uncorrected ? " A wider network stands in for the limit, so this is an estimate." : "";
        boolean compared = run.has("flow_loss");
        boolean limited = run.has("function_error");
        return new Plots()
                .overTime(
                        new Caption(
                                "loss",
                                "Loss",
                                "The mean squared error E (f(x) − y)^{2}" + (run.has("loss") ? "." : " of the limit.")),
                        Axis.auto("loss", "loss"),
                        List.of(
                                run.line("loss", compared ? "network, by " + method() : "network", Colour.BLUE),
                                run.dashed("flow_loss", "network, by the flow", Colour.GREEN),
                                run.dashed(
                                        "mean_field_loss",
                                        byParticles ? "limit, estimated" : "mean-field limit",
                                        Colour.RED)))
                .overTime(
                        new Caption(
                                "function_error",
                                "Function error",
                                "The mean squared difference between the predictions of the network and of "
                                        + (limited ? "its limit" : "its gradient flow")
                                        + (limited && compared ? ", or of its gradient flow." : ".") + estimate),
                        Axis.auto("error", "function error"),
                        List.of(
                                run.line("function_error", "against the limit", Colour.BLUE),
                                run.gap("flow_function_error", "against the flow", Colour.GREEN)))
                .overTime(
                        new Caption(
                                "coupling_error",
                                limited ? "Coupling error" : "Distance from the flow",
                                couplingText(limited) + estimate),
                        Axis.auto("distance", limited && !compared ? "coupling error" : "distance between twins"),
                        List.of(
                                run.gap("coupling_error", compared ? "against the limit" : "measured", Colour.BLUE),
                                run.gap("flow_distance", "against the flow", Colour.GREEN),
                                run.dashed("linearised_coupling_error", "linear prediction", Colour.RED),
                                run.gap("duhamel_remainder", "remainder", Colour.GREY)))
                .overTime(
                        new Caption(
                                "scaled_errors",
                                "The errors, times the width",
                                "Their limits as the width m grows. Divide by m to estimate the mean over starts."),
                        Axis.auto("scaled_error", "m × squared error"),
                        List.of(
                                run.line("scaled_function_error", "m × function error", Colour.BLUE),
                                run.line("scaled_coupling_error", "m × (coupling error)^{2}", Colour.RED)));
    }

    private String couplingText(boolean limited) {
        return "The root mean square distance from each neuron to a twin with the same start that follows the "
                + (limited ? "limit." : "gradient flow.")
                + (run.has("linearised_coupling_error") ? " The linear prediction is Duhamel’s ∫Ψε." : "")
                + (run.has("duhamel_remainder") ? " The remainder is what it misses, neuron by neuron." : "");
    }

    private Plots neurons() {
        var plots = new Plots();
        run.table(NeuronPaths.OVERLAPS_FILE, 4)
                .ifPresent(table -> plots.plot(
                        new Caption(
                                "overlaps",
                                "Overlaps with the teacher",
                                "The cosine between a neuron and the teacher’s span. The thin lines are the network’s first neurons."),
                        Axis.linear("overlap", "overlap"),
                        Stream.concat(
                                        Plots.bundle(table, 3, "neuron").stream(),
                                        Stream.of(
                                                summary(table, 1, "mean of all", Colour.BLACK),
                                                summary(table, 2, "largest of all", Colour.RED)))
                                .toList()));
        run.table(NeuronPaths.CURVATURES_FILE, 2).ifPresent(table -> {
            List<Trace> traces = new ArrayList<>(Plots.bundle(table, 1, "neuron"));
            run.line("d_top_mean", "mean of all", Colour.BLACK).ifPresent(traces::add);
            run.line("d_top_max", "largest of all", Colour.RED).ifPresent(traces::add);
            traces.add(run.level("zero", "", 0));
            plots.plot(
                    new Caption(
                            "curvatures",
                            "Curvatures",
                            "The top eigenvalue of D at the twins of the first neurons. Above 0, nearby paths can part. Grönwall’s bound integrates the largest over all neurons."),
                    Axis.linear("curvature", "top eigenvalue of D_{t}(i)"),
                    traces);
        });
        return plots.overTime(
                new Caption(
                        "coverage",
                        "Has each teacher neuron been found?",
                        "Coverage is the least cosine of a teacher neuron with its nearest neuron, and is 1 when all are found."),
                Axis.linear("cosine", "cosine"),
                List.of(
                        run.line("teacher_coverage", "coverage", Colour.RED),
                        run.line("overlap_nearest", "mean with the nearest teacher neuron", Colour.BLUE)));
    }

    private static Trace summary(Csv table, int column, String label, Colour colour) {
        return Trace.line(label, colour, table.column(0), table.column(column))
                .withKey(table.names().get(column));
    }
}
