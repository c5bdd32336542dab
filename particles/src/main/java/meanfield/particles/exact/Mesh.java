package meanfield.particles.exact;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import meanfield.core.function.GaussRule;

/**
 * The reduced hemisphere, cut into boxes of the angles in a_1 = sin θ_1, a_2 = cos θ_1 sin θ_2, and so on. For a
 * uniform neuron the angles are independent, and θ_k has the density cos^(d−1−k), so each box has a product rule.
 */
public final class Mesh {
    /** A tail begins at so many standard deviations of an angle, about where a rule of low order has its last node. */
    private static final double TAIL = 4;

    private final List<List<Side>> cells;

    private Mesh(List<List<Side>> cells) {
        this.cells = cells;
    }

    /**
     * Returns the mesh of one cell. If the span is the whole space, the last angle goes round a full circle. Of the parts
     * that the model's symmetry maps onto each other, it covers one.
     */
    static Mesh whole(ReducedModel model) {
        Span span = model.span();
        int axes = span.reducedDimension() - 1;
        boolean mirrors = model.symmetry() == Symmetry.MIRRORS;
        return new Mesh(List.of(IntStream.range(0, axes)
                .mapToObj(axis -> {
                    double end = span.rest() == 0 && axis == axes - 1 && !mirrors ? Math.PI : Math.PI / 2;
                    boolean half = mirrors || (axis == 0 && model.symmetry() == Symmetry.OPPOSITES);
                    return new Side(span.rank() + span.rest() - 2 - axis, half ? 0 : -end, end);
                })
                .toList()));
    }

    /** Returns the whole with a cell for each tail of each angle, so that rare starts have nodes too. */
    static Mesh withTails(ReducedModel model) {
        List<Side> middle = new ArrayList<>(whole(model).cells.get(0));
        List<List<Side>> cells = new ArrayList<>();
        for (int axis = 0; axis < middle.size(); axis++) {
            Side side = middle.get(axis);
            double cut = TAIL / Math.sqrt(side.power);
            if (cut < side.to / 2) {
                if (side.from < 0) {
                    cells.add(with(middle, axis, new Side(side.power, side.from, -cut)));
                }
                cells.add(with(middle, axis, new Side(side.power, cut, side.to)));
                middle.set(axis, new Side(side.power, Math.max(side.from, -cut), cut));
            }
        }
        cells.add(middle);
        return new Mesh(cells);
    }

    int axes() {
        return cells.get(0).size();
    }

    /** Returns the number of nodes with so many along each side of each cell. */
    public double size(int order) {
        return cells.size() * StrictMath.pow(order, axes());
    }

    public Nodes nodes(int order) {
        Map<Side, GaussRule> rules = new HashMap<>();
        return new Nodes(cells.stream()
                .map(cell -> cell.stream()
                        .map(side -> rules.computeIfAbsent(side, key -> key.rule(order)))
                        .toList())
                .toList());
    }

    /** Cuts each cell along the axis given for it, midway between its outer nodes, or keeps it if that is negative. */
    Mesh split(Nodes nodes, int[] axes) {
        List<List<Side>> finer = new ArrayList<>();
        for (int index = 0; index < cells.size(); index++) {
            List<Side> cell = cells.get(index);
            int axis = axes[index];
            if (axis < 0) {
                finer.add(cell);
                continue;
            }
            Side side = cell.get(axis);
            double[] angles = nodes.cells().get(index).get(axis).nodes();
            double cut = (angles[0] + angles[angles.length - 1]) / 2;
            finer.add(with(cell, axis, new Side(side.power, side.from, cut)));
            finer.add(with(cell, axis, new Side(side.power, cut, side.to)));
        }
        return new Mesh(finer);
    }

    private static List<Side> with(List<Side> cell, int axis, Side side) {
        List<Side> part = new ArrayList<>(cell);
        part.set(axis, side);
        return part;
    }

    private record Side(int power, double from, double to) {
        GaussRule rule(int order) {
            return GaussRule.ofAngle(power, from, to, order);
        }
    }
}
