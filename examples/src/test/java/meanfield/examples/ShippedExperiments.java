package meanfield.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The folder {@code experiments}, as the tests run it. */
final class ShippedExperiments {
    private static final Path FOLDER = Path.of("experiments");

    private ShippedExperiments() {}

    /** Returns the experiments and their tables, relative to the folder. */
    static List<Path> files() throws IOException {
        try (Stream<Path> tree = Files.walk(FOLDER)) {
            return tree.filter(file -> file.toString().matches(".*\\.(toml|csv)"))
                    .map(FOLDER::relativize)
                    .sorted()
                    .toList();
        }
    }

    static void copyInto(Path target) throws IOException {
        for (Path file : files()) {
            String text = Files.readString(FOLDER.resolve(file));
            Files.createDirectories(target.resolve(file).getParent());
            Files.writeString(target.resolve(file), isLong(file) ? shortened(text) : text);
        }
    }

    private static boolean isLong(Path file) {
        return file.startsWith("published") || file.toString().startsWith("sweep-bounds-");
    }

    /** These settings take minutes, so they run narrower, on fewer samples and to an early end. */
    private static String shortened(String experiment) {
        return experiment
                .replaceAll("(?m)^(width|batch) = \\d.*", "$1 = 16")
                .replaceAll("(?m)^(\"network.dimension, time.end\") = .*", "$1 = [[4, 0.2], [5, 0.25]]")
                .replaceAll("(?m)^count = .*", "count = 64")
                .replaceAll("(?m)^end = .*", "end = 0.2")
                .replaceAll("(?m)^steps = .*", "steps = 2");
    }
}
