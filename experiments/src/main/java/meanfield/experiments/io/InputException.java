package meanfield.experiments.io;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Wrong input. The message names the file, the line or key, the value and the remedy. */
public final class InputException extends RuntimeException {
    /** A fault in a file or folder as a whole, or at a key that the problem names. */
    public InputException(Path file, String problem) {
        super(file + ": " + problem);
    }

    /** A fault on one line, counted from 1. */
    public InputException(Path file, int line, String problem) {
        super(file + ", line " + line + ": " + problem);
    }

    /** Returns the operating system's reason in words; the messages of most file exceptions hold only the path. */
    public static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        } else if (failure instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (failure instanceof FileAlreadyExistsException) {
            return "a file of that name is in the way";
        }
        return String.valueOf(
                failure instanceof FileSystemException system ? system.getReason() : failure.getMessage());
    }
}
