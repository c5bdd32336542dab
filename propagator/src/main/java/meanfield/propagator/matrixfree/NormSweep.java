package meanfield.propagator.matrixfree;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;
import meanfield.core.Memory;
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
            LinearSystem system, double[] times, double tolerance, boolean psi, DoubleConsumer progress) {
        NormSweep sweep = new NormSweep(times.length);
        BlockFlow j = new BlockFlow(system, times[0], tolerance);
        int widest = WIDEST_WINDOW;
        while (widest > 1 && PsiFamily.bytes(system.size(), system.coreSize(), widest, 1) > WINDOW_BYTES) {
            widest--;
        }
        int steps = times.length - 1;
        int windows = (steps + widest - 1) / widest;
        for (long window = 0; window < windows; window++) {
            int from = 1 + (int) (window * steps / windows);
            int to = 1 + (int) ((window + 1) * steps / windows);
            double[] within = Arrays.copyOfRange(times, from, to);
            DoubleConsumer part = fraction -> progress.accept((from - 1 + fraction * (to - from)) / steps);
            if (psi) {
                PsiFamily family = new PsiFamily(system, times[0], within, j, 1, tolerance);
                copy(DoubleStream.of(family.logJ()), sweep.logJ, from);
                copy(
                        family.search(1, part).stream()
                                .mapToDouble(top -> top.get(0).logValue()),
                        sweep.logPsi,
                        from);
            } else {
                copy(
                        j.sample(within).stream()
                                .mapToDouble(snapshot -> snapshot.operator().logNorm()),
                        sweep.logJ,
                        from);
            }
            part.accept(1);
        }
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

    private static void copy(DoubleStream values, double[] into, int from) {
        double[] array = values.toArray();
        System.arraycopy(array, 0, into, from, array.length);
    }
}
