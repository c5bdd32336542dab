package meanfield.flow.field;

import java.util.Arrays;
import java.util.SplittableRandom;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.Variates;
import meanfield.core.checkpoint.State;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;

/** Solves the ODE (3), dψ/dt = v_t(ψ), from t = 0 to 1. Each point is held to the field's tolerance. */
public final class Sampler {
    private Sampler() {}

    /** Returns ψ_1(Z) for this many standard Gaussian Z, one a row. */
    public static double[][] sample(VectorField field, int count, long seed, Progress progress) {
        requireRoom(count, field.dimension());
        SplittableRandom random = new SplittableRandom(seed);
        double[][] starts = new double[count][field.dimension()];
        for (double[] start : starts) {
            Arrays.setAll(start, axis -> Variates.gaussian(random));
        }
        return push(field, starts, progress);
    }

    /** Throws now, and not after training, if so many samples would not fit in memory. */
    public static void requireRoom(int count, int dimension) {
        Checks.requireAtLeast("count", count, 1);
        Memory.require(2 * (24.0 + Double.BYTES * dimension) * count, "drawing " + count + " samples");
    }

    /** Returns ψ_1(x) for each row x. With a checkpoint, the rows must not be changed. */
    public static double[][] push(VectorField field, double[][] starts, Progress progress) {
        double[][] ends = new double[starts.length][field.dimension()];
        int wave = 32 * field.batchSize() * Parallel.threads();
        progress.checkpoint().inRanges("sampling", starts.length, wave, State.of(ends), (first, last) -> {
            Parallel.forRanges(
                    last - first,
                    field.batchSize(),
                    Double.POSITIVE_INFINITY,
                    (from, to) -> pushBlock(field, starts, ends, first + from, first + to));
            progress.report("sampling", (double) last / starts.length);
        });
        return ends;
    }

    private static void pushBlock(VectorField field, double[][] starts, double[][] ends, int from, int to) {
        int dimension = field.dimension();
        double[] state = new double[(to - from) * dimension];
        for (int row = from; row < to; row++) {
            Checks.requireSize("a starting point", starts[row].length, dimension);
            System.arraycopy(starts[row], 0, state, (row - from) * dimension, dimension);
        }
        Field slope = (time, points, out) -> System.arraycopy(field.velocity(time, points), 0, out, 0, out.length);
        Stepper stepper =
                new Stepper(Method.DORMAND_PRINCE, slope, 0, state, new Accuracy(field.tolerance(), dimension, 1));
        stepper.advanceTo(1);
        for (int row = from; row < to; row++) {
            System.arraycopy(stepper.state(), (row - from) * dimension, ends[row], 0, dimension);
        }
    }
}
