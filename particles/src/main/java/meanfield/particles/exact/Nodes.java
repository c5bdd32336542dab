package meanfield.particles.exact;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.function.GaussRule;
import meanfield.core.kernel.Vectors;

/** A quadrature rule for the uniform start: reduced neurons and their masses, cell by cell, the first angle fastest. */
public final class Nodes {
    private final List<List<GaussRule>> cells;
    private final double[] start;
    private final double[] masses;

    Nodes(List<List<GaussRule>> cells) {
        this.cells = cells;
        int dimension = axes() + 1;
        int perCell = perCell();
        masses = new double[cells.size() * perCell];
        start = new double[masses.length * dimension];
        for (int node = 0; node < masses.length; node++) {
            double radius = 1;
            masses[node] = 1;
            for (int axis = 0, digits = node % perCell; axis < axes(); axis++, digits /= order()) {
                GaussRule rule = cells.get(node / perCell).get(axis);
                start[node * dimension + axis] = radius * StrictMath.sin(rule.nodes()[digits % order()]);
                radius *= StrictMath.cos(rule.nodes()[digits % order()]);
                masses[node] *= rule.mass() * rule.weights()[digits % order()];
            }
            start[node * dimension + axes()] = radius;
        }
        Vectors.scale(1 / Arrays.stream(masses).sum(), masses);
    }

    public int count() {
        return masses.length;
    }

    /** Returns the nodes, one after another. They must not be changed. */
    public double[] start() {
        return start;
    }

    /** Returns the masses, which add up to 1 and must not be changed. */
    public double[] masses() {
        return masses;
    }

    List<List<GaussRule>> cells() {
        return cells;
    }

    int axes() {
        return cells.get(0).size();
    }

    /** Returns the number of nodes along each side of a cell. */
    public int order() {
        return cells.get(0).get(0).nodes().length;
    }

    int perCell() {
        return (int) StrictMath.pow(order(), axes());
    }

    /** Returns up to so many nodes that are spread evenly by mass. */
    int[] typical(int wanted) {
        double[] below = masses.clone();
        Arrays.parallelPrefix(below, Double::sum);
        return IntStream.range(0, wanted)
                .map(k -> Math.abs(Arrays.binarySearch(below, (k + 0.5) / wanted) + 1))
                .distinct()
                .toArray();
    }
}
