package meanfield.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import meanfield.core.Progress;
import meanfield.experiments.io.InputException;
import meanfield.experiments.result.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tables {@code [measure]} and {@code [training]}, output weights, and data that are drawn. */
class MeasuresTest {
    private static final String PARITIES = """
            kind = "network"
            network = { dimension = 4, activation = { softplus = 4 }, width = 6, output_weights = [2, -2] }
            data = { parities = [[1], [1, 2]], count = 40 }
            mean_field = { width = 8 }
            training = { step_size = 0.25, batch = 8 }
            time = { end = 1.5 }
            measure = { series = ["stability", "convexity", "incoherence", "spectrum", "duhamel", "overlaps"] }
            """;

    @TempDir
    Path folder;

    /** With σ(x) = x, one neuron that starts on the equator has α = tanh t, D = 1 − α, H = 1 and J = e^t / cosh t. */
    @Test
    void eachSeriesOfALinearNeuronHasItsClosedForm() throws IOException {
        Files.writeString(folder.resolve("start.csv"), "0,0.6,0.8\n");
        Result result = read("""
                kind = "network"
                network = { activation = { hermite = [0, 1] }, neurons = "start.csv" }
                data.teacher = "single-index"
                mean_field.neurons = "start.csv"
                time = { end = 1, steps = 2 }
                analysis.propagator = false
                measure.series = ["stability", "convexity", "incoherence", "spectrum", "duhamel", "overlaps"]
                """).run(Progress.NONE);
        double j = Math.E / Math.cosh(1);
        assertLast(result, "log_j_max", Math.log(j));
        assertLast(result, "d_top_max", 1 - Math.tanh(1));
        assertLast(result, "convexity_constant", -Math.sqrt((1 - Math.tanh(1)) / 2));
        assertLast(result, "jh_norm", j);
        assertLast(result, "djh_norm", (1 - Math.tanh(1)) * j);
        assertLast(result, "h_eigenvalue_2", 1);
        assertLast(result, "duhamel_remainder", 0);
        assertLast(result, "overlap_mean", Math.tanh(1));
    }

    @Test
    void aSavedRunWithEveryOptionRunsAgainToTheSameBits() throws IOException {
        Path out = folder.resolve("out");
        Result result = read(PARITIES).runInto(out, false, Progress.NONE);
        Result again = Experiment.read(out.resolve("result.json")).runInto(out, false, Progress.NONE);
        assertThat(result.series().get("t")).hasSize(7);
        assertThat(result.series()).containsKeys("flow_loss", "flow_distance");
        result.series()
                .forEach((name, values) -> assertThat(again.series().get(name)).isEqualTo(values));
        assertThat(Files.readAllLines(out.resolve("convexity.csv"))).hasSize(1 + 7 * 6);
        assertThat(out.resolve("incoherence.csv")).isNotEmptyFile();
    }

    @Test
    void theDefaultParticlesAreSharedEquallyAmongTheOutputWeights() throws IOException {
        Result result = read("""
                kind = "network"
                network = { dimension = 2, activation = { hermite = [0, 1] }, width = 3, output_weights = [1, 2, -1] }
                data.teacher = "single-index"
                time = { end = 0.1, steps = 1 }
                """).run(Progress.NONE);
        assertThat(result.notes()).anyMatch(note -> note.contains("1,032 particles"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            width = 6        | width = 7                   | 2 output weights; try 8
            { width = 8 }    | { width = 8, accuracy = 0.1 } | mean_field.accuracy = 0.1: does not apply
            { width = 8 }    | { accuracy = 5 }            | between 0.001 and 1
            softplus = 4     | softplus = 0                | network.activation.softplus = 0
            [1, 2]]          | [1, 5]]                     | whole numbers from 1 to 4
            step_size = 0.25 | step_size = 0.4             | training.step_size = 0.4: the step size 0.4 does not divide
            end = 1.5        | end = 1.5, steps = 4        | must divide the 6 steps of the descent
            batch = 8        | batch = 41                  | more than the 40 samples
            batch = 8        | batch = 8, method = "gd"    | does not apply to method = "gd"
            { softplus = 4 } | "relu"                      | "stability" needs D and H, but ReLU
            { width = 8 }    | { method = "none" }         | gives no limit
            "overlaps"]      | "overlaps"], radius = 0     | measure.radius = 0
            "spectrum", "duhamel", "overlaps"] | "duhamel"], eigenvalues = 2 | does not apply to the series
            """)
    void aWrongSettingIsRefusedWithItsRemedy(String right, String wrong, String message) {
        assertThatThrownBy(() -> read(PARITIES.replace(right, wrong)).run(Progress.NONE))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    private Experiment read(String text) throws IOException {
        return Experiment.read(Files.writeString(folder.resolve("experiment.toml"), text));
    }

    private static void assertLast(Result result, String series, double expected) {
        assertThat(result.last(series).orElseThrow()).as(series).isCloseTo(expected, within(1e-6));
    }
}
