package meanfield.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.core.kernel.Kernels;
import meanfield.experiments.sweep.Outcome;
import meanfield.experiments.sweep.Sweep;
import meanfield.experiments.sweep.SweepResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Submits the packaged jar to a master with two executor processes, all on loopback. */
class SparkSweepTest {
    private static final Path BUILD = Path.of(System.getProperty("build.directory"));
    private static final int SEEDS = 24;

    @TempDir
    Path folder;

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void aSweepThatLosesAnExecutorGivesTheLocalResults() throws IOException, InterruptedException {
        Path table = Files.write(
                folder.resolve("data.csv"),
                IntStream.range(0, 64)
                        .mapToObj(i -> Math.sin(i) + "," + Math.cos(3 * i) + "," + Math.sin(2 * i))
                        .toList());
        Path file = Files.writeString(folder.resolve("sweep.toml"), """
                kind = "network"
                network = { activation = { hermite = [0, 1, 1] }, space = "euclidean" }
                data.samples = "data.csv"
                mean_field.width = 64
                time = { end = 1, steps = 2 }
                analysis = { propagator = false, bounds = [] }
                [sweep]
                network.width = [8, 16]
                network.seed = %s
                """.formatted(
                        IntStream.range(0, SEEDS).boxed().toList()));
        SweepResult local = Sweep.read(file).runInto(folder.resolve("local"), false, Progress.NONE);
        Path out = folder.resolve("spark");

        Process driver = submit(file, out);
        try {
            while (driver.isAlive() && !Files.exists(out)) {
                Thread.sleep(10);
            }
            // From here on the table can reach an executor only through Spark.
            Files.delete(table);
            while (driver.isAlive() && saved(out, local) < 4) {
                Thread.sleep(10);
            }
            assertThat(executors(driver)).as(log()).hasSize(2);
            busiest(executors(driver)).destroyForcibly();
            assertThat(saved(out, local)).isLessThan(2 * SEEDS);
            assertThat(driver.waitFor()).as(log()).isZero();
        } finally {
            List<ProcessHandle> executors = driver.descendants().toList();
            driver.destroyForcibly().waitFor();
            executors.forEach(ProcessHandle::destroyForcibly);
        }

        assertThat(log())
                .contains("Lost executor", 2 * SEEDS + " computed")
                .containsOnlyOnce("executors compute with")
                .contains("executors compute with " + Kernels.get().description());
        assertThat(out.resolve("sweep.csv")).hasSameBinaryContentAs(folder.resolve("local/sweep.csv"));
        for (Outcome run : local.runs()) {
            String result = run.folder() + "/result.json";
            assertThat(out.resolve(result))
                    .hasSameBinaryContentAs(folder.resolve("local").resolve(result));
        }
    }

    private Process submit(Path file, Path out) throws IOException {
        Path home = BUILD.resolve("home");
        var builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@driver.options",
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                // No setting removes the pages of a standalone master and its workers. They too are bound to loopback.
                "-Dspark.ui.enabled=false",
                "-Dspark.ui.killEnabled=false",
                "-Dspark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                // Many clusters set this, and it can serialise less than the default.
                "-Dspark.serializer=org.apache.spark.serializer.KryoSerializer",
                "-Dspark.executor.memory=512m",
                "-Dspark.driver.host=127.0.0.1",
                "-cp",
                home.resolve("jars") + "/*",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                "local-cluster[2,1,512]",
                BUILD.resolve("meanfield-spark.jar").toString(),
                "run",
                file.toString(),
                "--out",
                out.toString());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME", home.toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", "127.0.0.1",
                        "SPARK_LOCAL_HOSTNAME", "127.0.0.1"));
        return builder.redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private String log() throws IOException {
        return Files.readString(folder.resolve("log"));
    }

    private static long saved(Path out, SweepResult local) {
        return local.runs().stream()
                .filter(run -> Files.exists(out.resolve(run.folder()).resolve("result.json")))
                .count();
    }

    /** Spark also starts brief commands such as rm. */
    private static Stream<ProcessHandle> executors(Process driver) {
        return driver.children()
                .filter(child -> child.info().command().orElse("").endsWith("java"));
    }

    private static ProcessHandle busiest(Stream<ProcessHandle> processes) {
        return processes
                .max(Comparator.comparing(
                        process -> process.info().totalCpuDuration().orElse(Duration.ZERO)))
                .orElseThrow();
    }
}
