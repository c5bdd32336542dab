package meanfield.experiments.report;

import static meanfield.experiments.report.figure.Markup.number;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import meanfield.experiments.report.figure.Axis;
import meanfield.experiments.report.figure.Caption;
import meanfield.experiments.report.figure.Colour;
import meanfield.experiments.report.figure.Trace;

/** The figures of what {@code [measure]} asks for. */
final class Assumptions {
    private static final int MOST_EIGENVALUES = 8;

    private Assumptions() {}

    static Plots of(SavedRun run) {
        String radius = number(
                run.entry("experiment").section("measure").get("radius", 0).real());
        Optional<Trace> constant = run.line("convexity_constant", "C", Colour.BLUE);
        return new Plots()
                .overTime(
                        new Caption(
                                "stability",
                                "Stability",
                                "The largest ‖J‖ of one neuron between any two times up to t. It comes from a search, and is an estimate."),
                        Axis.exp("log_j_max", "J_{max}(t)"),
                        List.of(run.line("log_j_max", "J_{max}", Colour.BLUE)))
                .overTime(
                        new Caption(
                                "convexity",
                                "Local strong convexity",
                                "The largest C with D ≤ −C √L for the neurons within " + radius
                                        + " of where they end, or for the nearest if there are none. The assumption holds where it is positive."),
                        Axis.linear("constant", "constant C"),
                        List.of(constant, constant.map(present -> run.level("zero", "", 0))))
                .overTime(
                        new Caption(
                                "settling", "Settling", "How near the neurons are to where they are at the last time."),
                        Axis.linear("value", "share, or distance"),
                        List.of(
                                run.line("near_share", "share within " + radius, Colour.BLUE),
                                run.line("end_distance", "mean distance", Colour.RED)))
                .overTime(
                        new Caption(
                                "incoherence",
                                "Incoherence",
                                "Each is the largest over a few earlier times s, so it is an estimate from below."),
                        Axis.auto("norm", "norm"),
                        List.of(
                                run.line("jh_norm", "‖J_{t,s} H_{s}‖", Colour.BLUE),
                                run.line("djh_norm", "‖D_{t} J_{t,s} H_{s}‖", Colour.RED),
                                run.line("jh_near_norm", "‖J_{t,s} H_{s}‖_{1}, near neurons", Colour.GREEN)))
                .overTime(
                        new Caption("spectrum", "The spectrum of H", "Its largest eigenvalues."),
                        Axis.linear("eigenvalue", "eigenvalue of H_{t}"),
                        IntStream.rangeClosed(1, MOST_EIGENVALUES)
                                .mapToObj(rank ->
                                        run.line("h_eigenvalue_" + rank, "λ_{" + rank + "}", Colour.nth(rank - 1)))
                                .toList())
                .overTime(
                        new Caption(
                                "delocalisation",
                                "How the top eigenvector of H is spread",
                                "Both are 1 if all m neurons carry it alike. If one does, the participation is 1/m and the coherence is m."),
                        Axis.auto("value", "ratio"),
                        List.of(
                                run.line("h_participation", "participation", Colour.BLUE),
                                run.line("h_coherence", "coherence", Colour.RED)));
    }
}
