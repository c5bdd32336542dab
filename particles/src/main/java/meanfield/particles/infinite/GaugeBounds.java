package meanfield.particles.infinite;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import meanfield.core.NumericalException;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.linear.Matrix;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.bound.Bound;
import meanfield.propagator.bound.BoundResult;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.bound.Status;
import meanfield.propagator.lyapunov.Gauge;

/** The bounds that come from an {@link OverlapGauge}. They share its times and its cells. */
final class GaugeBounds {
    /** Within limits, a gauge has so many steps for each unit of Grönwall's exponent. */
    private static final double STEPS_PER_GROWTH = 1.5;

    private static final int FEWEST_STEPS = 32;
    private static final int MOST_STEPS = 256;

    private static final Map<Bound, Function<Snapshot, Penalty>> PENALTIES =
            Map.of(Bounds.DIAGONAL, DiagonalPenalty::new, Bounds.DELOCALISED, DelocalisedPenalty::new);

    private final Flow flow;
    private final double[] atZero;
    private final TimeGrid grid;
    private final Progress progress;
    private final double[] times;
    private final Cells cells;

    /** By time: the state of the neurons at the cells' edges. */
    private final double[][] edges;

    /** Takes the price of R = 0 at the output times, which is Grönwall's bound. */
    GaugeBounds(Flow flow, double[] atZero, TimeGrid grid, Progress progress) {
        this.flow = flow;
        this.atZero = atZero;
        this.grid = grid;
        this.progress = progress;
        int steps = (int) Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, STEPS_PER_GROWTH * atZero[grid.steps()]));
        times = new TimeGrid(grid.start(), grid.end(), steps, grid.tolerance()).times();
        cells = new Cells(flow, times, part -> progress.report("cells of overlaps", part), progress.checkpoint());
        edges = new double[times.length][];
        flow.follow(cells.places(0), grid.start()).sample(times, (k, state) -> edges[k] = state);
        progress.report("cells of overlaps", 1);
    }

    static boolean gives(Bound bound) {
        return PENALTIES.containsKey(bound);
    }

    /** Returns a row for each of the gauges' times: the time, and the overlaps that the edges of the cells have then. */
    Matrix overlaps() {
        double[][] neurons = Arrays.stream(edges).map(Flow::neurons).toArray(double[][]::new);
        return Matrix.from(times.length, cells.count() + 2, (k, j) -> j == 0 ? times[k] : neurons[k][2 * (j - 1)]);
    }

    /**
     * Returns the price of the gauge that a search finds, with r at the lower edge of each cell. If R = 0 is cheaper at
     * the end, that is the gauge.
     */
    BoundResult evaluate(Bound bound) {
        progress.report(bound.key(), 0);
        double[][] found = progress.checkpoint().remember(bound.key(), inside -> searchAndPrice(bound, inside));
        progress.report(bound.key(), 1);
        double[] logs = found[found.length - 1];
        if (!(logs[grid.steps()] < atZero[grid.steps()])) {
            return holding(atZero, Gauge.zero(grid.start(), grid.end(), 1));
        }
        double[][] r = new double[times.length][cells.count()];
        for (int k = 0; k < r.length; k++) {
            for (int cell = 0; cell < cells.count(); cell++) {
                r[k][cell] = edges[k][cells.count() + 1 + cell] + found[k][cell];
            }
        }
        return holding(logs, Gauge.of(times, r));
    }

    private static BoundResult holding(double[] logs, Gauge gauge) {
        return new BoundResult(
                Status.HOLDS,
                OptionalDouble.of(logs[logs.length - 1]),
                Optional.of(logs.clone()),
                OptionalDouble.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(gauge));
    }

    /** Returns the rises by time, followed by the price; or an infinite price alone, if it cannot be priced. */
    private double[][] searchAndPrice(Bound bound, Checkpoint checkpoint) {
        Function<Snapshot, Penalty> penalty = Objects.requireNonNull(PENALTIES.get(bound));
        try {
            double[][] rises = checkpoint.remember(
                    "rises",
                    inside -> new FloorSearch(flow, cells, times, penalty)
                            .run(part -> progress.report(bound.key(), part / 2), inside));
            double[][] found = Arrays.copyOf(rises, rises.length + 1);
            found[rises.length] = new OverlapGauge(flow, cells, times, rises)
                    .price(penalty, grid.times(), part -> progress.report(bound.key(), 0.5 + 0.49 * part), checkpoint);
            return found;
        } catch (NumericalException unpriced) {
            double[] infinite = new double[grid.steps() + 1];
            Arrays.fill(infinite, Double.POSITIVE_INFINITY);
            return new double[][] {infinite};
        }
    }
}
