package meanfield.core.checkpoint;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Tells programs apart by their compiled classes, since a version number does not change with every edit. Building the
 * same sources again keeps it.
 */
public final class Fingerprint {
    private Fingerprint() {}

    /**
     * Covers the jars or folders that these classes came from. Java's release and the kind of processor count too, as they
     * can change how a function rounds. Code that cannot be found matches nothing.
     */
    static String of(List<Class<?>> classes) {
        return Runtime.version().feature() + " " + System.getProperty("os.arch") + " "
                + ofCode(classes, name -> true)
                        .orElseGet(() -> UUID.randomUUID().toString());
    }

    /**
     * Covers the chosen class files of the jars or folders that these classes came from, if they can be found. It does not
     * depend on how the files are divided among jars.
     *
     * @param chosen is given names such as {@code meanfield/core/Memory.class}
     */
    public static Optional<String> ofCode(List<Class<?>> classes, Predicate<String> chosen) {
        Set<Path> places = new HashSet<>();
        long sum = 0;
        try {
            for (Class<?> each : classes) {
                CodeSource source = each.getProtectionDomain().getCodeSource();
                if (source == null) {
                    return Optional.empty();
                }
                Path place = Path.of(source.getLocation().toURI());
                sum += places.add(place) ? sum(place, chosen.and(name -> name.endsWith(".class"))) : 0;
            }
        } catch (IOException | UncheckedIOException | URISyntaxException | FileSystemNotFoundException unreadable) {
            return Optional.empty();
        }
        return Optional.of(Long.toHexString(sum));
    }

    /** Adds up the CRC-32 of each file, which a jar has ready. */
    private static long sum(Path code, Predicate<String> chosen) throws IOException {
        if (!Files.isDirectory(code)) {
            try (ZipFile jar = new ZipFile(code.toFile())) {
                return jar.stream()
                        .filter(entry -> chosen.test(entry.getName()))
                        .mapToLong(ZipEntry::getCrc)
                        .sum();
            }
        }
        long sum = 0;
        try (Stream<Path> files = Files.walk(code)) {
            for (Path file : files.toList()) {
                if (chosen.test(code.relativize(file).toString().replace('\\', '/'))) {
                    CRC32 crc = new CRC32();
                    crc.update(Files.readAllBytes(file));
                    sum += crc.getValue();
                }
            }
        }
        return sum;
    }
}
