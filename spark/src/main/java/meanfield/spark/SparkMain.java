package meanfield.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import meanfield.cli.Main;
import meanfield.experiments.sweep.run.Batch;
import meanfield.experiments.sweep.run.Runner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** The command line for {@code spark-submit}. Spark starts only once the sweep is checked and has runs to do. */
public final class SparkMain {
    private SparkMain() {}

    public static void main(String[] arguments) {
        Main.exitAfter(SparkMain::run, arguments);
    }

    private static void run(Batch batch, Runner.Listener listener) {
        try (JavaSparkContext context = start()) {
            new SparkRunner(context).run(batch, listener);
        }
    }

    private static JavaSparkContext start() {
        try {
            return new JavaSparkContext(SparkRunner.prepare(new SparkConf()
                    .set("spark.kryo.registrationRequired", "false")
                    .setIfMissing("spark.app.name", "meanfield")
                    .setIfMissing("spark.log.level", "WARN")));
        } catch (Exception failure) {
            // Scala throws checked exceptions that Java is not told of.
            throw new UncheckedIOException("Spark did not start: " + failure.getMessage(), new IOException(failure));
        }
    }
}
