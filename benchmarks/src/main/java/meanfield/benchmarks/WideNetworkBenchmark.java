package meanfield.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import meanfield.core.Progress;
import meanfield.experiments.Experiment;
import meanfield.experiments.result.Result;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** h₄ networks of the sizes that are studied, with ‖Ψ‖ alone and with every bound, each once in a new JVM of 4 GiB. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(jvmArgsAppend = "-Xmx4g")
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class WideNetworkBenchmark extends Measured {
    @Param
    public Size network;

    @Param({"false", "true"})
    public boolean bounds;

    private Path file;

    @Setup
    public void write() throws IOException {
        String experiment =
                """
                kind = "network"
                network = { %s }
                data = { %s }
                time = { end = %d, steps = 2, tolerance = 1e-6 }
                """.formatted(Feature.quartic(network.dimension, network.width), Feature.SINGLE_INDEX, network.end);
        file = Files.createTempFile("meanfield-benchmark", ".toml");
        Files.writeString(file, experiment + (bounds ? "" : "analysis.bounds = []"));
        Usage.start();
    }

    @TearDown
    public void remove() throws IOException {
        Files.delete(file);
    }

    @Benchmark
    public Result library() {
        return Experiment.read(file).run(Progress.NONE);
    }

    /** A width with its dimension and its end. */
    public enum Size {
        WIDTH_512("512", 16, 20),
        WIDTH_2048("2048", 32, 16),
        INFINITE("\"infinite\"", 64, 32);

        private final String width;
        private final int dimension;
        private final int end;

        Size(String width, int dimension, int end) {
            this.width = width;
            this.dimension = dimension;
            this.end = end;
        }
    }
}
