package meanfield.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import meanfield.experiments.table.Csv;
import meanfield.experiments.table.Table;
import org.openjdk.jmh.annotations.Benchmark;

/** Reading and writing a table of 100,000 rows of eight numbers, and one of a million. */
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class TableBenchmark extends ColdJob {
    private Csv table;
    private Path file;

    @Override
    void prepare() throws IOException {
        table = table(100_000 * size, 8, 1);
        file = write("first.csv", table);
    }

    @Benchmark
    public Table reading() {
        return Table.read(file);
    }

    @Benchmark
    public Path writing() throws IOException {
        return write("second.csv", table);
    }
}
