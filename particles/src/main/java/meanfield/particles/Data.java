package meanfield.particles;

/** The distribution of inputs x and labels y. */
public sealed interface Data permits Teacher, Samples {
    /** Returns the length of an input. */
    int dimension();
}
