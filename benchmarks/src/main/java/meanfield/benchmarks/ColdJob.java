package meanfield.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.cli.Main;
import meanfield.core.linear.Matrix;
import meanfield.experiments.table.Csv;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A whole job, run once in a new JVM as a user meets it, at a usual size and at ten times that. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public abstract class ColdJob extends Measured {
    @Param({"1", "10"})
    public int size;

    /** Holds the job's inputs and results. */
    Path folder;

    @Setup
    public void makeFolder() throws IOException {
        folder = Files.createTempDirectory("meanfield-benchmark");
        prepare();
        Usage.start();
    }

    @TearDown
    public void removeFolder() throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    /** Makes the inputs, which is not timed. */
    abstract void prepare() throws IOException;

    /** Returns Gaussian numbers, with all their digits. */
    static Csv table(int rows, int columns, long seed) {
        Random random = new Random(seed);
        return new Csv(
                IntStream.rangeClosed(1, columns).mapToObj(k -> "x" + k).toList(),
                Matrix.from(rows, columns, (i, k) -> random.nextGaussian()));
    }

    Path write(String name, Csv table) throws IOException {
        try (Writer out = Files.newBufferedWriter(folder.resolve(name))) {
            table.writeTo(out);
        }
        return folder.resolve(name);
    }

    /** Runs a command line, and returns what it printed. A job that fails must not pass for a fast one. */
    static String execute(Object... arguments) {
        StringWriter printed = new StringWriter();
        PrintWriter out = new PrintWriter(printed);
        if (Main.execute(out, out, Stream.of(arguments).map(Object::toString).toArray(String[]::new)) != 0) {
            throw new IllegalStateException(printed.toString());
        }
        return printed.toString();
    }
}
