package meanfield.propagator.bound;

/** Whether a bound's hypotheses hold. */
public enum Status {
    /** They hold on the whole interval. */
    HOLDS,
    /** Its condition is finite but too large. A bound that is still given is still valid. */
    FAILS,
    /** A hypothesis is missing, and there is no bound. */
    NOT_APPLICABLE
}
