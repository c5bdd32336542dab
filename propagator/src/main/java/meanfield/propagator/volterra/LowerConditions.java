package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.volterra.Cells.Cell;
import org.jspecify.annotations.Nullable;

/**
 * Lower bounds on the five conditions of one system. A condition is the largest α_L(t) + α_R(t), so any t bounds it from
 * below. Times are {@linkplain Probe probed} in a fixed order until the bound is above 2, and serve all five.
 */
final class LowerConditions {
    private static final String STAGE = "conditions from below";

    /** The times, as parts of the cells. The first and cheapest probe settles most systems. */
    private static final double[] PLACES = {0, 0, 0.3, 1};

    private static final int[] KRYLOV_STEPS = {4, 14, 6, 3};

    private static final double SHARE_OF_CELLS = 0.2;

    /** Below this, a node is evaluated as fast as it is read from a checkpoint. */
    private static final int LEAST_SIZE_TO_REMEMBER = 400;

    private final LinearSystem system;
    private final List<Cell> cells;

    /** By probed time and factorisation: the lower bound with its integrals taken up to the end of each cell. */
    private final List<double[][]> probed = new ArrayList<>();

    /** The cells may be known already. */
    LowerConditions(LinearSystem system, double start, double end, @Nullable List<Cell> known, Progress progress) {
        this.system = system;
        DoubleConsumer report = part -> progress.report(STAGE, SHARE_OF_CELLS * part);
        cells = known != null
                ? known
                : Cells.of(
                        system,
                        start,
                        end,
                        report,
                        ifLarge(progress.checkpoint().branch("cells")));
    }

    ConditionAtLeast of(Factorisation factorisation, Progress progress) {
        double largest = 0;
        for (int index = 0; index < PLACES.length; index++) {
            if (index == probed.size()) {
                int place = index;
                DoubleConsumer report = part -> progress.report(STAGE, SHARE_OF_CELLS + (1 - SHARE_OF_CELLS) * part);
                probed.add(progress.checkpoint().remember(STAGE, inside -> probe(place, report, ifLarge(inside))));
                progress.report(STAGE, 1);
            }
            double[] bounds = probed.get(index)[Probe.KINDS.indexOf(factorisation)];
            largest = Math.max(largest, bounds[cells.size() - 1]);
            if (largest > Condition.LIMIT) {
                return new ConditionAtLeast(
                        largest,
                        IntStream.range(0, cells.size())
                                .filter(k -> bounds[k] > Condition.LIMIT)
                                .mapToDouble(k -> cells.get(k).to())
                                .findFirst());
            }
        }
        return new ConditionAtLeast(largest, OptionalDouble.empty());
    }

    private Checkpoint ifLarge(Checkpoint checkpoint) {
        return system.size() < LEAST_SIZE_TO_REMEMBER ? Checkpoint.NONE : checkpoint;
    }

    private double[][] probe(int index, DoubleConsumer progress, Checkpoint checkpoint) {
        int count = cells.size();
        int pivot = (int) (PLACES[index] * count);
        double share = (double) pivot / count;
        double[][] bounds = new double[Probe.KINDS.size()][count];
        if (pivot < count) {
            double[][] later = new Probe(system, cells.subList(pivot, count), KRYLOV_STEPS[index], checkpoint)
                    .integrals(part -> progress.accept((1 - share) * part));
            for (int kind = 0; kind < bounds.length; kind++) {
                System.arraycopy(later[kind], 0, bounds[kind], pivot, count - pivot);
            }
        }
        // At a break the two integrals would belong to two different matrices H_t.
        if (pivot == count
                || (pivot > 0
                        && cells.get(pivot - 1).piece().equals(cells.get(pivot).piece()))) {
            double[][] earlier = new Probe(
                            system, Probe.reversed(cells.subList(0, pivot)), KRYLOV_STEPS[index], checkpoint)
                    .integrals(part -> progress.accept(1 - share + share * part));
            for (int kind = 0; kind < bounds.length; kind++) {
                for (int k = pivot - 1; k < count; k++) {
                    bounds[kind][k] += earlier[kind][pivot - 1];
                }
            }
        }
        return bounds;
    }
}
