package meanfield.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the launcher in a small checkout whose Maven counts its builds and whose Java prints its arguments. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private static final String LAUNCHER = "distribution/src/main/archive/launcher/";

    @TempDir
    Path folder;

    private Path checkout;
    private Path source;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = folder.resolve("my checkout");
        script(checkout.resolve("meanfield"), Files.readString(Path.of("../meanfield")));
        script(checkout.resolve("mvnw"), """
                #!/bin/sh
                echo built >> builds
                echo noise
                ! grep -q broken cli/src/main/A.java || exit 1
                mkdir -p cli/target/quick/lib
                touch cli/target/quick/cli.jar cli/target/quick/lib/core.jar
                """);
        for (String file : List.of("java.sh", "jvm.options", "collector.options")) {
            write(checkout.resolve(LAUNCHER + file), Files.readString(Path.of("..", LAUNCHER + file)));
        }
        write(checkout.resolve("examples/experiments/a.toml"), "");
        installJava("17.0.1");
        source = write(checkout.resolve("cli/src/main/A.java"), "one");
        write(checkout.resolve("pom.xml"), "");
        write(checkout.resolve("cli/pom.xml"), "");
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/meanfield"));
    }

    @Test
    void argumentsAndOptionsReachJavaThroughALink() throws Exception {
        List<String> printed = finish(start("run", "a b*.toml"), 0);
        assertThat(printed).contains("-Xmx1g").doesNotContain("noise");
        assertThat(Path.of(printed.get(0).substring("@".length()))).exists();
        assertThat(printed).anyMatch(argument -> argument.startsWith("--add-modules"));
        assertThat(printed).endsWith("meanfield.cli.Main", "run", "a b*.toml");
    }

    @Test
    void itBuildsAgainOnlyWhenASourceChangesOrGoes() throws Exception {
        finish(start(), 0);
        finish(start(), 0);
        assertThat(builds()).hasSize(1);
        Files.writeString(source, "two");
        finish(start(), 0);
        Files.delete(source);
        finish(start(), 0);
        Files.writeString(checkout.resolve("examples/experiments/a.toml"), "changed");
        finish(start(), 0);
        assertThat(builds()).hasSize(4);
    }

    @Test
    void firstUsesAtOnceShareOneBuild() throws Exception {
        for (Process process : List.of(start(), start(), start())) {
            assertThat(finish(process, 0)).contains("meanfield.cli.Main");
        }
        assertThat(builds()).hasSize(1);
    }

    @Test
    void aNewBuildKeepsTheJarsOfARunInProgress() throws Exception {
        Process running = start("wait");
        Path jars = Path.of(running.inputReader(UTF_8)
                        .lines()
                        .filter(line -> line.endsWith("/lib/*"))
                        .findFirst()
                        .orElseThrow())
                .getParent();
        Files.writeString(source, "two");
        finish(start(), 0);
        assertThat(jars.resolve("cli.jar")).exists();

        finish(running, 0);
        Files.writeString(source, "three");
        finish(start(), 0);
        assertThat(jars).doesNotExist();
    }

    @Test
    void aFailedBuildNeverRunsTheOldProgram() throws Exception {
        finish(start(), 0);
        Files.writeString(source, "broken");
        assertThat(finish(start(), 1)).isEmpty();
        Files.writeString(source, "mended");
        finish(start(), 0);
    }

    @Test
    void theLockOfAKilledBuildIsTakenOver() throws Exception {
        Process gone = new ProcessBuilder("true").start();
        gone.waitFor();
        Path lock = Files.createDirectories(checkout.resolve("target/launcher")).resolve("lock");
        Files.createSymbolicLink(lock, Path.of(Long.toString(gone.pid())));
        assertThat(finish(start(), 0)).contains("meanfield.cli.Main");
    }

    @ParameterizedTest
    @CsvSource({"LANG, C", "LANG, xx_XX.UTF-8", "LC_ALL, xx_XX.UTF-8", "LC_TIME, xx_XX.UTF-8"})
    void aLocaleThatCannotSpellEveryPathIsReplaced(String variable, String locale) throws Exception {
        var builder = builder("locale");
        builder.environment().keySet().removeIf(name -> name.startsWith("LC_"));
        builder.environment().put("LANG", "C.UTF-8");
        builder.environment().put(variable, locale);
        assertThat(finish(builder.start(), 0)).endsWith("C.UTF-8");
    }

    @Test
    void anOldJavaIsNamed() throws Exception {
        installJava("1.8.0_402");
        finish(start(), 1);
        assertThat(folder.resolve("err")).content().contains("1.8.0_402", "17 or newer");
    }

    private void installJava(String version) throws IOException {
        script(folder.resolve("my jdk/bin/java"), """
                #!/bin/sh
                if [ "$1" = -fullversion ]; then echo 'openjdk full version "VERSION"' >&2; exit; fi
                for argument; do echo "$argument"; done
                if [ "$argument" = wait ]; then cat; fi
                if [ "$argument" = locale ]; then echo "$LC_ALL"; fi
                """.replace("VERSION", version));
    }

    private Process start(String... arguments) throws IOException {
        return builder(arguments).start();
    }

    private ProcessBuilder builder(String... arguments) {
        var builder = new ProcessBuilder(
                Stream.concat(Stream.of("./link"), Stream.of(arguments)).toList());
        builder.environment().put("JAVA_HOME", folder.resolve("my jdk").toString());
        builder.environment().put("JAVA_OPTS", "-Xmx1g -Dx=y");
        return builder.directory(folder.toFile())
                .redirectError(folder.resolve("err").toFile());
    }

    private static List<String> finish(Process process, int status) throws IOException, InterruptedException {
        process.getOutputStream().close();
        List<String> printed = process.inputReader(UTF_8).lines().toList();
        assertThat(process.waitFor()).isEqualTo(status);
        return printed;
    }

    private List<String> builds() throws IOException {
        return Files.readAllLines(checkout.resolve("builds"));
    }

    private static void script(Path file, String text) throws IOException {
        assertThat(write(file, text).toFile().setExecutable(true)).isTrue();
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
