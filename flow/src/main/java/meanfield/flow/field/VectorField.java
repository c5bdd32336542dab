package meanfield.flow.field;

import meanfield.core.linear.Matrix;

/** A velocity field v_t(x) for t from 0 to 1. Threads may share it. */
public interface VectorField {
    /** Returns the number of coordinates of x. */
    int dimension();

    /** Returns v_t at one point, or at several that are laid end to end. */
    double[] velocity(double time, double... points);

    /** Returns ∇v_t(x), whose entry (i, j) is ∂v_i/∂x_j. */
    Matrix jacobian(double time, double... x);

    /** Returns how many points {@link Sampler} moves in step: more if a batch is cheaper than its points. */
    default int batchSize() {
        return 1;
    }

    /** Returns the local error to which {@link Sampler} follows this field. */
    default double tolerance() {
        return 1e-8;
    }
}
