package meanfield.core.checkpoint;

/** Values that a computation carries along. One method both saves and restores them, so the two cannot disagree. */
@FunctionalInterface
public interface State {
    State NONE = archive -> {};

    /** Passes each value through the archive, as in {@code time = archive.number(time)}. */
    void transfer(Archive archive);

    /** Returns the state that is the contents of these arrays. */
    static State of(double[]... arrays) {
        return archive -> archive.fill(arrays);
    }

    default State and(State other) {
        return archive -> {
            transfer(archive);
            other.transfer(archive);
        };
    }
}
