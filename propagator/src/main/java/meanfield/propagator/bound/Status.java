package meanfield.propagator.bound;

/** Whether a bound's hypotheses hold. */
public enum Status {
    /** They hold on the whole interval. */
    HOLDS,
    /** Its condition could only be bounded from below, by a number that is within the limit. There is no bound. */
    UNDECIDED,
    /** Its condition is too large, and not known to be infinite. A bound that is still given is still valid. */
    FAILS,
    /** A hypothesis is missing, and there is no bound. */
    NOT_APPLICABLE
}
