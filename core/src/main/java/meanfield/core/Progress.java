package meanfield.core;

import meanfield.core.checkpoint.Checkpoint;

/**
 * Hears how far a long computation has come, on the thread that started it, and may bring a checkpoint from which it
 * goes on.
 */
@FunctionalInterface
public interface Progress {
    Progress NONE = (stage, fraction) -> {};

    /** Reports that the named stage is done to this fraction, between 0 and 1. */
    void report(String stage, double fraction);

    /** Hears what a user should be told while it runs, such as that a checkpoint could not be saved, from any thread. */
    default void note(String message) {}

    default Checkpoint checkpoint() {
        return Checkpoint.NONE;
    }

    /** Returns this listener with that checkpoint. */
    default Progress with(Checkpoint checkpoint) {
        Progress listener = this;
        return new Progress() {
            @Override
            public void report(String stage, double fraction) {
                listener.report(stage, fraction);
            }

            @Override
            public void note(String message) {
                listener.note(message);
            }

            @Override
            public Checkpoint checkpoint() {
                return checkpoint;
            }
        };
    }
}
