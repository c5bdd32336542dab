package meanfield.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import meanfield.core.Progress;
import meanfield.experiments.io.Documents;
import meanfield.experiments.result.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkExperimentTest {
    /** With σ(z) = z the loss is |mean neuron − target|², and the mean neuron nears the target like exp(−t). */
    private static final String LINEAR = """
            kind = "network"
            [network]
            space = "Euclidean"
            activation = { hermite = [0, 1] }
            neurons = "start.csv"
            [data]
            teacher = [[1, 0], [0, 1]]
            weights = [3, 2]
            [mean_field]
            neurons = "wide.csv"
            [time]
            end = 1
            steps = 2
            """;

    private static final String DRAWN = """
            kind = "network"
            network = { dimension = 3, activation = "erf", width = 4, seed = 7 }
            data.teacher = "single-index"
            mean_field.width = 8
            time = { end = 1, steps = 2 }
            """;

    private static final String ON_SAMPLES = """
            kind = "network"
            network = { space = "euclidean", activation = "relu", neurons = "start.csv" }
            data = { samples = "data.csv", label = "y" }
            mean_field.neurons = "wide.csv"
            time = { end = 0.01, steps = 1 }
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeTables() throws IOException {
        Files.writeString(folder.resolve("start.csv"), "1,0\n0,2\n");
        Files.writeString(folder.resolve("wide.csv"), "1,1\n2,0\n0,2\n");
        Files.writeString(folder.resolve("data.csv"), "a,y,b\n1,3,2\n-1,5,4\n");
    }

    @Test
    void aLinearNetworkFollowsItsClosedForm() throws IOException {
        Result result = read(LINEAR).run(Progress.NONE);
        // The mean neurons start at (0.5, 1) and (1, 1), and the target is (3, 2).
        double decay = Math.exp(-1);
        assertLast(result, "loss", 7.25 * decay * decay);
        assertLast(result, "mean_field_loss", 5 * decay * decay);
        assertLast(result, "function_error", 0.25 * decay * decay);
        assertLast(result, "coupling_error", 0.5 * (1 - decay));
        assertLast(result, "linearised_coupling_error", 0.5 * (1 - decay));
        assertLast(result, "log_psi", 0);
        assertThat(result.bounds()).hasSize(9).containsKeys("gronwall", "log_norm");
        assertThat(result.notes()).anyMatch(note -> note.contains("3 given neurons"));
    }

    @Test
    void theFinalNeuronsContinueTheRun() throws IOException {
        read(LINEAR).runInto(folder.resolve("out"), false, Progress.NONE);
        Result continued = read(LINEAR.replace("start.csv", "out/neurons.csv")).run(Progress.NONE);
        assertLast(continued, "loss", 7.25 * Math.exp(-4));
    }

    @Test
    void withoutALimitThereIsOnlyTheLoss() throws IOException {
        Result result = read(LINEAR.replace("neurons = \"wide.csv\"", "method = \"none\""))
                .run(Progress.NONE);
        assertThat(result.series()).containsOnlyKeys("t", "loss");
        assertLast(result, "loss", 7.25 * Math.exp(-2));
    }

    @Test
    void withoutThePropagatorOnlyListedBoundsAreComputed() throws IOException {
        String off = LINEAR + "[analysis]\npropagator = false\n";
        assertThat(read(off).run(Progress.NONE).bounds()).isEmpty();
        Result result = read(off + "bounds = ['gronwall']").run(Progress.NONE);
        assertThat(result.bounds()).containsOnlyKeys("gronwall");
        assertThat(result.series()).doesNotContainKeys("log_psi", "linearised_coupling_error");
    }

    @Test
    void reluOnSamplesFindsItsLabelAndSkipsThePropagator() throws IOException {
        Result result = read(ON_SAMPLES).run(Progress.NONE);
        // The network gives 2.5 and 4, against the labels 3 and 5.
        assertThat(result.series().get("loss")[0]).isCloseTo(0.625, within(1e-12));
        assertThat(result.series()).doesNotContainKey("log_psi");
        assertThat(result.notes()).anyMatch(note -> note.contains("left out") && note.contains("ReLU"));
    }

    @Test
    void theSeedDecidesTheDraw() throws IOException {
        assertThat(read(DRAWN).run(Progress.NONE).last("loss"))
                .isNotEqualTo(read(DRAWN.replace("7", "8")).run(Progress.NONE).last("loss"));
    }

    @ParameterizedTest
    @ValueSource(longs = {Long.MIN_VALUE, -1234567890123456789L, 123456789012345678L, Long.MAX_VALUE})
    void aLongSeedKeepsEveryDigit(long seed) throws IOException {
        Object network = read(DRAWN.replace("7", Long.toString(seed)))
                .provenance()
                .settings()
                .get("network");
        assertThat(Documents.entries(network)).containsEntry("seed", seed);
    }

    @ParameterizedTest
    @ValueSource(strings = {LINEAR, DRAWN, ON_SAMPLES})
    void aResultRunsAgainToTheSameBytes(String text) throws IOException {
        Path first = folder.resolve("first/result.json");
        read(text).runInto(first.getParent(), false, Progress.NONE);
        Experiment.read(first).runInto(folder.resolve("second"), false, Progress.NONE);
        assertThat(folder.resolve("second/result.json")).hasSameBinaryContentAs(first);
    }

    private static void assertLast(Result result, String series, double expected) {
        // A hundred times the default tolerance.
        assertThat(result.last(series).orElseThrow()).as(series).isCloseTo(expected, within(1e-6));
    }

    private Experiment read(String text) throws IOException {
        return Experiment.read(Files.writeString(folder.resolve("network.toml"), text));
    }
}
