package meanfield.particles.infinite;

import java.util.Arrays;
import java.util.BitSet;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import meanfield.core.function.Chebyshev;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;

/**
 * The supremum over all overlaps α of the two entries of J(α), from some earlier times to one end.
 *
 * <p>The neurons that are amplified most start within a sliver that can be thinner than a double resolves, but they
 * end spread out. So tracers are placed at the end and followed backward, and more are put wherever they leave a wide
 * gap at some time, and around every peak that could be the highest.
 */
public final class Amplification {
    private static final int FIRST_TRACERS = 48;
    private static final int PARTS = 6;
    private static final int CHECKPOINTS = 8;
    private static final double WIDEST_GAP = 0.1;
    private static final double NARROWEST_GAP = 1e-12;

    /** A tracer's state: α, and the logarithms of the two entries of J from there to the end. */
    private static final int STATE = 3;

    private final DoubleFunction<Slope> slopes;
    private final double[] starts;
    private final double end;
    private final double accuracy;

    /** The negatives of the times at which tracers are looked at, rising. */
    private final double[] looks;

    /** By the overlap at the end: the states at all the looks. */
    private final TreeMap<Double, double[]> tracers = new TreeMap<>();

    /** Finds the suprema from each of these rising times, to this accuracy in the logarithm. */
    public Amplification(DoubleFunction<Slope> slopes, double[] starts, double end, double accuracy) {
        this.slopes = slopes;
        this.starts = starts;
        this.end = end;
        this.accuracy = accuracy;
        DoubleStream checkpoints =
                IntStream.range(0, CHECKPOINTS).mapToDouble(k -> starts[0] + (end - starts[0]) * k / CHECKPOINTS);
        looks = DoubleStream.concat(checkpoints, Arrays.stream(starts))
                .map(time -> -time)
                .sorted()
                .toArray();
        double[] wanted = new Chebyshev(FIRST_TRACERS).sample(overlap -> overlap, -1, 1);
        while (wanted.length > 0) {
            trace(wanted);
            wanted = missing();
        }
    }

    /** Returns log sup ‖J‖ from one of the starts, on the first component of a gap or on both. */
    public double logNorm(int start, int components) {
        return IntStream.range(0, components)
                .mapToDouble(component -> top(place(start, component)))
                .max()
                .orElseThrow();
    }

    private int place(int start, int component) {
        return STATE * Arrays.binarySearch(looks, -starts[start]) + 1 + component;
    }

    private double top(int place) {
        return tracers.values().stream()
                .mapToDouble(tracer -> tracer[place])
                .max()
                .orElseThrow();
    }

    private void trace(double[] overlaps) {
        Field backward = (reversed, state, slope) -> {
            Slope field = slopes.apply(-reversed);
            for (int at = 0; at < state.length; at += STATE) {
                double overlap = Math.max(-1, Math.min(1, state[at]));
                field.at(overlap, slope, at);
                slope[at] *= overlap * overlap - 1;
            }
        };
        double[] start = Matrix.from(overlaps.length, STATE, (i, k) -> k == 0 ? overlaps[i] : 0)
                .data();
        double[][] states = new double[overlaps.length][STATE * looks.length];
        new Stepper(Method.DORMAND_PRINCE, backward, -end, start, new Accuracy(accuracy / 100, 1, 1))
                .sample(looks, (look, state) -> {
                    for (int i = 0; i < states.length; i++) {
                        System.arraycopy(state, STATE * i, states[i], STATE * look, STATE);
                    }
                });
        for (int i = 0; i < states.length; i++) {
            tracers.put(overlaps[i], states[i]);
        }
    }

    /** Returns the overlaps of the tracers to add. Gap i lies between tracers i and i + 1. */
    private double[] missing() {
        double[] overlaps =
                tracers.keySet().stream().mapToDouble(Double::doubleValue).toArray();
        double[][] states = tracers.values().toArray(double[][]::new);
        BitSet gaps = new BitSet();
        for (int i = 0; i + 1 < states.length; i++) {
            for (int at = 0; at < states[i].length; at += STATE) {
                if (states[i + 1][at] - states[i][at] > WIDEST_GAP) {
                    gaps.set(i);
                }
            }
        }
        for (int start = 0; start < starts.length; start++) {
            markPeaks(states, place(start, 0), gaps);
            markPeaks(states, place(start, 1), gaps);
        }
        return gaps.stream()
                .filter(i -> overlaps[i + 1] - overlaps[i] > NARROWEST_GAP)
                .boxed()
                .flatMapToDouble(i -> IntStream.range(1, PARTS)
                        .mapToDouble(part -> overlaps[i] + (overlaps[i + 1] - overlaps[i]) * part / PARTS))
                .toArray();
    }

    /** Between its neighbours, a resolved peak rises above its best tracer by less than it falls to the lower of them. */
    private void markPeaks(double[][] states, int place, BitSet gaps) {
        double enough = top(place);
        enough += accuracy * (1 + Math.abs(enough));
        for (int i = 0; i < states.length; i++) {
            int before = Math.max(0, i - 1);
            int after = Math.min(states.length - 1, i + 1);
            double value = states[i][place];
            if (value >= Math.max(states[before][place], states[after][place])
                    && 2 * value - Math.min(states[before][place], states[after][place]) > enough) {
                gaps.set(before, after);
            }
        }
    }
}
