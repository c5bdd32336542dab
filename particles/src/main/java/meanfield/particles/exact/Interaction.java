package meanfield.particles.exact;

/** A way to compute −∫K(w, v) dρ(v) from the nodes of one rule. */
interface Interaction {
    /** Returns all that the field depends on, as numbers that can be interpolated in time. */
    double[] summarise(Columns nodes);

    /** Returns the field of a summary, as a function of w. Numbers after the summary's end are ignored. */
    ReducedPotential field(double[] summary);

    /** Returns ∬K dρ dρ, which is E f_ρ(x)². */
    double square(double[] summary);

    /** Returns the gradient of the nodes' field at the nodes themselves. */
    default Columns ownGradients(Columns nodes) {
        return field(summarise(nodes)).gradients(nodes);
    }
}
