package meanfield.particles.exact;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import meanfield.core.NumericalException;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.State;
import meanfield.core.function.GaussRule;
import meanfield.core.kernel.Vectors;

/**
 * How badly each cell's rule resolves the flow along each axis, at the worst time seen. The last coefficients of the
 * nodes' positions, as polynomials in their starting angle, show where the flow tears a cell apart. This only steers
 * the refinement; the error is measured by comparing solutions.
 */
final class Roughness implements State {
    /** Last coefficients of this share of the spread, or more, are those of a jump. */
    private static final double JUMP = 1.0 / 8;

    /** Cells within this factor of the worst are split together. Along a single axis cells are cheap, and all are. */
    private static final double COMPANY = 30;

    /** Halving a torn cell divides the integral of its squared error over time by about this. */
    private static final double HALVING = 8;

    /** Angles in a narrower cell differ by little more than rounding. */
    private static final double NARROWEST = 1e-13;

    private final Nodes nodes;
    private final boolean stretched;
    private final double[][] errors;

    /** By cell: the integral over time of the squared errors. */
    private final double[] lasting;

    private double latest;
    private double tornAt = Double.POSITIVE_INFINITY;
    private final Map<GaussRule, double[][]> lastWeights = new HashMap<>();

    /** If {@code stretched}, a cell also counts by the square of the factor by which the flow has stretched it. */
    Roughness(Nodes nodes, double start, boolean stretched) {
        this.nodes = nodes;
        this.stretched = stretched;
        errors = new double[nodes.cells().size()][nodes.axes()];
        lasting = new double[errors.length];
        latest = start;
    }

    void see(double time, double[] state) {
        for (int cell = 0; cell < errors.length; cell++) {
            for (int axis = 0; axis < nodes.axes(); axis++) {
                double error = error(state, cell, axis);
                if (stretched && error > 1) {
                    tornAt = Math.min(tornAt, time);
                    if (width(cell, axis) < NARROWEST) {
                        requireWhole();
                    }
                }
                if (width(cell, axis) >= NARROWEST) {
                    errors[cell][axis] = Math.max(errors[cell][axis], error);
                    lasting[cell] += (time - latest) * error * error;
                }
            }
        }
        latest = time;
    }

    @Override
    public void transfer(Archive archive) {
        archive.fill(errors);
        archive.fill(lasting);
        latest = archive.number(latest);
        tornAt = archive.number(tornAt);
    }

    /** Throws if the stretch has torn a cell, so that the part of it that counts most has no nodes. */
    void requireWhole() {
        if (Double.isFinite(tornAt)) {
            throw NumericalException.at(
                    tornAt,
                    "neurons near an unstable point have spread too far apart to follow at infinite width; end earlier, or give a width");
        }
    }

    double worst() {
        return Stream.of(errors).mapToDouble(Vectors::largest).max().orElseThrow();
    }

    /**
     * Returns the mesh with the worst cells split, or nothing if doubling the order should reach the tolerance.
     *
     * @param sparing whether to split, along a single axis, only the cells that err most over the whole time
     */
    Optional<Mesh> refine(Mesh mesh, double tolerance, boolean sparing) {
        boolean single = nodes.axes() == 1;
        double least = Math.max(tolerance, single ? 0 : worst() / COMPANY);
        double longest = IntStream.range(0, errors.length)
                .mapToDouble(cell -> Vectors.largest(errors[cell]) > least ? lasting[cell] : 0)
                .max()
                .orElseThrow();
        int[] axes = IntStream.range(0, errors.length)
                .map(cell -> IntStream.range(0, nodes.axes())
                        .filter(axis -> errors[cell][axis] == Vectors.largest(errors[cell]))
                        .filter(axis -> errors[cell][axis] > least)
                        .filter(axis -> !(single && sparing) || lasting[cell] >= longest / HALVING)
                        .findFirst()
                        .orElse(-1))
                .toArray();
        return worst() > tolerance ? Optional.of(mesh.split(nodes, axes)) : Optional.empty();
    }

    private double width(int cell, int axis) {
        double[] angles = nodes.cells().get(cell).get(axis).nodes();
        return angles[0] - angles[angles.length - 1];
    }

    /** A Gauss rule errs by about the square of the last coefficients, and at twice the order by their fourth power. */
    private double error(double[] state, int cell, int axis) {
        GaussRule rule = nodes.cells().get(cell).get(axis);
        int order = nodes.order();
        int dimension = nodes.axes() + 1;
        int stride = (int) StrictMath.pow(order, axis);
        double[][] last = lastWeights.computeIfAbsent(
                rule, key -> new double[][] {key.coefficientWeights(order - 1), key.coefficientWeights(order - 2)});
        double[] line = new double[order];
        double mass = 0;
        double tail = 0;
        double spread = 0;
        for (int first = cell * nodes.perCell(), end = first + nodes.perCell(); first < end; first++) {
            if (first / stride % order != 0) {
                continue;
            }
            double lineMass = 0;
            for (int j = 0; j < order; j++) {
                lineMass += nodes.masses()[first + j * stride];
            }
            mass += lineMass;
            for (int k = 0; k < dimension; k++) {
                for (int j = 0; j < order; j++) {
                    line[j] = state[(first + j * stride) * dimension + k];
                }
                double mean = Vectors.dot(rule.weights(), line);
                for (int j = 0; j < order; j++) {
                    line[j] -= mean;
                    spread += lineMass * rule.weights()[j] * line[j] * line[j];
                }
                for (double[] weights : last) {
                    double coefficient = Vectors.dot(weights, line);
                    tail += lineMass * coefficient * coefficient;
                }
            }
        }
        double width = width(cell, axis);
        if (!(spread > 0)) {
            return 0;
        }
        double decay = Math.min(1, Math.sqrt(tail / spread) / JUMP);
        double stretch = stretched ? Math.max(1, spread / mass / (width * width)) : 1;
        return Math.sqrt(mass * tail) * decay * decay * decay * stretch;
    }
}
