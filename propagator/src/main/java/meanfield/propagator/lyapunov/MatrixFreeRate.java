package meanfield.propagator.lyapunov;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleConsumer;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;
import meanfield.propagator.lyapunov.Samples.Node;
import meanfield.propagator.system.LinearSystem;

/** The rate λ(e^(−R) (D − H) e^R − R′) of any gauge, from above, for a system whose H is only applied to vectors. */
final class MatrixFreeRate {
    /** The top mode and a runner-up must both be shown to lie below the level. */
    private static final int MODES = 2;

    /**
     * Where more steps than these are needed, the spectrum is wide and a higher mode can hide in a part of the system that
     * the known modes do not touch. Each further step then takes in a random vector and follows one more mode.
     */
    private static final int QUICK_STEPS = 4;

    private static final int MOST_MODES = 6;

    /** Random vectors need so many steps to reach the top. Fewer do where the time before has left its modes. */
    private static final int COLD_STEPS = 6;

    private static final int WARM_STEPS = 1;
    private static final int MOST_VECTORS = 32;

    /** After so many steps the margin widens with each, so that the iteration ends. */
    private static final int PATIENCE = 12;

    private final LinearSystem system;
    private final Gauge gauge;
    private final double margin;

    private MatrixFreeRate(LinearSystem system, Gauge gauge, double margin) {
        this.system = system;
        this.gauge = gauge;
        this.margin = margin;
    }

    /** Returns the gauge with its costs up to each of these times. */
    static Gauged price(
            LinearSystem system, Gauge gauge, double[] ends, DoubleConsumer progress, Checkpoint checkpoint) {
        return Cost.of(system, gauge, ends, interval -> {
            double accuracy = accuracy(gauge.at(interval.end()));
            MatrixFreeRate rate = new MatrixFreeRate(system, gauge, accuracy / interval.length());
            List<Node> nodes = LocalRates.firstNodes(system, gauge.smoothPieces(system, interval.end()), 2);
            return Samples.of(rate::along, 1, nodes, accuracy / 4, progress, checkpoint)
                    .integralFromAbove();
        });
    }

    /** Returns by about how much the cost of a gauge that ends with these values may be too high. */
    static double accuracy(double[] last) {
        return 0.002 * (0.5 + Math.abs(Range.of(last).greatest()));
    }

    private List<double[]> along(List<Node> nodes) {
        Random random = new Random(Double.doubleToLongBits(nodes.get(0).time()));
        List<double[]> guesses = new ArrayList<>();
        List<double[]> rates = new ArrayList<>();
        for (int k = 0; k < nodes.size(); k++) {
            Node node = nodes.get(k);
            double[] slope = gauge.slopeAt(node.inside());
            double rise = k > 0 ? riseSince(nodes.get(k - 1), node, slope) : Double.POSITIVE_INFINITY;
            double rate = rise < margin / 100
                    ? rates.get(k - 1)[0] + rise
                    : topEigenvalueFromAbove(
                            new GaugedMatrix(system, node.inside(), gauge.at(node.time()), slope), guesses, random);
            rates.add(new double[] {rate});
        }
        return rates;
    }

    /** Where only the gauge has a joint between two nodes, the rate rises by at most as much as any slope falls. */
    private double riseSince(Node before, Node node, double[] slope) {
        if (before.time() < node.time() || system.nextBreak(before.inside()) <= node.time()) {
            return Double.POSITIVE_INFINITY;
        }
        double[] fall = gauge.slopeAt(before.inside());
        Vectors.addScaled(-1, slope, fall);
        return Vectors.largest(fall);
    }

    /**
     * Returns a level just above the top Ritz value, once the top modes of the pencil at that level are below 0 by more
     * than their residuals. Those modes replace the guesses.
     */
    private double topEigenvalueFromAbove(GaugedMatrix matrix, List<double[]> guesses, Random random) {
        double localTop = matrix.local().topEigenvalue();
        double allowed = margin + 1e-9 * Math.abs(localTop);
        Pencil pencil = new Pencil(matrix, localTop + 2 * allowed);
        int leastSteps = guesses.isEmpty() ? COLD_STEPS : WARM_STEPS;
        do {
            guesses.add(pencil.randomVector(random));
        } while (guesses.size() <= MODES);
        pencil.extend(guesses);
        for (int step = 0; ; step++) {
            allowed *= step < PATIENCE ? 1 : 1.25;
            int count = Math.min(MOST_MODES, MODES + Math.max(0, step - Math.max(leastSteps, QUICK_STEPS)));
            if (count > MODES) {
                pencil.extend(List.of(pencil.randomVector(random)));
            }
            double level = pencil.topEigenvalueFromBelow() + allowed;
            if (level - localTop > 2 * (pencil.shift() - localTop)) {
                pencil.shiftTo(level);
            }
            List<Pencil.Mode> modes = pencil.modes(level, count);
            boolean early = step < leastSteps;
            List<double[]> corrections = modes.stream()
                    .filter(mode -> early || mode.value + mode.residual > 0)
                    .map(mode -> mode.correction)
                    .toList();
            if (corrections.isEmpty()) {
                guesses.clear();
                modes.forEach(mode -> guesses.add(mode.vector));
                return level;
            }
            if (pencil.dimension() + count > MOST_VECTORS) {
                pencil.shrink(pencil.modes(level, count + MOST_MODES));
            }
            pencil.extend(corrections);
        }
    }
}
