package meanfield.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import meanfield.core.Progress;
import meanfield.experiments.Experiment;
import meanfield.experiments.result.Result;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Each {@link Feature}: computed by the library, and run by the command line, which also writes the results. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class FeatureBenchmark extends ColdJob {
    @Param
    public Feature feature;

    private Path file;

    @Override
    void prepare() throws IOException {
        write("first.csv", table(1000 * size, 2, 1));
        file = Files.writeString(folder.resolve("job.toml"), feature.experiment(size));
    }

    @Benchmark
    public Result library() {
        return Experiment.read(file).run(Progress.NONE);
    }

    @Benchmark
    public String commandLine() {
        return execute("run", file, "--out", folder.resolve("results"));
    }
}
