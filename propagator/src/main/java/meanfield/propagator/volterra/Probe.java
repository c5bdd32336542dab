package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.ToDoubleFunction;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.LinearOperator;
import meanfield.core.ode.Accuracy;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.Piece;
import meanfield.propagator.volterra.Cells.Cell;

/**
 * Lower bounds on α_R(t) or on α_L(t) at one time t, for all five factorisations, from products with D and H alone.
 *
 * <p>A norm is at least its value on one vector. So for α_R a vector y = H_t v is carried forward to q = D_u J_{u,t} y,
 * and for α_L backward to q = (D_t J_{t,s})ᵀ y. {@link Krylov} then bounds what the other factor does with q. A second
 * vector, which need not be in the range of H, gives ‖D J‖ block by block. A poor choice of vectors makes the bounds low,
 * and never wrong.
 */
final class Probe {
    /** The order of the rows of a result. */
    static final List<Factorisation> KINDS = List.of(Factorisation.values());

    private static final double STEP_ERROR = 1e-7;
    private static final double SEARCH_STEP_ERROR = 1e-3;
    private static final int CELLS_PER_SEARCH_STEP = 3;
    private static final int STEPS_AT_PIVOT = 8;

    /** This covers the errors of J and of the rule on cells in which the integrand has an inflection. */
    private static final double MARGIN = 0.99;

    /** Past this growth the condition has long failed, and more could overflow. */
    private static final double LARGEST = 1e50;

    private final LinearSystem system;
    private final int size;
    private final int blockSize;
    private final List<Cell> cells;
    private final boolean forward;
    private final int steps;
    private final double pivot;
    private final Checkpoint checkpoint;
    private double scale;

    /**
     * @param cells consecutive cells that lead away from t
     * @param steps the number of products with H at each node
     */
    Probe(LinearSystem system, List<Cell> cells, int steps, Checkpoint checkpoint) {
        this.checkpoint = checkpoint;
        this.system = system;
        this.cells = cells;
        this.steps = steps;
        size = system.size();
        blockSize = system.blockSize();
        forward = cells.get(0).to() > cells.get(0).from();
        pivot = cells.get(0).piece().inside(cells.get(0).from());
    }

    static List<Cell> reversed(List<Cell> cells) {
        List<Cell> reversed = new ArrayList<>(cells.stream().map(Cell::reversed).toList());
        Collections.reverse(reversed);
        return reversed;
    }

    /** Returns, by factorisation, the integral from t to the far end of each cell. Burton's is divided by λmin(H_t). */
    double[][] integrals(DoubleConsumer progress) {
        LinearOperator h = system.h(pivot);
        Krylov generic = new Krylov(h, Cells.generic(size), STEPS_AT_PIVOT, 0);
        scale = generic.scale();
        double[] best = search(part -> progress.accept(0.2 * part));
        Krylov.InRange y = new Krylov(h, sharpened(best), steps - 1, scale).nearestInRange();
        double weighted = forward
                ? y.inverseRootLength
                : Math.sqrt(Vectors.dot(y.vector, h.apply(y.vector)) + Krylov.FLOOR * scale * y.length * y.length);
        double[] divisors = forEachKind(kind -> switch (kind) {
            case BURTON -> generic.leastEigenvalue() * (forward ? y.inverseLength : y.length);
            case COR4_1, COR5_1 -> weighted;
            case COR4_2 -> 1;
            case COR5_2 -> y.length;
        });
        double[][] vectors = {y.vector, Cells.unitBlocks(best, blockSize)};
        if (!forward) {
            BlockDiagonal d = system.d(pivot);
            Arrays.setAll(vectors, k -> Cells.transposeTimes(d, vectors[k]));
        }
        double[][] integrals = integrate(Vectors.join(vectors), part -> progress.accept(0.2 + 0.8 * part));
        for (int kind = 0; kind < KINDS.size(); kind++) {
            double factor = MARGIN / divisors[kind];
            Vectors.scale(Double.isFinite(factor) ? factor : 0, integrals[kind]);
        }
        return integrals;
    }

