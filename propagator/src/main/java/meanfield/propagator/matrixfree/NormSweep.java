package meanfield.propagator.matrixfree;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import meanfield.core.Memory;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.linear.Singular;
import meanfield.propagator.system.LinearSystem;

/** The norms of J and Ψ from the first of some times to each, found for a window of neighbouring times at once. */
public final class NormSweep {
    private static final int WIDEST_WINDOW = 34;

    /** Fixed, and not a share of the memory there is, so that results are the same on every machine. */
    private static final double WINDOW_BYTES = 0.5 * Memory.GIB;

    private final double[] logJ;
    private final double[] logPsi;

    private NormSweep(int count) {
        logJ = new double[count];
        logPsi = new double[count];
    }

    /** Takes the norms of J, and of Ψ if that is asked for. */
    public static NormSweep over(
            LinearSystem system,
            double[] times,
            double tolerance,
            boolean psi,
            DoubleConsumer progress,
            Checkpoint checkpoint) {
        NormSweep sweep = new NormSweep(times.length);
        int steps = times.length - 1;
        int widest = widestWindow(system);
        int windows = (steps + widest - 1) / widest;
        State norms = State.of(sweep.logJ, sweep.logPsi);
        checkpoint.once("norms", norms, inside -> {
            BlockFlow j = new BlockFlow(system, times[0], tolerance);
            inside.repeat("windows", windows, norms.and(j), (window, round) -> {
                int from = 1 + (int) ((long) window * steps / windows);
                int to = 1 + (int) ((window + 1L) * steps / windows);
                double[] within = Arrays.copyOfRange(times, from, to);
                DoubleConsumer part = fraction -> progress.accept((from - 1 + fraction * (to - from)) / steps);
                if (psi) {
                    PsiFamily family = new PsiFamily(system, times[0], within, j, 1, tolerance, round);
                    copy(DoubleStream.of(family.logJ()), sweep.logJ, from);
                    List<List<Singular>> found = family.search(1, part, round);
                    copy(found.stream().mapToDouble(top -> top.get(0).logValue()), sweep.logPsi, from);
                } else {
                    List<BlockFlow.Snapshot> found = j.sample(within, round);
                    copy(found.stream().mapToDouble(each -> each.operator().logNorm()), sweep.logJ, from);
                }
                part.accept(1);
            });
        });
        return sweep;
    }

    /** Returns the memory that a sweep needs at least. */
    public static double leastBytes(double size, int coreSize) {
        return PsiFamily.bytes(size, coreSize, 1, 1);
    }

    public double[] logJ() {
        return logJ;
    }

    public double[] logPsi() {
        return logPsi;
    }

    private static int widestWindow(LinearSystem system) {
        int widest = WIDEST_WINDOW;
        while (widest > 1 && PsiFamily.bytes(system.size(), system.drift().coreSize(), widest, 1) > WINDOW_BYTES) {
            widest--;
        }
        return widest;
    }

    private static void copy(DoubleStream values, double[] into, int from) {
        double[] array = values.toArray();
        System.arraycopy(array, 0, into, from, array.length);
    }
}
