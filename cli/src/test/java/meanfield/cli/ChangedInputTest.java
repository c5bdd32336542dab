package meanfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A result is run again only from the files that it was computed from. */
class ChangedInputTest {
    private static final String NETWORK = """
            kind = "network"
            network = { space = "euclidean", activation = "tanh", neurons = "start.csv" }
            mean_field.neurons = "wide.csv"
            time = { end = 0.1, steps = 1 }
            analysis = { propagator = false, bounds = [] }
            """;

    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            data.samples = 'a.csv'                                       | a.csv
            data.samples = 'a.csv'                                       | start.csv
            data.samples = 'a.csv'                                       | wide.csv
            data.samples = 'a.csv'~sweep.data.standardize = [true, false] | a.csv
            sweep.data.samples = ['a.csv', 'b.csv']                      | b.csv
            """)
    void aChangedTableIsNamed(String keys, String changed) throws IOException {
        Files.writeString(folder.resolve("start.csv"), "1\n");
        Files.writeString(folder.resolve("wide.csv"), "1\n-2\n");
        Files.writeString(folder.resolve("a.csv"), "1,2\n3,5\n");
        Files.writeString(folder.resolve("b.csv"), "1,2\n3,4\n");
        assertRefusedOnceChanged(NETWORK + keys.replace('~', '\n'), changed);
    }

    @Test
    void soIsAChangedModel() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "1\n3\n");
        Path training = Files.writeString(folder.resolve("train.toml"), """
                kind = "flow"
                target.samples = "a.csv"
                schedule = { sigma = "linear", sigma_min = 0.1 }
                train = { hidden = [2], steps = 1 }
                """);
        assertThat(run(training, "trained")).isZero();
        assertRefusedOnceChanged(
                "kind = 'flow'\nmodel.file = 'trained/model.json'\nsample.count = 2", "trained/model.json");
    }

    private void assertRefusedOnceChanged(String experiment, String changed) throws IOException {
        assertThat(run(Files.writeString(folder.resolve("x.toml"), experiment), "first"))
                .as(err.toString())
                .isZero();
        Path result = folder.resolve("first/result.json");
        assertThat(run(result, "second")).isZero();
        Files.writeString(folder.resolve(changed), "\n", StandardOpenOption.APPEND);
        assertThat(run(result, "third")).isEqualTo(2);
        assertThat(err.toString()).contains(changed + ": has changed");
        assertThat(folder.resolve("third")).doesNotExist();
    }

    private int run(Path file, String out) {
        String[] words = Stream.of("run", file, "--out", folder.resolve(out), "--no-report", "--force")
                .map(String::valueOf)
                .toArray(String[]::new);
        return Main.execute(new PrintWriter(new StringWriter()), new PrintWriter(err), words);
    }
}
