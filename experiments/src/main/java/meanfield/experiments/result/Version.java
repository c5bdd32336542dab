package meanfield.experiments.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import meanfield.core.checkpoint.Fingerprint;
import meanfield.flow.network.Trainer;
import meanfield.particles.Simulation;
import meanfield.propagator.Analysis;

/** The versions that a result records. */
public final class Version {
    /** The version of {@code result.json}. It rises when a key changes its meaning, and not when one is added. */
    public static final int FORMAT = 1;

    /** The classes that can change a run's numbers. */
    private static final Pattern COMPUTING =
            Pattern.compile("meanfield/(core|propagator|particles|flow|experiments(?!/report/|/sweep/))/.*");

    private static final String BUILD = Fingerprint.ofCode(
                    List.of(Fingerprint.class, Analysis.class, Simulation.class, Trainer.class, Version.class),
                    COMPUTING.asMatchPredicate())
            .orElse("unknown");

    private Version() {}

    /** Returns a checksum of the code that computes, which tells apart the checkouts of one version. */
    public static String build() {
        return BUILD;
    }

    /** Returns the program's version, which the build writes into a resource. */
    public static String program() {
        try (InputStream version = Version.class.getResourceAsStream("version.txt")) {
            return new String(version.readAllBytes(), UTF_8).strip();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
