package meanfield.experiments.flow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.Progress;
import meanfield.experiments.Experiment;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.table.Table;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowExperimentTest {
    private static final String SCHEDULE = "schedule = { sigma = \"Geometric\", sigma_min = 0.01 }\n";
    private static final String GAUSSIAN =
            "target.mixture = [{ weight = 1, mean = [1, -1], covariance = [[2, 0.6], [0.6, 0.5]] }]\n" + SCHEDULE;
    private static final String TRAINED = SCHEDULE + """
            target = { samples = "data.csv", standardize = true }
            train = { hidden = [16], batch = 64, steps = 400, learning_rate = 0.01, clip = 0.5 }
            sample.count = 200
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeTable() throws IOException {
        Files.writeString(folder.resolve("data.csv"), "mass,=length\n4000,0.1\n5000,0.3\n6000,0.2\n");
    }

    private Map<String, Object> run(String settings, String out) throws IOException {
        Path file = Files.writeString(folder.resolve(out + ".toml"), "kind = \"flow\"\n" + settings);
        Experiment.read(file).runInto(folder.resolve(out), false, Progress.NONE);
        return Documents.readJson(TextFile.read(folder.resolve(out).resolve("result.json")));
    }

    private static double number(Object tree, Object... path) {
        Object node = tree;
        for (Object step : path) {
            node = step instanceof Integer index
                    ? ((List<?>) node).get(index)
                    : Documents.entries(node).get(step);
        }
        return ((Number) node).doubleValue();
    }

    @Test
    void probesAndIntegralsOfAGaussianMatchItsClosedForm() throws IOException {
        var result = run(GAUSSIAN + "lipschitz.radius = 3\nprobes = [{ t = 0.1, x = [0.5, -1] }]", "out");
        assertThat(number(result, "probes", 0, "velocity", 1)).isCloseTo(3.067198678099, within(1e-10));
        assertThat(number(result, "probes", 0, "jacobian", 0, 1)).isCloseTo(0.2070343974557, within(1e-10));
        assertThat(number(result, "lipschitz", "integral")).isCloseTo(2.285237, within(1e-3));
        assertThat(number(result, "lipschitz", "one_sided_integral")).isCloseTo(0.396625, within(1e-3));
        assertThat(number(result, "lipschitz", "log_amplification")).isCloseTo(0.396625, within(1e-4));
        assertThat(result).doesNotContainKeys("train", "sample", "evaluate");
    }

    /** Midway between the modes ψ′ is a ratio of Gaussian densities, and that path is the steepest at every time. */
    @Test
    void theDefaultRegionCoversDistantModes() throws IOException {
        var result = run("""
                target.mixture = [{ mean = [8], covariance = [[0.1]] }, { mean = [12], covariance = [[0.1]] }]
                schedule = { sigma = "linear", sigma_min = 0.01 }
                lipschitz = {}
                """, "out");
        double expected = 2 / 0.1001 + Math.log(0.1001) / 2;
        assertThat(number(result, "lipschitz", "one_sided_integral")).isCloseTo(expected, within(1e-3));
        assertThat(number(result, "lipschitz", "log_amplification")).isCloseTo(expected, within(1e-3));
        assertThat(number(result, "lipschitz", "amplification_end", 0)).isCloseTo(10, within(1e-2));
        assertThat(Documents.entries(result.get("lipschitz"))).containsEntry("integrals_resolved", true);
    }

    /** The steepest path ends at 10, so the box misses its last hundredth. */
    @Test
    void anIntegralJustBelowTheAmplificationIsUnresolved() throws IOException {
        var result = run("""
                target.mixture = [{ mean = [8], covariance = [[0.1]] }, { mean = [12], covariance = [[0.1]] }]
                schedule = { sigma = "linear", sigma_min = 0.01 }
                lipschitz.radius = 9.9
                """, "out");
        assertThat(number(result, "lipschitz", "one_sided_integral"))
                .isLessThan(number(result, "lipschitz", "log_amplification"));
        assertThat(Documents.entries(result.get("lipschitz"))).containsEntry("integrals_resolved", false);
    }

    @Test
    void aPartThatFailsLeavesTheOthers() throws IOException {
        String diverging =
                GAUSSIAN + "train = { hidden = [8, 8], steps = 50, learning_rate = 1e30 }\nsample.count = 5\n";
        var result = run(diverging + "probes = [{ t = 0.1, x = [0.5, -1] }]", "out");
        assertThat(number(result, "probes", 0, "velocity", 1)).isCloseTo(3.067198678099, within(1e-10));
        assertThat(result).containsEntry("failed", List.of("train", "sample")).doesNotContainKeys("train", "sample");
        assertThatThrownBy(() -> run(diverging, "nothing")).isInstanceOf(NumericalException.class);
    }

    @Test
    void withoutAModelTheExactFlowIsAsNearAsTheFloor() throws IOException {
        var result = run(GAUSSIAN + "evaluate = { count = 300, repeats = 8 }", "out");
        double error = Math.hypot(
                number(result, "evaluate", "w1_standard_error"), number(result, "evaluate", "w1_floor_standard_error"));
        assertThat(number(result, "evaluate", "w1"))
                .isCloseTo(number(result, "evaluate", "w1_floor"), within(4 * error));
    }

    @Test
    void aSavedModelGivesTheSameSamplesInTheTablesOwnUnits() throws IOException {
        run(TRAINED, "first");
        run("model.file = \"first/model.json\"\nsample.count = 200", "second");
        assertThat(folder.resolve("second/samples.csv")).hasSameBinaryContentAs(folder.resolve("first/samples.csv"));
        Table samples = Table.read(folder.resolve("second/samples.csv"));
        assertThat(samples.names()).containsExactly("mass", "'=length");
        assertThat(IntStream.range(0, 200)
                        .mapToDouble(i -> samples.values().get(i, 0))
                        .average()
                        .orElseThrow())
                .isCloseTo(5000, within(300.0));
        assertThat(Model.read(folder.resolve("first/model.json")).toJson())
                .isEqualTo(Files.readString(folder.resolve("first/model.json")))
                .contains("\"clip\"");
    }

    @Test
    void aSavedModelIsEvaluatedAsItWasWhenTrained() throws IOException {
        String evaluate = "evaluate.count = 50\n";
        var first = run(TRAINED + evaluate, "first");
        var second = run("model.file = \"first/model.json\"\ntarget.samples = \"data.csv\"\n" + evaluate, "second");
        assertThat(second.get("evaluate")).isEqualTo(first.get("evaluate"));
        assertThat(Math.log(number(first, "evaluate", "w1"))).isLessThan(number(first, "evaluate", "log_right_side"));
    }

    @Test
    void aResultRunsAgainToTheSameModel() throws IOException {
        run(TRAINED, "first");
        Experiment.read(folder.resolve("first/result.json")).runInto(folder.resolve("again"), false, Progress.NONE);
        assertThat(folder.resolve("again/model.json")).hasSameBinaryContentAs(folder.resolve("first/model.json"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "version": 1   | "version": 2     | update meanfield
            "format"       | "other"          | is not a flow model
            "biases": [    | "biases": [ 1,   | each row of layer 1
            "name": "mass" | "name": ""       | needs a name
            """)
    void aDamagedOrNewerModelIsRefused(String from, String to, String message) throws IOException {
        run(TRAINED, "first");
        Path model = folder.resolve("first/model.json");
        Files.writeString(model, Files.readString(model).replace(from, to));
        assertThatThrownBy(() -> Model.read(model))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            schedule = { sigma = "linear", sigma_min = 0.01 } | was trained with the geometric
            target.uniform = { low = [0], high = [1] }        | dimension 1 and the model has 2
            train.steps = 5                                   | a model that is loaded
            evaluate.count = 5                                | without a [target]
            """)
    void settingsThatDoNotFitALoadedModelAreRefused(String setting, String message) throws IOException {
        run(TRAINED, "first");
        assertThatThrownBy(() -> run("model.file = \"first/model.json\"\nsample.count = 5\n" + setting, "second"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.01 }      | 0 }                                     | schedule.sigma_min = 0
            0.01 }      | 0.01, gamma = 0.5 }                     | schedule.gamma = 0.5
            [0.6, 0.5]  | [0.6, 0.1]                              | semidefinite
            weight = 1  | weight = -1                             | weight
            sample = {} | target.samples = "data.csv"             | not mixture and samples
            sample = {} | probes = [{ t = 1.5, x = [0, 0] }]      | probes[1].t = 1.5
            sample = {} | probes = [{ t = 1, x = [0] }]           | probes[1].x
            sample = {} | lipschitz.radius = 0                    | radius must be positive
            sample = {} | train.hidden = [8, 0]                   | train.hidden
            sample = {} | train.learning_rate = 0                 | train.learning_rate
            sample = {} | evaluate.count = 1000000                | at most 50000
            sample = {} | ''                                      | nothing is asked for
            """)
    void wrongInputNamesItsCause(String from, String to, String message) {
        assertThatThrownBy(() -> run((GAUSSIAN + "sample = {}").replace(from, to), "out"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
        assertThat(folder.resolve("out")).doesNotExist();
    }
}
