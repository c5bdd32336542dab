package meanfield.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import meanfield.experiments.result.Version;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Clones the last commit through a git URL and follows the pages that build, as a new user would. Maven installs into a
 * repository of the test's own, and only reads the user's.
 */
@EnabledIfSystemProperty(
        named = "installing",
        matches = "true",
        disabledReason = "it builds the last commit anew; ask for it with -Dinstalling")
class InstallingTest {
    private static final Path INSTALLING = Page.CHECKOUT.resolve("docs/installing.md");

    @TempDir
    static Path home;

    private static Path clone;
    private static Path repository;
    private static Shell shell;

    @BeforeAll
    static void cloneAndInstall() throws Exception {
        clone = home.resolve("my clone");
        repository = home.resolve("repository");
        shell = new Shell(home, Path.of(System.getProperty("maven.home"), "bin"))
                .with(
                        "MAVEN_USER_HOME",
                        Objects.requireNonNullElse(
                                System.getenv("MAVEN_USER_HOME"), System.getProperty("user.home") + "/.m2"))
                .with(
                        "MAVEN_OPTS",
                        "-Dmaven.repo.local=%s -Dmaven.repo.local.tail=%s"
                                .formatted(repository, System.getProperty("localRepository")));
        shell.run("git clone --quiet '%s' '%s'".formatted(Page.CHECKOUT.toUri(), clone), home);
        shell.follow(Page.read(INSTALLING), clone);
    }

    static Stream<Page> otherPagesThatBuild() throws IOException {
        return Page.all().stream().filter(page -> page.builds() && !page.file().equals(INSTALLING));
    }

    @ParameterizedTest
    @MethodSource("otherPagesThatBuild")
    void theCommandsRunAndPrintWhatIsShown(Page page) throws Exception {
        shell.follow(page, clone);
    }

    @ParameterizedTest
    @ValueSource(strings = {"core", "propagator", "particles", "flow", "experiments"})
    void aLibraryComesWithSourcesAndJavadoc(String module) throws IOException {
        String folder = "meanfield/" + module;
        assertThat(entries(installed(module, "-sources.jar"))).contains(folder + "/package-info.java");
        assertThat(entries(installed(module, "-javadoc.jar")))
                .anyMatch(entry -> entry.endsWith(folder + "/package-summary.html"));
    }

    /** The module experiments depends on all the other libraries. */
    @Test
    void theLibrariesNeedNeitherTheCommandLineNorSpark() throws Exception {
        String command = "mvn -B -f '%s' dependency:3.8.1:list -DincludeScope=runtime";
        assertThat(shell.run(command.formatted(installed("experiments", ".pom")), home))
                .contains("meanfield-flow", "meanfield-particles", "org.ojalgo")
                .doesNotContain("picocli", "progressbar", "jline", "org.apache.spark");
    }

    @Test
    void theUsersProjectRunsOnTheModulePathToo() throws Exception {
        String command =
                "java -p target/dependency --add-modules ALL-MODULE-PATH,jdk.incubator.vector -cp target/classes Drift";
        assertThat(shell.run(command, home.resolve("drift"))).contains("The neurons drift by 0.078");
    }

    private static Path installed(String module, String ending) {
        String artifact = "meanfield-" + module;
        String version = Version.program();
        return repository.resolve(Path.of("meanfield", artifact, version, artifact + "-" + version + ending));
    }

    private static List<String> entries(Path jar) throws IOException {
        try (var zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(entry -> entry.getName()).toList();
        }
    }
}
