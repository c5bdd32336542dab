package meanfield.benchmarks;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.util.List;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Adds to each {@link ColdJob} its processor time, which a busy machine disturbs less than wall time, and its memory. */
public final class Usage implements InternalProfiler {
    private static volatile Duration start = Duration.ZERO;

    @Override
    public String getDescription() {
        return "Processor time of the whole process, and the peak of the heap";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        if (benchmark.getMode() != Mode.SingleShotTime) {
            return List.of();
        }
        long peak =
                heap().stream().mapToLong(pool -> pool.getPeakUsage().getUsed()).sum();
        return List.of(
                new ScalarResult(
                        "processor", processorTime().minus(start).toMillis() / 1e3, "s", AggregationPolicy.AVG),
                new ScalarResult("heap", peak / 0x1p20, "MiB", AggregationPolicy.MAX));
    }

    /** Counts from now. JMH runs a job's setup after it calls a profiler, so the job calls this. */
    static void start() {
        System.gc();
        heap().forEach(MemoryPoolMXBean::resetPeakUsage);
        start = processorTime();
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    private static List<MemoryPoolMXBean> heap() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .toList();
    }
}
