package meanfield.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import meanfield.core.Progress;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.result.Result;
import meanfield.experiments.table.Table;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SystemExperimentTest {
    /** A hundred times the default tolerance. */
    private static final Offset<Double> CLOSE = within(1e-6);

    /** Scalar, so that log J is the integral of D, and log Ψ that of D − H. */
    private static final String SCALAR = """
            kind = "system"
            [system]
            [[system.at]]
            time = 0
            D = [2]
            H = [[0.5]]
            [[system.at]]
            time = 1
            D = [-1]
            H = [0.5]
            [time]
            end = 4
            steps = 2
            [analysis]
            bounds = ["Gronwall", "log_norm"]
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            interpolation = "constant" | 1    | -1
            interpolation = "LINEAR"   | -0.5 | -2.5
            period = 2                 | 1    | 2
            """)
    void entriesAreInterpolatedAsAsked(String setting, double atTwo, double atFour) throws IOException {
        Result result = read(SCALAR.replace("[system]", "[system]\n" + setting)).run(Progress.NONE);
        assertThat(result.series().get("t")).containsExactly(0, 2, 4);
        assertThat(result.series().get("log_j")).containsExactly(new double[] {0, atTwo, atFour}, CLOSE);
        assertThat(result.series().get("log_psi")).containsExactly(new double[] {0, atTwo - 1, atFour - 2}, CLOSE);
    }

    @Test
    void conditionsAndGaugesAreSavedBesideTheResult() throws IOException {
        Path out = folder.resolve("out");
        read(SCALAR.replace("\"Gronwall\", \"log_norm\"", "\"cor5_2\", \"diagonal\""))
                .runInto(out, false, Progress.NONE);
        assertThat(out.resolve("result.json"))
                .content()
                .contains("longest_interval", "bound_cor5_2.csv", "bound_diagonal.csv");
        assertThat(Files.readAllLines(out.resolve("bound_diagonal.csv")))
                .containsExactly("t,r_0", "0.0,0.0", "4.0,0.0");
        // At t = 0 the condition is the variation of J, which rises from 1 to e² and falls to 1/e.
        String first = Files.readAllLines(out.resolve("bound_cor5_2.csv")).get(1);
        assertThat(Double.parseDouble(first.split(",", 2)[1]))
                .isCloseTo(2 * Math.exp(2) - 1 - 1 / Math.E, within(0.15));
    }

    @Test
    void theFilesHoldSeriesPairsAndBounds() throws IOException {
        Path out = folder.resolve("out");
        read(SCALAR + "pairs = true").runInto(out, false, Progress.NONE);

        Map<String, Object> json = Documents.readJson(TextFile.read(out.resolve("result.json")));
        assertThat(number(json, "pairs", "log_j_max")).isCloseTo(1, CLOSE);
        assertThat(number(Documents.entries(json.get("bounds")), "log_norm", "log_bound"))
                .isCloseTo(-3, CLOSE);
        assertThat(json.get("program_version")).asString().matches("\\d+\\.\\d+\\.\\d+.*");

        Table series = Table.read(out.resolve("series.csv"));
        assertThat(series.names()).containsExactly("t", "log_j", "log_psi", "log_bound_gronwall", "log_bound_log_norm");
        assertThat(series.values().row(2)).containsExactly(new double[] {4, -1, -3, -1, -3}, CLOSE);

        Table pairs = Table.read(out.resolve("pairs.csv"));
        assertThat(pairs.values().rows()).isEqualTo(6);
        assertThat(pairs.values().row(4)).containsExactly(new double[] {2, 4, -2, -3}, CLOSE);
    }

    @Test
    void boundsComeWithoutThePropagator() throws IOException {
        Result result = read(SCALAR + "propagator = false").run(Progress.NONE);
        assertThat(result.series()).containsOnlyKeys("t");
        assertThat(result.bounds().get("gronwall").logBound().orElseThrow()).isCloseTo(-1, CLOSE);
    }

    @Test
    void aFileSavedOnWindowsIsTheSameExperiment() throws IOException {
        assertThat(read("\uFEFF" + SCALAR.replace("\n", "\r\n")).provenance())
                .isEqualTo(read(SCALAR).provenance());
    }

    /** A coordinate grows at rate 1 for one turn, of length 1 or (log d)/repeats. In rise-and-fall it then shrinks. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            example = "relay", dimension = 4                    | 0 | 1
            example = "long-relay", dimension = 4               | 0 | 1.3862943611
            example = "long-relay", dimension = 4, repeats = 2  | 0 | 0.6931471806
            example = "rise-and-fall", dimension = 4            | 0 | 0.7725887222
            example = "alternating", decay = 0                  | 1 | 0.49
            """)
    void examplesGetTheirParameters(String keys, int start, double logJ) throws IOException {
        String text = "kind = 'system'\nsystem = { %s }\ntime = { start = %d, end = 2, steps = 1 }";
        Result result = read(text.formatted(keys, start)).run(Progress.NONE);
        assertThat(result.last("log_j").orElseThrow()).isCloseTo(logJ, CLOSE);
    }

    @Test
    void aRelayThatWouldTakeDaysIsRefusedBeforeItStarts() throws IOException {
        Experiment relay =
                read("kind = 'system'\nsystem = { example = 'relay', dimension = 100000 }\ntime.end = 100000");
        assertThatThrownBy(() -> relay.run((stage, fraction) -> fail("began " + stage)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("100,000 unknowns times 99,999 jumps");
    }

    private static double number(Map<String, Object> tree, String table, String key) {
        return (Double) Documents.entries(tree.get(table)).get(key);
    }

    private Experiment read(String text) throws IOException {
        return Experiment.read(Files.writeString(folder.resolve("system.toml"), text));
    }
}
