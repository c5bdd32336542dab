package meanfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    /** ‖J‖ = e^2000 = 3.881e868 and ‖Ψ‖ = e^1000 = 1.970e434. */
    private static final String GROWTH = """
            kind = "system"
            system.at = [{ time = 0, D = [2], H = [1] }]
            time = { end = 1000, steps = 2 }
            analysis.bounds = ["gronwall"]
            """;

    private static final String NETWORK = """
            kind = "network"
            network = { dimension = 4, activation = "relu", width = 12 }
            data.teacher = "single-index"
            mean_field.width = 300
            time = { end = 1, steps = 2 }
            """;

    private record Outcome(int status, String out, String err) {}

    @TempDir
    Path folder;

    @Test
    void theSummaryShowsTheTruthBesideEachBound() throws IOException {
        Outcome outcome = run(GROWTH, "--no-report");
        assertThat(outcome.status()).isZero();
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out().replaceAll(" +", " "))
                .contains("true ‖Ψ‖ 1.97e434 1000\n", "gronwall 3.881e868 2000 1.97e434 holds\n")
                .contains("result.json, series.csv in " + folder.resolve("out"));
    }

    @Test
    void theNumberOfThreadsChangesNoBit() throws IOException {
        assertThat(run(NETWORK, "--threads", "1").out()).contains("on 1 thread,", "coupling_error", "Note: ");
        String onOne = Files.readString(folder.resolve("out/result.json"));
        assertThat(run(NETWORK, "--threads", "3").out()).contains("on 3 threads,");
        assertThat(folder.resolve("out/result.json")).hasContent(onOne);
    }

    @Test
    void wrongInputExitsWithTwoAndWritesNothing() throws IOException {
        Outcome outcome = run(GROWTH.replace("steps", "stesp"));
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).hasLineCount(1).contains("x.toml", "stesp", "steps");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aJobTooLargeExitsWithTwo() throws IOException {
        Outcome outcome = run(NETWORK.replace("12", "2000000000"));
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).hasLineCount(1).contains("memory");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void anotherExperimentNeedsForce() throws IOException {
        run(GROWTH);
        String other = GROWTH.replace("1000", "10");
        assertThat(run(GROWTH).status()).isZero();
        assertThat(run(other).status()).isEqualTo(2);
        assertThat(run(other, "--force").status()).isZero();
    }

    @Test
    void aFailedRunExitsWithOneAndKeepsEarlierResults() throws IOException {
        run(GROWTH);
        String earlier = Files.readString(folder.resolve("out/result.json"));
        Outcome outcome = run(GROWTH.replace("D = [2]", "D = [1e307]"), "--force");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).hasLineCount(1).contains("the run failed");
        assertThat(folder.resolve("out/result.json")).hasContent(earlier);
    }

    @Test
    void runningOutOfMemoryGivesTheRemedy() {
        var err = new StringWriter();
        assertThat(Failures.report(new OutOfMemoryError(), new PrintWriter(err)))
                .isEqualTo(1);
        assertThat(err.toString()).hasLineCount(1).contains("-Xmx");
    }

    @ParameterizedTest
    @CsvSource({
        "--help, 0, Exit status",
        "run --help, 0, --threads",
        "--version, 0, meanfield 0.",
        "'', 2, subcommand",
        "run, 2, FILE",
        "examples --out x, 2, NAME",
        "run x.toml --threads 0, 2, --threads is 0",
        "run x.toml --checkpoint-seconds -1, 2, 0 or more",
        "run x.toml --forse, 2, --force",
        "run no-such-file.toml, 2, no such file"
    })
    void argumentsAreExplained(String line, int status, String words) {
        Outcome outcome = execute(line.isEmpty() ? new String[0] : line.split(" "));
        assertThat(outcome.status()).isEqualTo(status);
        assertThat(status == 0 ? outcome.out() : outcome.err()).contains(words);
    }

    @Test
    void everyCommandHasHelpThatDescribesEachArgument() {
        assertThat(Main.commandLine().getSubcommands()).isNotEmpty().allSatisfy((name, command) -> {
            Outcome outcome = execute(name, "--help");
            assertThat(outcome.status()).isZero();
            assertThat(outcome.out()).startsWith("Usage: meanfield " + name);
            assertThat(command.getCommandSpec().args())
                    .allSatisfy(argument -> assertThat(argument.description()).isNotEmpty());
        });
    }

    private Outcome run(String experiment, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("x.toml"), experiment);
        Stream<String> command =
                Stream.of("run", file.toString(), "--out", folder.resolve("out").toString());
        return execute(Stream.concat(command, Stream.of(options)).toArray(String[]::new));
    }

    private static Outcome execute(String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Main.execute(new PrintWriter(out), new PrintWriter(err), arguments);
        return new Outcome(status, out.toString(), err.toString());
    }
}
