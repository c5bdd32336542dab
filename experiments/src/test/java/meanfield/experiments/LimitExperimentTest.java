package meanfield.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import meanfield.core.Progress;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.result.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitExperimentTest {
    private static final String FINITE = """
            kind = "network"
            network = { dimension = 4, activation = { hermite = [0, 0, 1] }, width = 3 }
            data.teacher = "single-index"
            time = { end = 1, steps = 2 }
            """;
    private static final String INFINITE = FINITE.replace("width = 3", "width = 'Infinite'");

    @TempDir
    Path folder;

    @Test
    void theDefaultIsExactWhereItAppliesAndSaysWhereItDoesNot() throws IOException {
        Result exact = read(FINITE).run(Progress.NONE);
        assertThat(exact.notes()).isEmpty();
        // 1 − 2 E α² + E (w·v)², with both means 1/d.
        assertThat(exact.series().get("mean_field_loss")[0]).isCloseTo(0.75, within(1e-9));
        assertThat(read(FINITE.replace("width", "space = 'euclidean', width").replace("end = 1", "end = 0.001"))
                        .run(Progress.NONE)
                        .notes())
                .singleElement()
                .asString()
                .contains("not on the sphere", "standard errors");
    }

    /** ReLU's kink keeps the limit from the tolerance. The true values are from a separate program, in angles. */
    @Test
    void aSeriesAlongALimitThatMissesTheToleranceIsWithinItsUncertainty() throws IOException {
        Files.writeString(folder.resolve("start.csv"), "1,0\n0,1\n-0.6,0.8\n0.28,-0.96\n");
        Map<String, double[]> series = read("""
                kind = "network"
                network = { activation = "relu", dimension = 2, neurons = "start.csv" }
                data.teacher = [[0.8, 0.6]]
                time = { end = 16, steps = 4 }
                analysis.bounds = []
                """).run(Progress.NONE).series();
        double[] logJ = {0, 0.4702843, 0.1941461, -0.3547125, -0.9275803};
        for (int k = 1; k < logJ.length; k++) {
            double uncertainty = series.get("log_j_uncertainty")[k];
            assertThat(series.get("log_j")[k]).isCloseTo(logJ[k], within(uncertainty));
            assertThat(uncertainty).isLessThan(1e-3);
        }
        assertThat(series).containsKey("log_psi_uncertainty").doesNotContainKey("loss_uncertainty");
        assertThat(series.get("coupling_error")[4]).isCloseTo(0.2613705, within(1e-6));
    }

    @Test
    void anInfiniteWidthGivesScaledErrorsBlocksAndTheWidthNeeded() throws IOException {
        Result result =
                read(INFINITE + "analysis = { accuracy = 0.004, pairs = true }").run(Progress.NONE);
        assertThat(result.series())
                .containsOnlyKeys(
                        "t", "mean_field_loss", "scaled_function_error", "scaled_coupling_error", "log_j", "log_psi");
        assertThat(result.bounds()).hasSize(9);
        assertThat(result.files()).contains("bound_diagonal.csv", "gauge_overlaps.csv");
        assertThat((List<?>) result.entries().get("blocks")).hasSize(3);
        // The scaled function error is largest at the start, where it is q(1) − 1/d = 0.75.
        assertThat(Documents.entries(result.entries().get("width_needed"))).containsEntry("function_error", 188.0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aResultRunsAgainToTheSameBytes(boolean infinite) throws IOException {
        Path first = folder.resolve("first/result.json");
        read(infinite ? INFINITE : FINITE).runInto(first.getParent(), false, Progress.NONE);
        Experiment.read(first).runInto(folder.resolve("second"), false, Progress.NONE);
        assertThat(folder.resolve("second/result.json")).hasSameBinaryContentAs(first);
    }

    @Test
    void whatDoesNotApplyIsRefusedWithItsCause() {
        Map.of(
                        FINITE.replace("width", "space = 'euclidean', width") + "mean_field.method = 'exact'",
                        "not on the sphere",
                        FINITE + "analysis.accuracy = 0.1",
                        "analysis.accuracy",
                        INFINITE + "analysis.accuracy = 0",
                        "must be positive",
                        INFINITE + "measure.series = ['overlaps']",
                        "runs no network",
                        INFINITE + "training = { method = 'gd', step_size = 0.1 }",
                        "runs no network",
                        INFINITE + "mean_field.method = 'particles'",
                        "needs \"exact\"",
                        INFINITE.replace("{ hermite = [0, 0, 1] }", "'relu'"),
                        "not smooth",
                        INFINITE.replace("\"single-index\"", "[[1, 0, 0, 0], [0, 1, 0, 0]]"),
                        "more than one direction")
                .forEach((text, cause) -> assertThatThrownBy(() -> read(text))
                        .isInstanceOf(InputException.class)
                        .hasMessageContaining(cause));
    }

    private Experiment read(String text) throws IOException {
        return Experiment.read(Files.writeString(folder.resolve("network.toml"), text));
    }
}
