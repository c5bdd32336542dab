package meanfield.particles.exact;

import java.util.List;
import java.util.Optional;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import meanfield.core.ode.Stepper;
import meanfield.particles.landscape.Comparison;
import meanfield.particles.pair.Potential;

/** The limit over an interval of time, on reduced neurons. Only what the field depends on is kept, not the nodes. */
public final class Solution {
    private final ReducedModel model;
    private final History history;

    /** The same on the rule before, if the two differ by more than the tolerance. */
    private final Optional<History> coarser;

    private final Mesh mesh;
    private final int order;
    private final double error;

    Solution(ReducedModel model, History history, Optional<History> coarser, Mesh mesh, int order, double error) {
        this.model = model;
        this.history = history;
        this.coarser = coarser;
        this.mesh = mesh;
        this.order = order;
        this.error = error;
    }

    /** Returns this solution with a better one in its place up to a time, and in part up to a later one. */
    Solution after(Solution early, double from, double to) {
        return new Solution(
                model,
                new History.Spliced(early.history, history, from, to),
                coarser.map(late -> new History.Spliced(early.coarser.orElse(early.history), late, from, to)),
                mesh,
                order,
                error);
    }

    /**
     * Returns the solution on the rule before the last, if this one missed the tolerance. What differs between the two
     * estimates the error of anything that is computed from them.
     */
    public Optional<Solution> coarser() {
        return coarser.map(other -> new Solution(model, other, Optional.empty(), mesh, order, error));
    }

    public ReducedModel model() {
        return model;
    }

    public Mesh mesh() {
        return mesh;
    }

    /** Returns the number of nodes that it was solved with. */
    public int nodes() {
        return (int) mesh.size(order);
    }

    /** Returns an estimate of the error in the loss and the velocity, relative to the size of the kernel. */
    public double error() {
        return error;
    }

    public double bytes() {
        return history.bytes() + coarser.map(History::bytes).orElse(0.0);
    }

    /** Returns U. */
    public Potential potential(double time) {
        return ReducedPotential.sum(List.of(model.correlation(), history.repulsion(time)))
                .onPoints();
    }

    public double loss(double time) {
        return loss(time, history.square(time));
    }

    /** Compares a network, given by its reduced neurons and its loss, with the limit. */
    public Comparison compare(Points network, double networkLoss, double time) {
        Columns neurons = Columns.of(network);
        double square = history.square(time);
        double networkSquare =
                networkLoss - model.labelSquare() + 2 * mean(model.correlation().values(neurons));
        double distance = networkSquare + 2 * mean(history.repulsion(time).values(neurons)) + square;
        return new Comparison(networkLoss, loss(time, square), Math.max(0, distance));
    }

    /** Starts reduced neurons, which stand one after another, that move in the field and do not act on it. */
    public Stepper follow(double[] start, double time, double tolerance) {
        int dimension = model.span().reducedDimension();
        return Refinement.stepper(
                start,
                dimension,
                time,
                tolerance,
                (at, state, slope) -> model.move(history.repulsion(at), state, slope));
    }

    private double loss(double time, double square) {
        return Math.max(0, model.labelSquare() - 2 * history.correlation(time) + square);
    }

    private static double mean(double[] values) {
        return Vectors.sum(values) / values.length;
    }
}
