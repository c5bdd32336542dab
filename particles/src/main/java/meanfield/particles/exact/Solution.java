package meanfield.particles.exact;

import java.util.List;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import meanfield.core.ode.Stepper;
import meanfield.core.ode.Trajectory;
import meanfield.particles.landscape.Comparison;
import meanfield.particles.pair.Potential;

/** The limit over an interval of time, on reduced neurons. Only what the field depends on is kept, not the nodes. */
public final class Solution {
    private final ReducedModel model;
    private final Interaction interaction;

    /** The interaction's summary, followed by ∫F dρ. */
    private final Trajectory summaries;

    private final Mesh mesh;
    private final int order;
    private final double error;

    Solution(ReducedModel model, Interaction interaction, Trajectory summaries, Mesh mesh, int order, double error) {
        this.model = model;
        this.interaction = interaction;
        this.summaries = summaries;
        this.mesh = mesh;
        this.order = order;
        this.error = error;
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
        return summaries.bytes();
    }

    /** Returns U. */
    public Potential potential(double time) {
        return ReducedPotential.sum(List.of(model.correlation(), repulsion(time)))
                .onPoints();
    }

    public double loss(double time) {
        return loss(time, square(time));
    }

    /** Compares a network, given by its reduced neurons and its loss, with the limit. */
    public Comparison compare(Points network, double networkLoss, double time) {
        Columns neurons = Columns.of(network);
        double square = square(time);
        double networkSquare =
                networkLoss - model.labelSquare() + 2 * mean(model.correlation().values(neurons));
        double distance = networkSquare + 2 * mean(repulsion(time).values(neurons)) + square;
        return new Comparison(networkLoss, loss(time, square), Math.max(0, distance));
    }

    /** Starts reduced neurons, which stand one after another, that move in the field and do not act on it. */
    public Stepper follow(double[] start, double time, double tolerance) {
        int dimension = model.span().reducedDimension();
        return Refinement.stepper(
                start, dimension, time, tolerance, (at, state, slope) -> model.move(repulsion(at), state, slope));
    }

    ReducedPotential repulsion(double time) {
        return interaction.field(summaries.stateAt(time));
    }

    double correlation(double time) {
        double[] summary = summaries.stateAt(time);
        return summary[summary.length - 1];
    }

    private double square(double time) {
        return interaction.square(summaries.stateAt(time));
    }

    private double loss(double time, double square) {
        return Math.max(0, model.labelSquare() - 2 * correlation(time) + square);
    }

    private static double mean(double[] values) {
        return Vectors.sum(values) / values.length;
    }
}
