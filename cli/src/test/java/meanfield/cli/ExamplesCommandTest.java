package meanfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import meanfield.experiments.Experiment;
import meanfield.experiments.sweep.Sweep;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesCommandTest {
    private static final Path SHIPPED = Path.of("../examples/experiments");

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    static List<String> names() throws IOException {
        try (Stream<Path> files = Files.walk(SHIPPED)) {
            return files.map(file -> SHIPPED.relativize(file).toString().replace('\\', '/'))
                    .filter(name -> name.endsWith(".toml"))
                    .map(name -> name.replace(".toml", ""))
                    .toList();
        }
    }

    @Test
    void theListDescribesEveryExperiment() throws IOException {
        assertThat(execute("examples")).isZero();
        assertThat(out.toString()).contains(names()).containsPattern("assumptions +Which .* meet\\?\\R");
        assertThat(Example.all())
                .allSatisfy(example -> assertThat(example.summary()).isNotBlank());
    }

    @ParameterizedTest
    @MethodSource("names")
    void aCopyIsExactAndHasItsTables(String name) {
        assertThat(copy(name, folder.resolve("new/folder"))).isZero();
        Path original = SHIPPED.resolve(name + ".toml");
        Path copy = folder.resolve("new/folder").resolve(original.getFileName());
        assertThat(copy).hasSameBinaryContentAs(original);
        Map<String, Object> document = Experiment.document(copy);
        assertThat(Sweep.isIn(document) ? Sweep.read(copy) : Experiment.read(copy))
                .isNotNull();
    }

    @Test
    void anExampleInAFolderAnswersToItsBareName() {
        assertThat(copy("he4", folder)).isZero();
        assertThat(folder.resolve("he4.toml")).hasSameBinaryContentAs(SHIPPED.resolve("published/he4.toml"));
    }

    @Test
    void aUsersFileIsNeverReplacedAndNothingElseIsCopied() throws IOException {
        Path table = Files.writeString(folder.resolve("diabetes.csv"), "mine");
        assertThat(copy("diabetes", folder)).isEqualTo(2);
        assertThat(err.toString()).contains(table.toString(), "--out");
        assertThat(table).hasContent("mine");
        assertThat(folder.resolve("diabetes.toml")).doesNotExist();
    }

    @Test
    void anUnchangedFileIsNoObstacle() throws IOException {
        copy("diabetes", folder);
        Files.delete(folder.resolve("diabetes.toml"));
        assertThat(copy("diabetes.toml", folder)).isZero();
        assertThat(folder.resolve("diabetes.toml")).exists();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void nothingIsWrittenThroughABrokenLink() throws IOException {
        Files.createSymbolicLink(folder.resolve("relay.toml"), folder.resolve("elsewhere"));
        assertThat(copy("relay", folder)).isEqualTo(2);
        assertThat(folder.resolve("elsewhere")).doesNotExist();
    }

    @Test
    void aFileInPlaceOfTheFolderIsNamed() throws IOException {
        assertThat(copy("relay", Files.createFile(folder.resolve("file")))).isEqualTo(2);
        assertThat(err.toString()).contains("in the way");
    }

    @Test
    void aWrongNameGetsTheNearest() {
        assertThat(copy("diabetis", folder)).isEqualTo(2);
        assertThat(err.toString()).contains("Did you mean \"diabetes\"?");
        assertThat(folder).isEmptyDirectory();
    }

    private int copy(String name, Path target) {
        return execute("examples", name, "--out", target.toString());
    }

    private int execute(String... arguments) {
        return Main.execute(new PrintWriter(out), new PrintWriter(err), arguments);
    }
}
