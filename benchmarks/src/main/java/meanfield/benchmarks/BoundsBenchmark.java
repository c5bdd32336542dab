package meanfield.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import meanfield.core.Progress;
import meanfield.experiments.Experiment;
import meanfield.experiments.result.Result;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** Each bound alone, for a network of 15 unknowns and one of 150. Every bound at once is a {@link Feature}. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class BoundsBenchmark extends ColdJob {
    @Param({"gronwall", "log_norm", "burton", "cor4_1", "cor4_2", "cor5_1", "cor5_2", "diagonal", "delocalised"})
    public String bound;

    private Path file;

    @Override
    void prepare() throws IOException {
        String experiment = Feature.network(Feature.quartic(6, 3 * size), Feature.SINGLE_INDEX, 1, 10)
                + "analysis = { propagator = false, bounds = [\"%s\"] }".formatted(bound);
        file = Files.writeString(folder.resolve("job.toml"), experiment);
    }

    @Benchmark
    public Result library() {
        return Experiment.read(file).run(Progress.NONE);
    }
}
