package meanfield.experiments.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.experiments.Experiment;
import meanfield.experiments.io.InputException;
import meanfield.experiments.report.figure.Figure;
import meanfield.experiments.report.page.Page;
import meanfield.experiments.result.Result;
import meanfield.experiments.sweep.Sweep;
import meanfield.experiments.table.Csv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ReportTest {
    /** Ψ_{t,s} = e^(t − s) and J_{t,s} = e^(2(t − s)). */
    private static final String GROWTH = """
            kind = "system"
            system.at = [{ time = 0, D = [2], H = [1] }]
            time = { end = 1000, steps = 2 }
            analysis = { pairs = true, bounds = ["gronwall", "log_norm"] }
            """;

    private static final String NETWORK = """
            kind = "network"
            network = { dimension = 3, activation = { hermite = [0, 0, 1] }, width = 6 }
            data.teacher = "single-index"
            time = { end = 1, steps = 2 }
            """;

    private static final String FLOW = """
            kind = "flow"
            target.mixture = [{ mean = [3], covariance = [[0.25]] }]
            schedule = { sigma = "linear", sigma_min = 0.01 }
            """;

    @TempDir
    Path folder;

    static Stream<Arguments> kinds() {
        String assumptions =
                "measure.series = ['stability', 'convexity', 'incoherence', 'spectrum', 'duhamel', 'overlaps']";
        return Stream.of(
                Arguments.of(
                        NETWORK + assumptions,
                        "At t = 1 the function error",
                        "loss function_error coupling_error norms bounds conditions gauge_diagonal gauge_delocalised overlaps curvatures coverage stability convexity settling incoherence spectrum delocalisation"),
                Arguments.of(
                        NETWORK + "mean_field.width = 12\nanalysis.propagator = false",
                        "limit is an estimated",
                        "loss function_error coupling_error overlaps"),
                Arguments.of(
                        NETWORK + "mean_field.method = 'none'", "the gradient flow takes the loss", "loss overlaps"),
                Arguments.of(
                        NETWORK + "mean_field.method = 'none'\ntraining = { step_size = 0.1, batch = 4 }",
                        "SGD takes the loss",
                        "loss function_error coupling_error overlaps"),
                Arguments.of(
                        NETWORK + "analysis.propagator = false\ntraining.step_size = 0.1",
                        "the network, trained by gradient descent, and its",
                        "loss function_error coupling_error overlaps"),
                Arguments.of(
                        NETWORK.replace("6", "'infinite'"),
                        "An estimated width",
                        "loss scaled_errors norms bounds conditions gauge_diagonal gauge_delocalised"),
                Arguments.of(GROWTH.replace("pairs = true", "propagator = false"), "‖Ψ‖ is not computed", "norms"),
                Arguments.of(
                        "kind = 'system'\nsystem = { example = 'relay', dimension = 2 }\ntime = { end = 2, steps = 1 }",
                        "the best bound, by the diagonal gauge",
                        "norms bounds conditions gauge_diagonal gauge_delocalised"),
                Arguments.of(FLOW + "[lipschitz]", "estimated from below", "lipschitz amplification"),
                Arguments.of(FLOW + "probes = [{ t = 0, x = [1] }]", "the exact velocity is (2.01)", "schedule"),
                Arguments.of(
                        FLOW + "train = { hidden = [4], steps = 3 }\nsample.count = 1\nevaluate.count = 9",
                        "trained network lie at an estimated",
                        "samples training_loss theorem_2_1 schedule"));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void eachKindHasItsFindingAndFigures(String experiment, String finding, String figures) throws IOException {
        Result result = run(experiment);
        Page page = Report.of(out());
        assertThat(page.finding()).contains(finding);
        assertThat(page.figures()).extracting(figure -> figure.caption().name()).containsExactly(figures.split(" "));
        assertThat(page.html())
                .doesNotContain("NaN", "Infinity")
                .isEqualTo(Report.of(out(), result).html());
    }

    @Test
    void theFindingHasNormsBeyondTheRangeOfADouble() throws IOException {
        run(GROWTH);
        assertThat(Report.of(out()).finding())
                .isEqualTo("From t = 0 to 1000 a small gap is multiplied by up to ‖Ψ‖ = 1.97×10^{434}, where the best"
                        + " bound, by the logarithmic norm, is 1.97×10^{434} and Grönwall’s is 3.881×10^{868}.");
    }

    @Test
    void aResultOfTheFirstFormatHasAReport() throws IOException {
        try (var stored = Result.class.getResourceAsStream("format-1.json")) {
            Files.copy(stored, folder.resolve("result.json"));
        }
        // The sample has no tables beside it, and its Grönwall bound is e^−1.
        Path file = folder.resolve("result.json");
        Files.writeString(file, Files.readString(file).replace("\"pairs.csv\"", "\"series.csv\""));
        assertThat(Report.of(folder).finding()).contains("Grönwall’s is 0.3679");
    }

    @Test
    void theMapHasEachPairInItsPlace() throws IOException {
        run(GROWTH.replace("1000, steps = 2", "3, steps = 3"));
        List<double[]> rows = rows("pairs", "", 0);
        assertThat(rows).hasSize(10).allSatisfy(row -> assertThat(row[2]).isCloseTo(row[0] - row[1], within(1e-9)));
    }

    @Test
    void aBoundThatFailsOrDoesNotApplySaysSo() throws IOException {
        run("""
                kind = "system"
                system = { example = "rise-and-fall", dimension = 4 }
                time = { end = 5, steps = 1 }
                analysis.bounds = ["burton", "cor5_2"]
                """);
        assertThat(Report.of(out()).html())
                .containsSubsequence(
                        "<td>Burton",
                        "<td>none",
                        "Does not apply: ",
                        "singular",
                        "<td>Corollary 5(2)",
                        "Its condition fails");
    }

    @Test
    void theNeuronsOwnPathsAgreeWithTheMeasuresOfAll() throws IOException {
        Result result = run(NETWORK + "measure.series = ['convexity']");
        Csv neurons = result.tables().get("neurons.csv");
        Csv convexity = result.tables().get("convexity.csv");
        for (int neuron = 0; neuron < 6; neuron++) {
            String key = "neuron_" + (neuron + 1) + ",";
            assertThat(rows("overlaps", key, 1).get(2)[1])
                    .isCloseTo(Math.abs(neurons.values().get(neuron, 0)), within(1e-12));
            assertThat(rows("curvatures", key, 1).get(1)[1])
                    .isEqualTo(convexity.values().get(6 + neuron, 2));
        }
    }

    @Test
    void bothHistogramsAreDensitiesAroundTheTargetsMean() throws IOException {
        run(FLOW + "sample.count = 400");
        for (String series : List.of("target,", "samples,")) {
            List<double[]> steps = rows("samples", series, 1);
            double mass = 0;
            double mean = 0;
            for (int k = 0; k < steps.size(); k += 2) {
                double share = (steps.get(k + 1)[0] - steps.get(k)[0]) * steps.get(k)[1];
                mass += share;
                mean += share * (steps.get(k + 1)[0] + steps.get(k)[0]) / 2;
            }
            assertThat(mass).isCloseTo(1, within(1e-12));
            // Four standard errors of the mean of 400 samples.
            assertThat(mean).isCloseTo(3, within(0.1));
        }
    }

    @Test
    void thePageStaysSmallForManyTimesAndManyNeurons() throws IOException {
        run(GROWTH.replace("steps = 2", "steps = 10000").replace("pairs = true, ", ""));
        assertThat(Report.of(out()).html()).hasSizeLessThan(200_000);
        assertThat(rows("norms", "log_psi,", 1)).hasSize(10_001);
        run(NETWORK.replace("6", "20000") + "mean_field.method = 'none'");
        assertThat(Report.of(out()).html()).hasSizeLessThan(50_000);
    }

    @Test
    void thePageNamesATableButNotItsFolder() throws IOException {
        Files.writeString(folder.resolve("rows & more.csv"), "0,0,1\n1,2,0\n");
        run(FLOW.replaceAll("target.*", "target.samples = 'rows & more.csv'") + "sample.count = 3");
        assertThat(Report.of(out()).html())
                .contains("target.samples = rows &amp; more.csv (SHA-256 ")
                .doesNotContain(folder.toString());
    }

    @Test
    void columnsKeepTheirNamesInTheSamplesAndTheFigures() throws IOException {
        Files.writeString(
                folder.resolve("data.csv"),
                "\"体重, kg\",\"=T \"\"<b>\"\" (°C)\",\"# of\neggs\",a_{b}\n1,2,3,4\n2,1,0,7\n5,5,1,1\n");
        Result result = run(FLOW.replaceAll("target.*", "target = { samples = 'data.csv', standardize = true }")
                + "sample.count = 3\nevaluate.count = 3");
        assertThat(Files.readString(out().resolve("samples.csv")))
                .startsWith("\"体重, kg\",\"'=T \"\"<b>\"\" (°C)\",\"# of eggs\",a_{b}\n");
        Page page = Report.of(out());
        assertThat(page.html())
                .contains(">体重, kg<", ">=T &quot;&lt;b&gt;&quot; (°C)<", "># of eggs<", ">a_{b}<")
                .isEqualTo(Report.of(out(), result).html());
        assertThat(page.finding()).contains("in standardized units");
    }

    @Test
    void aUselessBoundDoesNotFlattenTheOthers() throws IOException {
        run("""
                kind = "system"
                system.period = 2
                system.at = [{ time = 0, D = [1, -1], H = [[1, 1], [1, 1]] }, { time = 1, D = [-1, 1], H = [[1, 1], [1, 1]] }]
                time = { end = 100, steps = 2 }
                analysis.bounds = ["gronwall", "log_norm", "cor4_2"]
                """);
        assertThat(rows("norms", "cor4_2,", 1)).isEmpty();
        assertThat(rows("bounds", "cor4_2,", 1)).hasSize(1);
        assertThat(Report.of(out()).html()).contains("Corollary 4(2) is off the scale, at ");
    }

    @Test
    void aDamagedResultIsRefusedByName() throws IOException {
        run(GROWTH);
        Files.writeString(out().resolve("pairs.csv"), "s,t,log_j,log_psi\n0,0,0,0\n");
        assertThatThrownBy(() -> Report.of(out()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("pairs");
        Files.writeString(out().resolve("pairs.csv"), "s,t\n" + "0,0\n".repeat(6));
        assertThatThrownBy(() -> Report.of(out()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("pairs");
        Path file = out().resolve("result.json");
        Files.writeString(file, Files.readString(file).replaceFirst("\"log_psi\": \\[", "$0 1,"));
        assertThatThrownBy(() -> Report.of(out()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("log_psi");
    }

    @Test
    void anErrorIsInTheProseTheTableAndTheFigure() throws IOException {
        store("""
                "series": {"t": [0, 1, 2], "loss": [1, 1, 1], "mean_field_loss": [1, 0.5, 0.25],
                  "mean_field_loss_uncertainty": [0, 1e-9, 0.011], "function_error": [1e-3, -1e-6, 0.123456],
                  "function_error_standard_error": [1e-4, 2e-6, 0.0062]}""");
        Page page = Report.of(out());

        assertThat(page.finding()).contains("0.1235 ± 0.0062");
        assertThat(page.html())
                .contains("<td>0.250 ± 0.011", "t = 1\t0.5\n", "t = 2\t0.1235 ± 0.0062\n", "fill-opacity")
                .contains("t = 1\t−1.0×10^{−6} ± 2.0×10^{−6}\n", "one standard error", "numerical error")
                .doesNotContain("A wider network", "NaN");
        assertThat(rows("function_error", "function_error,", 1).get(2))
                .containsExactly(2, 0.123456, 0.123456 - 0.0062, 0.123456 + 0.0062);
    }

    @Test
    void errorsAgainstParticlesKeepTheirCaveatUnlessTheyHaveAStandardError() throws IOException {
        store("\"series\": {\"t\": [0, 1], \"function_error\": [0.1, 0.123456]}");
        assertThat(Report.of(out()).html()).contains("is an estimated 0.1235.", "A wider network stands in");
    }

    @Test
    void aLowerBoundOfAConditionIsCalledSo() throws IOException {
        store("""
                "series": {"t": [0, 2], "function_error": [0, 1]}, "bounds": {
                  "cor4_1": {"status": "fails", "condition_at_least": 340.09, "fails_by": 1.4, "reason": "too large"},
                  "cor5_1": {"status": "undecided", "condition_at_least": 0.8, "reason": "too large"}}""");
        assertThat(Report.of(out()).html())
                .contains(
                        "fails: it is at least 340, and above 2 by t = 1.4",
                        "Undecided, with a condition of at least 0.8");
    }

    @Test
    void noLineOfABoundInASweepIsBelowTheTruth() throws IOException {
        // The norm is e^T, and Grönwall's bound e^2T.
        Sweep.read(Files.writeString(folder.resolve("x.toml"), GROWTH + "[sweep]\ntime.end = [1, 2, 4, 8, 16]"))
                .runInto(out(), false, Progress.NONE);

        assertThat(Report.of(out()).finding())
                .isEqualTo("Against time.end, ‖Ψ‖ grows exponentially, at the fitted rate 1.");
        assertThat(rows("log_psi-compared-1-against-time.end", "line ", 1))
                .hasSize(15)
                .allSatisfy(row -> assertThat(row[1]).isGreaterThan(row[0] - 1e-7));
        assertThat(rows("log_psi-compared-1-against-time.end", "fit", 1)).isEmpty();
        assertThat(rows("log_psi-against-time.end", "fit", 1))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row[1]).isCloseTo(row[0], within(1e-6)));
    }

    @Test
    void aGaugeShowsTheFewNeuronsThatLeaveItsLevelAtAnyTime() throws IOException {
        // The level is t. The first 100 neurons stand far above it at t = 1, one is above at t = 30 and one below at t
        // = 40.
        storeGauge(
                2048,
                (t, i) -> t + (i < 100 && t == 1 ? 5 : i == 1233 && t == 30 ? 1 : i == 2047 && t == 40 ? -1 : 0),
                "");

        assertThat(rows("gauge_diagonal", "median,", 1))
                .hasSize(50)
                .allSatisfy(row -> assertThat(row[1]).isEqualTo(row[0]));
        assertThat(rows("gauge_diagonal", "neuron 1234,", 1).get(30)).containsExactly(30, 31);
        assertThat(rows("gauge_diagonal", "neuron 2048,", 1).get(40)).containsExactly(40, 39);
        assertThat(Report.of(out()).html())
                .contains(">neuron 1234<", ">neuron 2048<", "is neuron 1, which is 5 above it at t = 1.")
                .hasSizeLessThan(200_000);
    }

    @Test
    void atInfiniteWidthAGaugeIsShownAgainstTheStartingOverlap() throws IOException {
        storeGauge(3, (t, i) -> t + (i == 2 && t == 7 ? 2 : 0), ", \"gauge_overlaps.csv\"");
        Files.writeString(
                out().resolve("gauge_overlaps.csv"), "t,overlap_0,overlap_1,overlap_2,overlap_3\n0,0,0.1,0.7,1\n");

        assertThat(rows("gauge_diagonal_map", "", 0))
                .hasSize(150)
                .filteredOn(row -> row[2] != 0)
                .containsExactly(new double[] {7, 0.7, 2});
    }

    private void storeGauge(int width, IntBinaryOperator exponent, String moreFiles) throws IOException {
        store("""
                "files": ["bound_diagonal.csv"%s], "series": {"t": [0, 49], "function_error": [0, 1]},
                "bounds": {"diagonal": {"status": "holds", "log_bound": 49, "gauge_file": "bound_diagonal.csv"}}""".formatted(moreFiles));
        try (var file = Files.newBufferedWriter(out().resolve("bound_diagonal.csv"))) {
            new Csv(
                            IntStream.rangeClosed(0, width)
                                    .mapToObj(i -> i == 0 ? "t" : "r_" + (i - 1))
                                    .toList(),
                            Matrix.from(50, width + 1, (t, i) -> i == 0 ? t : exponent.applyAsInt(t, i - 1)))
                    .writeTo(file);
        }
    }

    /** Saves the result of a network beside particles with these entries. */
    private void store(String entries) throws IOException {
        Files.writeString(Files.createDirectories(out()).resolve("result.json"), """
                {"format_version": 1, "experiment": {"kind": "network", "mean_field": {"method": "particles"}}, %s}
                """.formatted(entries));
    }

    private Path out() {
        return folder.resolve("out");
    }

    private Result run(String experiment) throws IOException {
        return Experiment.read(Files.writeString(folder.resolve("x.toml"), experiment))
                .runInto(out(), true, Progress.NONE);
    }

    /** Returns the rows of a figure's CSV that start in a given way, without so many leading cells. */
    private List<double[]> rows(String name, String start, int words) {
        Figure figure = Report.of(out()).figures().stream()
                .filter(each -> each.caption().name().equals(name))
                .findAny()
                .orElseThrow();
        return figure.csv()
                .lines()
                .skip(1)
                .filter(line -> line.startsWith(start))
                .map(line -> Arrays.stream(line.split(","))
                        .skip(words)
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
    }
}