    /**
     * Returns in each block a direction on which the integrand is large, with a length that says how large. It comes from
     * the opposite flow, which on its way to t takes up the top direction of D with the sign that adds to it.
     */
    private double[] search(DoubleConsumer progress) {
        Carrier carrier = new Carrier(
                system, reversed(cells), new double[size], new Accuracy(SEARCH_STEP_ERROR, size, Cells.SHORTEST));
        for (int k = 0; k < cells.size(); k++) {
            Cell cell = carrier.way.get(k);
            if (carrier.enter(cell) || (cells.size() - 1 - k) % CELLS_PER_SEARCH_STEP == 0) {
                carrier.stepper.advanceTo(cell.from());
                double[] sum = carrier.stepper.state();
                BlockDiagonal d = system.d(cell.piece().inside(cell.from()));
                double[] top = Cells.topDirections(d);
                double[] added = forward ? Cells.transposeTimes(d, Cells.unitBlocks(d.apply(top), blockSize)) : top;
                for (int at = 0; at < size; at += blockSize) {
                    double weight = Math.copySign(cell.length(), Vectors.dot(sum, at, added, at, blockSize));
                    Vectors.addScaled(weight, added, sum, at, at + blockSize);
                }
                Vectors.scale(Math.min(1, LARGEST / Vectors.largest(sum)), sum);
                carrier.stepper.restart();
            }
            progress.accept((k + 1.0) / cells.size());
        }
        carrier.stepper.advanceTo(cells.get(0).from());
        return forward ? carrier.stepper.state() : system.d(pivot).apply(carrier.stepper.state());
    }

    /** Returns the vector with more of its weight on its longest blocks. */
    private double[] sharpened(double[] vector) {
        double longest = Cells.longestBlock(vector, blockSize);
        double[] sharp = vector.clone();
        for (int at = 0; at < size && longest > Cells.SHORTEST; at += blockSize) {
            double share = Vectors.norm(vector, at, blockSize) / longest;
            Vectors.scale(share * share * share / longest, sharp, at, blockSize);
        }
        return sharp;
    }

    /**
     * Takes on each cell the lesser of the midpoint and trapezoid rules. The first errs downward where the integrand is
     * convex, and the second where it is concave.
     */
    private double[][] integrate(double[] vectors, DoubleConsumer progress) {
        Carrier carrier = new Carrier(system, cells, vectors, new Accuracy(STEP_ERROR, blockSize, Cells.SHORTEST));
        double[][] integrals = new double[KINDS.size()][cells.size()];
        double[] sums = new double[KINDS.size()];
        double[] near = {};
        boolean restarted = false;
        for (int k = 0; k < cells.size(); k++) {
            Cell cell = cells.get(k);
            if (Vectors.largest(carrier.stepper.state()) < LARGEST * Vectors.largest(vectors)) {
                if (carrier.enter(cell)) {
                    restarted |= k > 0 && hJumps(cells.get(k - 1).piece(), cell);
                    near = integrands(carrier, cell, cell.from());
                }
                double[] middle = integrands(carrier, cell, cell.middle());
                double[] far = integrands(carrier, cell, cell.to());
                for (int i = 0; i < sums.length; i++) {
                    double mean = Math.min(middle[i], (near[i] + far[i]) / 2);
                    sums[i] += restarted && KINDS.get(i).followsH() ? 0 : cell.length() * mean;
                }
                near = far;
            }
            for (int kind = 0; kind < KINDS.size(); kind++) {
                integrals[kind][k] = sums[kind];
            }
            progress.accept((k + 1.0) / cells.size());
        }
        return integrals;
    }

    private double[] integrands(Carrier carrier, Cell cell, double time) {
        double[][] vectors = Vectors.split(carrier.reach(time), 2);
        // A resumed run carries the vectors again, which costs little beside the products with H.
        return checkpoint
                .remember("node", unused ->
                        new double[][] {integrands(vectors, cell.piece().inside(time))})[0];
    }

    private double[] integrands(double[][] vectors, double time) {
        if (forward) {
            BlockDiagonal d = system.d(time);
            Arrays.setAll(vectors, k -> d.apply(vectors[k]));
        }
        Krylov q = new Krylov(system.h(time), vectors[0], steps, scale);
        return forEachKind(kind -> switch (kind) {
            case BURTON -> forward ? Vectors.norm(vectors[0]) : q.imageLength();
            case COR4_1 -> forward ? q.inverseRootLength() : q.rootLength();
            case COR4_2 -> Cells.longestBlock(vectors[1], blockSize);
            case COR5_1 -> forward ? q.inverseRootLengthInRange() : q.rootLength();
            case COR5_2 -> q.lengthInRange();
        });
    }

    private static double[] forEachKind(ToDoubleFunction<Factorisation> value) {
        return KINDS.stream().mapToDouble(value).toArray();
    }

    /** Where G follows H and H jumps, the equation starts again, and the integrals end. */
    private boolean hJumps(Piece before, Cell cell) {
        double[] generic = Cells.generic(size);
        double[] change = system.h(cell.piece().inside(cell.from())).apply(generic);
        double length = Vectors.norm(change);
        Vectors.addScaled(-1, system.h(before.inside(cell.from())).apply(generic), change);
        return Vectors.norm(change) > 1e-13 * length;
    }
}
