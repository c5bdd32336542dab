package meanfield.particles.exact;

import meanfield.core.kernel.Points;
import meanfield.particles.pair.Potential;

/** A way to compute −∫K(w, v) dρ(v) from the nodes of one rule. */
interface Interaction {
    /** Returns all that the field depends on, as numbers that can be interpolated in time. */
    double[] summarise(Points nodes);

    /** Returns the field of a summary. Numbers after the summary's end are ignored. */
    Repulsion field(double[] summary);

    /** −∫K(w, v) dρ(v) at one time, as a function of the reduced neuron w. */
    interface Repulsion extends Potential {
        double[] values(Points targets);

        /** Returns ∬K dρ dρ, which is E f_ρ(x)². */
        double square();
    }
}
