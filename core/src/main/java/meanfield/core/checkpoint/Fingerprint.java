package meanfield.core.checkpoint;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Tells programs apart by their compiled classes, since a version number does not change with every edit. Building the
 * same sources again keeps it. Java's release and the kind of processor count too, as they can change how a function
 * rounds.
 */
final class Fingerprint {
    private Fingerprint() {}

    /** Covers the jars or folders that these classes came from. Code that cannot be found matches nothing. */
    static String of(List<Class<?>> classes) {
        StringBuilder print = new StringBuilder(Runtime.version().feature() + " " + System.getProperty("os.arch"));
        for (Class<?> each : classes) {
            CodeSource source = each.getProtectionDomain().getCodeSource();
            try {
                print.append(' ')
                        .append(
                                source == null
                                        ? UUID.randomUUID()
                                        : sum(Path.of(source.getLocation().toURI())));
            } catch (IOException
                    | UncheckedIOException
                    | URISyntaxException
                    | java.nio.file.FileSystemNotFoundException unreadable) {
                print.append(' ').append(UUID.randomUUID());
            }
        }
        return print.toString();
    }

    /** Adds up the CRC-32 of each class file, which a jar has ready. */
    private static long sum(Path code) throws IOException {
        if (!Files.isDirectory(code)) {
            try (ZipFile jar = new ZipFile(code.toFile())) {
                return jar.stream()
                        .filter(entry -> entry.getName().endsWith(".class"))
                        .mapToLong(ZipEntry::getCrc)
                        .sum();
            }
        }
        long sum = 0;
        try (Stream<Path> files = Files.walk(code)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                CRC32 crc = new CRC32();
                crc.update(Files.readAllBytes(file));
                sum += crc.getValue();
            }
        }
        return sum;
    }
}
