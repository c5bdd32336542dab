package meanfield.propagator.system;

/** What a {@link TabulatedSystem} does between two of its entries. */
public enum Interpolation {
    /** Each entry holds until the next. */
    CONSTANT,
    /** The matrices move on a straight line to the next entry. */
    LINEAR
}
