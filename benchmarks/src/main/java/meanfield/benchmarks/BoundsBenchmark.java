package meanfield.benchmarks;

import java.util.concurrent.TimeUnit;
import meanfield.propagator.Analysis;
import meanfield.propagator.AnalysisResult;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.system.DraftExamples;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/** Whole analyses of the draft's largest examples, each once in a cold JVM, as a user meets them. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class BoundsBenchmark extends Measured {
    /** Section 2.3 at d = 1,024: the truth at 101 times, and both parts of Corollary 5. */
    @Benchmark
    public AnalysisResult relay() {
        return Analysis.of(Bounds.COR5_1, Bounds.COR5_2)
                .run(DraftExamples.relay(1024), TimeGrid.until(750, TimeGrid.DEFAULT_STEPS));
    }

    /** Section 3.3 at d = 128: the truth at 101 times, and every bound. */
    @Benchmark
    public AnalysisResult riseAndFall() {
        return new Analysis(true, false, Bounds.all())
                .run(
                        DraftExamples.riseAndFall(128, 1.0 / 128),
                        TimeGrid.until(128 * Math.log(128), TimeGrid.DEFAULT_STEPS));
    }
}
