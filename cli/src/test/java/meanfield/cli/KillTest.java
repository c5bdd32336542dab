package meanfield.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KillTest {
    @TempDir
    Path folder;

    @Test
    void afterSignalNineTheSameCommandGoesOnToTheSameFiles() throws IOException, InterruptedException {
        Path file = Files.writeString(folder.resolve("x.toml"), """
                kind = "network"
                network = { dimension = 6, activation = { hermite = [0, 0, 1, 0, 1] }, width = 100 }
                data.teacher = "single-index"
                mean_field.width = 200
                time = { end = 3, steps = 10 }
                """);
        Path out = folder.resolve("out");
        String[] arguments = {"run", file.toString(), "--out", out.toString(), "--checkpoint-seconds", "0.05"};
        killOnceSaved(start("-Xmx1g", arguments), out, "");
        assertThat(out.resolve("result.json")).doesNotExist();

        assertThat(messagesOf(arguments)).startsWith("meanfield: resuming from the checkpoint in " + out);
        Path whole = folder.resolve("whole");
        assertThat(messagesOf("run", file.toString(), "--out", whole.toString(), "--threads", "3"))
                .isEmpty();
        assertThat(out.toFile().list()).containsExactlyInAnyOrder(whole.toFile().list());
        for (String name : List.of("result.json", "series.csv", "neurons.csv")) {
            assertThat(out.resolve(name)).hasSameBinaryContentAs(whole.resolve(name));
        }
    }

    @Test
    void moreMemoryAfterAKillChangesNoBit() throws IOException, InterruptedException {
        String file = Files.writeString(folder.resolve("x.toml"), """
                kind = "network"
                network = { dimension = 24, activation = { hermite = [0, 0, 1, 0, 2] }, width = 64 }
                data.teacher = "single-index"
                mean_field.width = 64
                time = { end = 3, steps = 1 }
                analysis = { propagator = false, bounds = ["gronwall"] }
                """).toString();
        Path whole = folder.resolve("whole");
        assertThat(start("-Xmx32m", "run", file, "--out", whole.toString()).waitFor())
                .isZero();
        String expected = Files.readString(whole.resolve("result.json"));
        messagesOf("run", file, "--out", whole.toString());
        assertThat(whole.resolve("result.json"))
                .content()
                .as("with room for every Hessian")
                .isNotEqualTo(expected);

        Path out = folder.resolve("out");
        String[] arguments = {"run", file, "--out", out.toString(), "--checkpoint-seconds", "0"};
        killOnceSaved(start("-Xmx32m", arguments), out, "room#");
        assertThat(messagesOf(arguments)).startsWith("meanfield: resuming");
        assertThat(out.resolve("result.json")).content().isEqualTo(expected);
    }

    private Process start(String heap, String... arguments) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(
                List.of(java, heap, "-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    /** Waits for a checkpoint that names this loop. */
    private static void killOnceSaved(Process process, Path out, String loop) throws IOException, InterruptedException {
        Path index = out.resolve("checkpoint/index.meanfield");
        while (process.isAlive()
                && !(Files.exists(index) && Files.readString(index, ISO_8859_1).contains(loop))) {
            Thread.sleep(2);
        }
        process.destroyForcibly().waitFor();
    }

    private static String messagesOf(String... arguments) {
        var err = new StringWriter();
        int status = Main.execute(new PrintWriter(new StringWriter()), new PrintWriter(err), arguments);
        assertThat(status).as(err.toString()).isZero();
        return err.toString();
    }
}
