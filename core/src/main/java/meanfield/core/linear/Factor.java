package meanfield.core.linear;

import meanfield.core.checkpoint.Archive;

/** A square matrix in a form fit for long products. */
public interface Factor<F extends Factor<F>> {
    F times(F other);

    WideMatrix toWide();

    /** Returns this matrix to a power, times the other, by repeated squaring. */
    default F powerTimes(long power, F other) {
        F product = power % 2 == 1 ? times(other) : other;
        return power < 2 ? product : squared().powerTimes(power / 2, product);
    }

    F squared();

    /** Saves this matrix and returns it, or returns the saved one, which has the same size and precision. */
    F transfer(Archive archive);
}
