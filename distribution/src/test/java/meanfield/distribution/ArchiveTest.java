package meanfield.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Uses the archive as it may be installed: read-only, under an awkward name, and through links on the PATH. */
@DisabledOnOs(OS.WINDOWS)
class ArchiveTest {
    private static final Path ARCHIVE = Path.of(System.getProperty("archive"));

    private static final String NETWORK = """
            kind = "network"
            network = { dimension = 4, activation = { hermite = [0, 0, 1] }, width = 12 }
            data.teacher = "single-index"
            time = { end = 1, steps = 2 }
            """;

    @TempDir
    static Path installation;

    private static Path home;

    @TempDir
    Path work;

    @BeforeAll
    static void install() throws Exception {
        Path apps = Files.createDirectories(installation.resolve("my apps (x86) & co"));
        home = apps.resolve(ARCHIVE.getFileName());
        shell(apps, "tar -xzf '" + ARCHIVE + ".tar.gz' && chmod -R a-w .", 0);
        Path link = Files.createSymbolicLink(installation.resolve("link"), home.resolve("bin"));
        Path bin = Files.createDirectories(installation.resolve("bin"));
        Files.createSymbolicLink(bin.resolve("meanfield"), bin.relativize(link.resolve("meanfield")));
    }

    @Test
    void itRunsAnExampleAndWritesNothingIntoItself() throws Exception {
        List<String> before = filesIn(home);
        String printed = shell(work, "meanfield examples typed-system --out 'a b*'; meanfield run 'a b*'/*.toml", 0);
        assertThat(printed).contains("‖Ψ‖").doesNotContain("several times as long", "jdk.incubator.foreign");
        assertThat(work.resolve("results/typed-system/result.json")).isNotEmptyFile();
        assertThat(filesIn(home)).isEqualTo(before);
    }

    @Test
    void aJavaWithoutTheVectorModuleSaysSoAndGivesTheSameBits() throws Exception {
        Files.writeString(work.resolve("x.toml"), NETWORK);
        shell(work, "\"$JAVA_HOME/bin/jlink\" --add-modules java.se --output 'small jre'", 0);
        assertThat(shell(work, "JAVA_HOME=\"$PWD/small jre\" meanfield run x.toml --out plain", 0))
                .contains("without the module jdk.incubator.vector");
        shell(work, "meanfield run x.toml --out vector", 0);
        assertThat(work.resolve("plain/series.csv")).hasSameBinaryContentAs(work.resolve("vector/series.csv"));
    }

    @ParameterizedTest
    @CsvSource({
        "meanfield run missing.toml, 2, no such file",
        "JAVA_HOME=/nowhere meanfield --version, 1, 17 or newer",
        "JAVA_OPTS=-XX:+PrintCommandLineFlags meanfield --version, 0, +UseSerialGC",
        "JAVA_OPTS=\"-XX:+UseG1GC -XX:+PrintCommandLineFlags\" meanfield --version, 0, +UseG1GC",
        "JAVA_TOOL_OPTIONS=-XX:+UseG1GC meanfield --version, 0, meanfield 0."
    })
    void theEnvironmentIsHeededAndTheStatusPassedOn(String command, int status, String words) throws Exception {
        assertThat(shell(work, command, status)).contains(words);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--version", "help run", "examples", "completion"})
    void aCommandThatComputesNothingPrintsNoWarning(String arguments) throws Exception {
        assertThat(shell(work, "meanfield " + arguments + " >/dev/null", 0)).doesNotContain("WARNING", "meanfield:");
    }

    @Test
    void bashCompletesCommandsOptionsAndExamples() throws Exception {
        assertThat(shell(work, """
                source <(meanfield completion)
                press_tab() {
                    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"
                    _complete_meanfield 2>/dev/null
                    echo "${COMPREPLY[@]}"
                }
                press_tab meanfield dist
                press_tab meanfield run --thr
                press_tab meanfield examples diab
                """, 0).lines()).containsExactly("distance", "--threads", "diabetes");
    }

    @Test
    void theZipHoldsTheSameFiles() throws IOException {
        try (var zip = new ZipFile(ARCHIVE + ".zip")) {
            assertThat(zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
                    .map(name -> name.substring(name.indexOf('/') + 1))
                    .containsExactlyInAnyOrderElementsOf(filesIn(home))
                    .contains("bin/meanfield.cmd", "LICENSE", "NOTICE");
        }
        assertThat(home.resolve("bin/meanfield.cmd")).content().startsWith("@echo off\r\n");
    }

    @Test
    void eachJarIsAModuleNamedForItsPackages() throws IOException {
        try (Stream<Path> jars = Files.list(home.resolve("lib"))) {
            Path[] own = jars.filter(jar -> jar.getFileName().toString().startsWith("meanfield-"))
                    .toArray(Path[]::new);
            assertThat(ModuleFinder.of(own).findAll())
                    .isNotEmpty()
                    .allSatisfy(module -> assertThat(module.descriptor().packages())
                            .allMatch(
                                    name -> name.startsWith(module.descriptor().name())));
        }
    }

    @Test
    void theNoticeCreditsEveryBundledLibrary() throws IOException {
        assertThat(home.resolve("NOTICE"))
                .content(UTF_8)
                .contains(filesIn(home.resolve("lib")).stream()
                        .filter(jar -> !jar.startsWith("meanfield-"))
                        .map(jar -> jar.replaceFirst("-\\d.*", ""))
                        .toList());
    }

    private static List<String> filesIn(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    private static String shell(Path folder, String script, int status) throws IOException, InterruptedException {
        var builder = new ProcessBuilder("bash", "-c", script).directory(folder.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("PATH", installation.resolve("bin") + ":" + System.getenv("PATH"));
        Process process = builder.redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isEqualTo(status);
        return printed;
    }
}
