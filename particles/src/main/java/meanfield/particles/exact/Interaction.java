package meanfield.particles.exact;

/** A way to compute −∫K(w, v) dρ(v) from the nodes of one rule, which stand one after another. */
interface Interaction {
    /** Returns all that the field depends on, as numbers that can be interpolated in time. */
    double[] summarise(double[] nodes);

    /** Returns the field of a summary, as a function of w. Numbers after the summary's end are ignored. */
    ReducedPotential field(double[] summary);

    /** Returns ∬K dρ dρ, which is E f_ρ(x)². */
    double square(double[] summary);

    /** Writes the velocities of the nodes in their own field. */
    default void move(ReducedModel model, double[] nodes, double[] velocities) {
        model.move(field(summarise(nodes)), nodes, velocities);
    }
}
