package meanfield.examples;

import static meanfield.examples.Page.CHECKOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import meanfield.cli.Main;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/**
 * Follows each page's commands in a copy of the examples, with launchers that run this build's classes, and checks what
 * the pages name. {@link InstallingTest} follows the pages that run Maven.
 */
@DisabledOnOs(OS.WINDOWS)
class DocsTest {
    private static final Path LAUNCHER = CHECKOUT.resolve("distribution/src/main/archive/launcher");
    private static final String VECTORS = "--add-modules=jdk.incubator.vector";

    @TempDir
    Path folder;

    static List<Page> pages() throws IOException {
        return Page.all();
    }

    static Stream<Page> pagesWithCommands() throws IOException {
        return pages().stream().filter(page -> page.commands().findAny().isPresent() && !page.builds());
    }

    @ParameterizedTest
    @MethodSource("pagesWithCommands")
    void theCommandsRunAndPrintWhatIsShown(Page page) throws Exception {
        follow(page);
    }

    @ParameterizedTest
    @ValueSource(strings = {"```sh\nfalse\necho on\n```", "```sh\necho 1.5\n```\n\n```console\n2.5\n```"})
    void aWrongPageIsCaught(String text) {
        assertThatThrownBy(() -> follow(new Page(Path.of("wrong.md"), text))).isInstanceOf(AssertionError.class);
    }

    /** So no command or snippet escapes the tests under another label. */
    @ParameterizedTest
    @MethodSource("pages")
    void everyBlockIsOfAKindThatIsTested(Page page) {
        assertThat(page.blocks())
                .filteredOn(block -> block.fileName().isEmpty())
                .allSatisfy(block -> assertThat(block.language()).isIn("sh", "console", "java", "toml", "text"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void commandsAndFilesNamedInTheProseExist(Page page) {
        assertThat(page.inlineCode()).allSatisfy(code -> {
            for (String name : find("^(?:\\./)?meanfield ([a-z]+)", code)) {
                CommandLine command = Main.commandLine().getSubcommands().get(name);
                assertThat(command).isNotNull();
                assertThat(command.getCommandSpec().optionsMap().keySet()).containsAll(find("(--[a-z-]+)", code));
            }
            for (String program : find("^(?:examples|benchmarks)/run ([A-Z][a-z]\\w+)", code)) {
                String module = code.substring(0, code.indexOf('/'));
                assertThat(CHECKOUT.resolve("%s/src/main/java/meanfield/%s/%s.java".formatted(module, module, program)))
                        .exists();
            }
            assertThat(find("(examples/experiments/[\\w./-]*)", code))
                    .allSatisfy(file -> assertThat(CHECKOUT.resolve(file)).exists());
        });
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(Page page) {
        assertThat(page.localLinks()).allSatisfy(link -> {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length == 2) {
                assertThat(Page.read(target).anchors()).contains(parts[1]);
            }
        });
    }

    @Test
    void theReadmeLeadsToEveryPageOfTheDocs() throws IOException {
        assertThat(Page.read(CHECKOUT.resolve("README.md")).localLinks())
                .containsAll(pages().stream()
                        .map(page -> CHECKOUT.relativize(page.file()).toString())
                        .filter(name -> name.startsWith("docs/"))
                        .toList());
    }

    @Test
    void theReferenceHasEveryCommandAndOption() throws IOException {
        String reference = Files.readString(CHECKOUT.resolve("docs/command-line.md"));
        Main.commandLine().getSubcommands().forEach((name, command) -> {
            assertThat(reference).contains("meanfield " + name);
            command.getCommandSpec()
                    .options()
                    .forEach(option -> assertThat(reference).contains(option.longestName()));
        });
    }

    private void follow(Page page) throws IOException, InterruptedException {
        Path experiments = Files.createDirectories(folder.resolve("examples/experiments"));
        ShippedExperiments.copyInto(experiments);
        String java = "exec java %s '@%s/jvm.options' '@%s/collector.options' $JAVA_OPTS -cp '%s' "
                .formatted(VECTORS, LAUNCHER, LAUNCHER, System.getProperty("java.class.path"));
        script("meanfield", java + "meanfield.cli.Main \"$@\"");
        script("examples/run", "program=$1; shift; " + java + "\"meanfield.examples.$program\" \"$@\"");
        new Shell(folder, folder).follow(page, folder);
    }

    private void script(String name, String text) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + text);
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    private static List<String> find(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
