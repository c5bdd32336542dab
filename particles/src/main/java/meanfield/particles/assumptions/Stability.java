package meanfield.particles.assumptions;

import java.util.Arrays;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.checkpoint.State;
import meanfield.particles.Coupling;
import meanfield.particles.Linearisation;
import meanfield.propagator.matrixfree.Accuracies;

/** Worst-case stability: J_max(t), the supremum of ‖J_{r,q}(i)‖ over all neurons i and all times 0 ≤ q ≤ r ≤ t. */
public final class Stability {
    /** Neurons of one batch are searched at once, each against the records of the batches before. */
    private static final int BATCH = 16;

    private Stability() {}

    /**
     * Returns log J_max at each output time, to about 100 times the run's tolerance. The times q and r range over the
     * whole interval, so the number of output times does not change it.
     */
    public static double[] logJMax(Coupling run, Progress progress) {
        Linearisation system = run.linearisation();
        double tolerance = Accuracies.ofSolves(run.grid().tolerance());
        double[] times = run.times();
        double[] records = new double[times.length];
        int width = system.size() / system.blockSize();
        progress.checkpoint().inRanges("stability", width, BATCH, State.of(records), (from, to) -> {
            double[][] found = new double[to - from][];
            Parallel.forEach(found.length, Double.MAX_VALUE, k -> {
                LocalPropagator j = new LocalPropagator(
                        time -> system.driftOf(from + k, time), times[0], times[times.length - 1], tolerance / 10);
                found[k] = GrowthSearch.raise(records, j, times, tolerance);
            });
            for (double[] raised : found) {
                Arrays.setAll(records, k -> Math.max(records[k], raised[k]));
            }
            progress.report("stability", (double) to / width);
        });
        return records.clone();
    }
}
