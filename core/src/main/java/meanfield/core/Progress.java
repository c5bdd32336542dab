package meanfield.core;

/** Hears how far a long computation has come. It is called on the thread that started the computation. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (stage, fraction) -> {};

    /** Reports that the named stage is done to this fraction, between 0 and 1. */
    void report(String stage, double fraction);
}
