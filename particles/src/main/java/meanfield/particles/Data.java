package meanfield.particles;

import java.util.Optional;
import meanfield.core.linear.Matrix;

/** The distribution of inputs x and labels y. */
public sealed interface Data permits Teacher, Samples {
    /** Returns the length of an input. */
    int dimension();

    /** Returns the vectors, one a row, through whose products with x the label depends on x, if they are known. */
    Optional<Matrix> directions();
}
