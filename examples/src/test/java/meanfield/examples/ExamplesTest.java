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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import meanfield.cli.Main;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every program and experiment file of this module, and every whole experiment in the docs. */
class ExamplesTest {
    private static final Path PROGRAMS = Path.of("src/main/java/meanfield/examples");

    private static final Path PUBLISHED = Path.of("experiments/published");

    @TempDir
    Path folder;

    static List<Path> experiments() throws IOException {
        return files(Path.of("experiments"), ".toml");
    }

    static Stream<String> programs() throws IOException {
        return files(PROGRAMS, ".java").stream()
                .filter(file -> read(file).contains("public static void main"))
                .map(file -> file.getFileName().toString().replace(".java", ""));
    }

    static Stream<String> experimentsInTheDocs() throws IOException {
        return snippets("toml").filter(snippet -> snippet.startsWith("kind = "));
    }

    static Stream<String> javaInTheDocs() throws IOException {
        return snippets("java");
    }

    @ParameterizedTest
    @MethodSource("experiments")
    void everyExperimentFileRuns(Path file) throws IOException {
        assertThat(run(file.startsWith(PUBLISHED) ? shortened(file) : file)).doesNotContain("NaN");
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

    /** The published settings take minutes, so they run narrower, on fewer samples and to an early end. */
    private Path shortened(Path file) throws IOException {
        String text = read(file)
                .replaceAll("(?m)^(width|batch) = .*", "$1 = 16")
                .replaceAll("(?m)^count = .*", "count = 64")
                .replaceAll("(?m)^end = .*", "end = 0.2")
                .replaceAll("(?m)^steps = .*", "steps = 2");
        return Files.writeString(folder.resolve(file.getFileName()), text);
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
        Pattern fenced = Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL);
        return Stream.concat(Stream.of(Path.of("../README.md")), files(Path.of("../docs"), ".md").stream())
                .flatMap(page -> fenced.matcher(read(page)).results())
                .map(match -> match.group(1));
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
