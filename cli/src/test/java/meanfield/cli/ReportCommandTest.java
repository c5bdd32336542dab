package meanfield.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportCommandTest {
    private static final String SYSTEM = """
            kind = "system"
            system.at = [{ time = 0, D = [2], H = [1] }]
            time = { end = 1, steps = 2 }
            analysis.bounds = ["gronwall"]
            """;

    @TempDir
    Path folder;

    private final StringWriter err = new StringWriter();
    private Path file;
    private Path out;
    private Path page;

    @BeforeEach
    void writeAnExperiment() throws IOException {
        file = Files.writeString(folder.resolve("x.toml"), SYSTEM);
        out = Files.createDirectory(folder.resolve("out"));
        page = out.resolve("report.html");
    }

    @Test
    void theReportOfARunCanBeMadeAgainLater() throws IOException {
        assertThat(execute("run", file, "--out", out)).isZero();
        String first = Files.readString(page);
        assertThat(first).contains("2.718");
        Files.delete(file);
        Files.delete(page);
        assertThat(execute("report", out.resolve("result.json"))).isZero();
        assertThat(page).content(UTF_8).isEqualTo(first);
        assertThat(out.resolve("figures").toFile().list())
                .containsExactlyInAnyOrder("norms.pdf", "norms.svg", "norms.png", "norms.csv");
    }

    @Test
    void noReportLeavesNoneThatTellsOfOtherResults() throws IOException {
        execute("run", file, "--out", out);
        Files.writeString(file, SYSTEM.replace("[2]", "[3]"));
        assertThat(execute("run", file, "--out", out, "--force", "--no-report")).isZero();
        assertThat(page).doesNotExist();
    }

    @Test
    void aUsersOwnPageIsReplacedOnlyByForce() throws IOException {
        Files.writeString(page, "mine");
        assertThat(execute("run", file, "--out", out)).isEqualTo(2);
        assertThat(err.toString()).contains("report.html", "--force");
        assertThat(execute("run", file, "--out", out, "--no-report")).isZero();
        assertThat(execute("report", out)).isEqualTo(2);
        assertThat(page).hasContent("mine");
        assertThat(execute("report", out, "--force")).isZero();
        assertThat(page).content(UTF_8).contains("2.718");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "sweep.time.end = [1, 2, 4]"})
    void aUsersOwnOrEditedFigureIsReplacedOnlyByForce(String sweep) throws IOException {
        Files.writeString(file, SYSTEM + sweep);
        assertThat(execute("run", file, "--out", out, "--no-report")).isZero();
        assertThat(execute("report", out)).isZero();
        Path figure;
        try (Stream<Path> figures = Files.list(out.resolve("figures"))) {
            figure = figures.filter(path -> path.toString().endsWith(".svg"))
                    .findFirst()
                    .orElseThrow();
        }
        String drawn = Files.readString(figure);
        Files.delete(page);
        for (String mine : List.of(drawn + "<!-- edited -->", "mine")) {
            Files.writeString(figure, mine);
            assertThat(execute("report", out)).isEqualTo(2);
            assertThat(err.toString()).contains(figure.toString(), "--force");
            assertThat(figure).content(UTF_8).isEqualTo(mine);
            assertThat(page).doesNotExist();
        }
        Files.delete(out.resolve(".meanfield.figures"));
        assertThat(execute("report", out)).isEqualTo(2);
        assertThat(execute("report", out, "--force")).isZero();
        assertThat(figure).content(UTF_8).isEqualTo(drawn);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theFiguresOfEarlierResultsMakeWayAndAreKeptIfNoListKnowsThem(boolean listed) throws IOException {
        execute("run", file, "--out", out);
        execute("report", out);
        String earlier = Files.readString(out.resolve("figures/norms.csv"));
        if (!listed) {
            Files.delete(out.resolve(".meanfield.figures"));
        }
        Files.writeString(file, SYSTEM.replace("[2]", "[3]"));
        execute("run", file, "--out", out, "--force");
        assertThat(execute("report", out)).as(err.toString()).isZero();
        assertThat(out.resolve("figures/norms.csv")).content(UTF_8).isNotEqualTo(earlier);
        if (listed) {
            assertThat(out.resolve("figures/earlier")).doesNotExist();
        } else {
            assertThat(out.resolve("figures/earlier").toFile().list()).hasSize(4);
            assertThat(out.resolve("figures/earlier/norms.csv")).content(UTF_8).isEqualTo(earlier);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"figures/loss.csv", "report.html"})
    void notEvenForceReplacesAnInputTable(String name) throws IOException {
        Files.createDirectory(out.resolve("figures"));
        Files.writeString(out.resolve(name), "1,2\n3,5");
        Files.writeString(file, """
                kind = "network"
                network = { space = "euclidean", activation = "tanh", width = 2 }
                data.samples = "out/%s"
                mean_field.method = "none"
                time = { end = 1, steps = 2 }
                """.formatted(name));
        assertThat(execute("run", file, "--out", out, "--no-report")).isZero();
        Path moved = Files.move(out, folder.resolve("moved"));
        assertThat(execute("report", moved, "--force")).isEqualTo(2);
        assertThat(err.toString()).contains(name, "is a table that this experiment reads");
        assertThat(moved.resolve(name)).hasContent("1,2\n3,5");
    }

    @Test
    void aReportThatCannotBeWrittenCostsNoResults() throws IOException {
        Files.createDirectories(page.resolve("in the way"));
        assertThat(execute("run", file, "--out", out, "--force")).isEqualTo(1);
        assertThat(err.toString())
                .hasLineCount(1)
                .contains("the results are saved", "report.html could not be written");
        assertThat(out.toFile().list()).containsExactlyInAnyOrder("result.json", "series.csv", "report.html");
    }

    @Test
    void aFolderWithoutResultsIsRefused() {
        assertThat(execute("report", out)).isEqualTo(2);
        assertThat(err.toString()).contains("result.json", "no such file");
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void aRunLoadsNoAwtAndImagesAskTheMachineForNoFont() throws IOException, InterruptedException {
        assertThat(classesLoadedBy("run", file, "--out", out))
                .contains("report.figure.Svg")
                .doesNotContain(" java.awt.");
        assertThat(classesLoadedBy("report", out))
                .contains("PDFRenderer")
                .doesNotContain("FontManagerFactory", "FileSystemFontProvider");
    }

    private int execute(Object... arguments) {
        String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
        return Main.execute(new PrintWriter(new StringWriter()), new PrintWriter(err), words);
    }

    private static String classesLoadedBy(Object... arguments) throws IOException, InterruptedException {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Stream<Object> start =
                Stream.of(java, "-verbose:class", "-cp", System.getProperty("java.class.path"), Main.class.getName());
        Process process = new ProcessBuilder(Stream.concat(start, Stream.of(arguments))
                        .map(String::valueOf)
                        .toList())
                .redirectErrorStream(true)
                .start();
        String log = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isZero();
        return log;
    }
}
