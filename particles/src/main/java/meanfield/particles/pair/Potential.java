package meanfield.particles.pair;

import meanfield.core.kernel.Points;

/** A function U of one neuron. On the sphere, only derivatives along it need be right. */
public interface Potential {
    /** Adds ∇U at each target to its point of the result. */
    void addGradients(Points targets, Points gradients);

    /** Adds ∇²U at each target to its point of the result, which holds a lower triangle row by row. */
    void addHessians(Points targets, Points hessians);

    /** Returns the numbers, such as predictions or moments, of which it is an affine function, or none. */
    default double[] summary() {
        return new double[0];
    }
}
