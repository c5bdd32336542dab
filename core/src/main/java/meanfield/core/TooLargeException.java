package meanfield.core;

/** A job was refused before it began, because it needs more memory than there is. */
public final class TooLargeException extends IllegalArgumentException {
    public TooLargeException(String message) {
        super(message);
    }
}
