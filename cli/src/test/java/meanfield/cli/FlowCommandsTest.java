package meanfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FlowCommandsTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private int execute(String... arguments) {
        return Main.execute(new PrintWriter(out), new PrintWriter(err), arguments);
    }

    @Test
    void distancePrintsTheNumberAlone() throws IOException {
        assertThat(execute("distance", file("a.csv", "x,y\n0,0\n1,0\n0,1e16\n"), file("b.csv", "1 1\n0 1\n0 1e16\n")))
                .isZero();
        assertThat(out.toString().strip()).isEqualTo("0.6666666666666666");
        assertThat(err.toString()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,2,3      | has 3 columns
            y,x/1,2    | same order
            1,2/3,1e300| line 2
            1,2/3,     | line 2
            """)
    void distanceRefusesTablesThatDoNotFit(String lines, String message) throws IOException {
        assertThat(execute("distance", file("a.csv", "x,y\n0,0\n"), file("b.csv", lines.replace('/', '\n'))))
                .isEqualTo(2);
        assertThat(out.toString()).isEmpty();
        assertThat(err.toString()).contains("b.csv", message);
    }

    @ParameterizedTest
    @CsvSource({"'', the other results are saved", "'sweep.train.seed = [1]', 1 of 1 runs failed"})
    void aFlowThatLosesAPartKeepsTheRestAndExitsWithOne(String sweep, String message) throws IOException {
        String experiment = file("flow.toml", """
                kind = "flow"
                target.mixture = [{ mean = [0], covariance = [[4]] }]
                schedule = { sigma = "linear", sigma_min = 0.1 }
                probes = [{ t = 1, x = [5] }]
                train = { hidden = [8, 8], steps = 50, learning_rate = 1e30 }
                """ + sweep);
        Path results = folder.resolve("out");
        assertThat(execute("run", experiment, "--out", results.toString())).isEqualTo(1);
        assertThat(err.toString()).contains("train", message);
        assertThat(results).isDirectoryRecursivelyContaining("glob:**/series.csv");
    }

    /** The flow to N(0, 4) with σ_min = 1 stretches by √5, and never contracts. */
    @Test
    void theSummaryOfAFlowSetsTheTruthBesideGronwall() throws IOException {
        String experiment = file("flow.toml", """
                kind = "flow"
                target.mixture = [{ mean = [0], covariance = [[4]] }]
                schedule = { sigma = "linear", sigma_min = 1 }
                probes = [{ t = 1, x = [5] }]
                train = { hidden = [8], steps = 10 }
                lipschitz = {}
                evaluate.count = 20
                """);
        assertThat(execute("run", experiment, "--out", folder.resolve("out").toString()))
                .isZero();
        assertThat(out.toString().replaceAll(" +", " "))
                .contains("1 [5] [4]", "true ‖∂ψ/∂x‖ 2.236 0.8047", "Grönwall's exp ∫Γ 2.236 0.8047")
                .contains("right side of Theorem 2.1", "model.json");
    }

    @Test
    void anUnresolvedValueIsShownAsAtLeastThat() throws IOException {
        file("rows.csv", "-0.3\n1.1\n");
        String experiment = file("flow.toml", """
                kind = "flow"
                target.samples = "rows.csv"
                schedule = { sigma = "geometric", sigma_min = 1e-10 }
                lipschitz = {}
                """);
        Path results = folder.resolve("out");
        assertThat(execute("run", experiment, "--out", results.toString())).isZero();
        assertThat(out.toString().replaceAll(" +", " "))
                .contains("true ‖∂ψ/∂x‖ at least", "one-sided bound at least", "exp ∫Γ at least");
        assertThat(execute("report", results.toString())).isZero();
        assertThat(Files.readString(results.resolve("report.html"))).contains("by at least", "is at least");
    }
}
