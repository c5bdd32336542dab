package meanfield.particles.pair;

import meanfield.core.kernel.Points;

/** A function U of one neuron. On the sphere, only derivatives along it need be right. */
public interface Potential {
    /** Adds ∇U at each target to its point of the result. */
    void addGradients(Points targets, Points gradients);

    /** Adds ∇²U at each target to its point of the result, which holds a lower triangle row by row. */
    void addHessians(Points targets, Points hessians);

    /** Returns means over the neurons behind it, such as predictions or moments, that give both it and their loss, or none. */
    default double[] summary() {
        return new double[0];
    }
}
