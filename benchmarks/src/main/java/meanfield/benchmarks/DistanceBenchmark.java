package meanfield.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** W1 between two tables of 800 rows, and two of 8,000. On a line, where reading costs most, they are 100 times longer. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class DistanceBenchmark extends ColdJob {
    @Param({"1", "2", "50"})
    public int dimension;

    private Path first;
    private Path second;

    @Override
    void prepare() throws IOException {
        int rows = (dimension == 1 ? 80_000 : 800) * size;
        first = write("first.csv", table(rows, dimension, 1));
        second = write("second.csv", table(rows, dimension, 2));
    }

    @Benchmark
    public String commandLine() {
        return execute("distance", first, second);
    }
}
