package meanfield.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Does in bash what a page tells its reader to do, for a user whose home is a temporary folder. */
final class Shell {
    private static final int MOST_MINUTES = 20;

    private final Path home;
    private final Map<String, String> environment = new HashMap<>();

    /** Takes the home, and a folder of programs to put first on the PATH. */
    Shell(Path home, Path programs) {
        this.home = home;
        String java = System.getProperty("java.home");
        environment.put("HOME", home.toString());
        environment.put("JAVA_HOME", java);
        environment.put("PATH", String.join(":", programs.toString(), java + "/bin", System.getenv("PATH")));
    }

    Shell with(String variable, String value) {
        environment.put(variable, value);
        return this;
    }

    /** Saves the page's files and runs its commands, in order and in one shell, and expects the output that it shows. */
    void follow(Page page, Path folder) throws IOException, InterruptedException {
        var script = new StringBuilder();
        for (Page.Block block : page.blocks()) {
            block.fileName()
                    .ifPresent(name ->
                            script.append("mkdir -p \"$(dirname '%s')\"; cat > '%s' <<'END_OF_FILE'\n%sEND_OF_FILE\n"
                                    .formatted(name, name, block.text())));
            if (block.isCommands()) {
                // That command runs these tests.
                script.append(block.text().replaceAll("(?m)^\\./mvnw verify\\b.*", ""));
            }
        }
        String printed = run(script.toString(), folder);
        assertThat(printed).doesNotContain("NaN");
        for (String line : page.output()) {
            assertThat(withSingleSpaces(printed)).contains(withSingleSpaces(line));
        }
    }

    /** Returns all that the script prints. Each of its commands must succeed. */
    String run(String script, Path folder) throws IOException, InterruptedException {
        Path log = Files.createTempFile(home, "shell", ".log");
        var builder = new ProcessBuilder("bash", "-e", "-c", "trap 'echo \"failed: $BASH_COMMAND\"' ERR\n" + script);
        builder.environment().putAll(environment);
        Process process = builder.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process.getOutputStream().close();
        if (!process.waitFor(MOST_MINUTES, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        int status = process.waitFor();
        String printed = Files.readString(log);
        assertThat(status).as("%s", printed).isZero();
        return printed;
    }

    private static String withSingleSpaces(String text) {
        return text.strip().replaceAll(" +", " ");
    }
}
