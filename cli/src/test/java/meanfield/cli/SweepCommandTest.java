package meanfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepCommandTest {
    private static final String NETWORK = """
            kind = "network"
            network = { dimension = 4, activation = { hermite = [0, 0, 1] } }
            data.teacher = "single-index"
            time = { end = 0.5, steps = 2 }
            [sweep]
            network.seed = [1, 2, 3]
            """;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void theSummaryAndTheReportSetTheErrorBesideItsTheory() throws IOException {
        assertThat(run(NETWORK + "network.width = [8, 32]")).as(err.toString()).isZero();

        assertThat(out.toString())
                .containsPattern("function_error +network.width +-\\d\\.\\d+ +-\\d\\.\\d+ to ")
                .contains("at infinite width", "6 computed, 0 reused, 0 failed");
        Path report = folder.resolve("out/report.html");
        String page = Files.readString(report);
        assertThat(page)
                .contains("95% interval", "The constant in front of 1/m", "‖Ψ‖ and its bounds")
                .doesNotContain(folder.toString());

        Files.delete(report);
        assertThat(execute("report", folder.resolve("out").toString()))
                .as(err.toString())
                .isZero();
        assertThat(report).hasContent(page);
        assertThat(folder.resolve("out/figures/function_error-against-network.width.pdf"))
                .isNotEmptyFile();
    }

    @Test
    void keysWithoutAnExponentStillGetFiguresWithErrorBars() throws IOException {
        assertThat(run(NETWORK + "network.width = [8]\ndata.weights = [[1], [0.5]]"))
                .isZero();
        assertThat(execute("report", folder.resolve("out").toString())).isZero();

        assertThat(folder.resolve("out/figures/function_error-by-setting.csv"))
                .content()
                .startsWith("series,function_error,error\n")
                .hasLineCount(3);
    }

    @Test
    void aRunThatFailsGivesStatusOneAndItsCause() throws IOException {
        assertThat(run(NETWORK + "network.width = [8, 2000000000]")).isEqualTo(1);

        assertThat(err.toString()).contains("3 of 6 runs failed", "network.width = 2000000000: ", "memory");
        assertThat(folder.resolve("out/report.html")).content().contains("Runs that failed");
        assertThat(Files.readAllLines(folder.resolve("out/sweep.csv"))).hasSize(7);
    }

    @Test
    void aMisspeltTableGivesStatusTwoAndASuggestion() throws IOException {
        assertThat(run(NETWORK.replace("[sweep]", "[sweeps]"))).isEqualTo(2);
        assertThat(err.toString()).contains("Did you mean sweep?");
    }

    private int run(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("sweep.toml"), text);
        return execute("run", file.toString(), "--out", folder.resolve("out").toString());
    }

    private int execute(String... arguments) {
        return Main.execute(new PrintWriter(out), new PrintWriter(err), arguments);
    }
}
