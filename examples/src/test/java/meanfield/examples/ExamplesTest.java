package meanfield.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import meanfield.cli.Main;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every program and experiment file of this module, and the snippets in the docs that are not saved as files. */
class ExamplesTest {
    private static final Path PROGRAMS = Path.of("src/main/java/meanfield/examples");

    @TempDir
    Path folder;

    /** Leaves out those that {@link DocsTest} runs. */
    static Stream<Path> experiments() throws IOException {
        List<String> commands =
                DocsTest.pagesWithCommands().flatMap(Page::commands).toList();
        return ShippedExperiments.files().stream()
                .filter(file -> file.toString().endsWith(".toml"))
                .filter(file -> commands.stream()
                        .noneMatch(command -> command.contains("meanfield run examples/experiments/" + file)));
    }

    static Stream<String> programs() throws IOException {
        return files(PROGRAMS, ".java").stream()
                .filter(file -> read(file).contains("public static void main"))
                .map(file -> file.getFileName().toString().replace(".java", ""));
    }

    static Stream<String> experimentsInTheDocs() throws IOException {
        return snippets("toml");
    }

    static Stream<String> javaInTheDocs() throws IOException {
        return snippets("java");
    }

    @ParameterizedTest
    @MethodSource("experiments")
    void everyExperimentFileRuns(Path file) throws IOException {
        ShippedExperiments.copyInto(folder);
        assertThat(run(folder.resolve(file))).doesNotContain("NaN");
        assertThat(folder.resolve("out/result.json")).isNotEmptyFile();
    }

    @ParameterizedTest
    @MethodSource("experimentsInTheDocs")
    void everyExperimentInTheDocsRuns(String text) throws IOException {
        assertThat(run(Files.writeString(folder.resolve("snippet.toml"), text))).doesNotContain("NaN");
    }

    @ParameterizedTest
    @MethodSource("programs")
    void everyProgramPrintsNumbers(String name) throws ReflectiveOperationException {
        var printed = new ByteArrayOutputStream();
        PrintStream console = System.out;
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            Class.forName("meanfield.examples." + name)
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[0]);
        } finally {
            System.setOut(console);
        }
        assertThat(printed.toString(UTF_8)).containsPattern("\\d").doesNotContain("NaN");
    }

    /** So it compiles and runs. */
    @ParameterizedTest
    @MethodSource("javaInTheDocs")
    void javaInTheDocsIsPartOfAProgram(String snippet) throws IOException {
        assertThat(files(PROGRAMS, ".java").stream().map(file -> withoutSpaces(read(file))))
                .anyMatch(program -> program.contains(withoutSpaces(snippet)));
    }

    private String run(Path file) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Main.execute(
                new PrintWriter(out),
                new PrintWriter(err),
                "run",
                file.toString(),
                "--out",
                folder.resolve("out").toString());
        assertThat(status).as(err.toString()).isZero();
        return out.toString();
    }

    private static Stream<String> snippets(String language) throws IOException {
        return Page.all().stream()
                .flatMap(page -> page.blocks().stream())
                .filter(block ->
                        block.language().equals(language) && block.fileName().isEmpty())
                .map(Page.Block::text);
    }

    private static List<Path> files(Path root, String extension) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(file -> file.toString().endsWith(extension))
                    .sorted()
                    .toList();
        }
    }

    private static String withoutSpaces(String text) {
        return text.replaceAll("\\s", "");
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
