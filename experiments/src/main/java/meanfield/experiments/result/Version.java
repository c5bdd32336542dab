package meanfield.experiments.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The versions that a result records. */
public final class Version {
    /** The version of {@code result.json}. It rises when a key changes its meaning, and not when one is added. */
    public static final int FORMAT = 1;

    private Version() {}

    /** Returns the program's version, which the build writes into a resource. */
    public static String program() {
        try (InputStream version = Version.class.getResourceAsStream("version.txt")) {
            return new String(version.readAllBytes(), UTF_8).strip();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
