package meanfield.experiments.report.page;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.TextFile;

/**
 * Puts files into the folder {@code figures} and loses nothing. A list of digests beside that folder tells the files that
 * this program wrote, and that are unchanged, from the user's.
 */
final class FigureFolder {
    private static final String EARLIER = "earlier";
    private static final String LIST = ".meanfield.figures";

    private final Path results;
    private final Path figures;
    private final Path list;

    FigureFolder(Path results) {
        this.results = results;
        figures = results.resolve(PageFiles.FIGURES);
        list = results.resolve(LIST);
    }

    /** Checks every file before it writes the first. */
    void write(Map<String, byte[]> files, boolean force) throws IOException {
        if (Files.exists(figures, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(figures)) {
            throw new InputException(figures, "is not a folder, and the figures belong there; move it");
        }
        boolean listed = Files.exists(list);
        Set<String> known = new TreeSet<>(listed ? Files.readAllLines(list, ISO_8859_1) : List.of());
        Map<Path, byte[]> changed = new LinkedHashMap<>();
        List<Path> unsure = new ArrayList<>();
        for (var entry : files.entrySet()) {
            Path file = figures.resolve(entry.getKey());
            byte[] present = contentsOf(file);
            known.add(line(file, entry.getValue()));
            if (Arrays.equals(present, entry.getValue())) {
                continue;
            }
            changed.put(file, entry.getValue());
            PageFiles.requireNoInput(results, file);
            if (Files.isDirectory(file)) {
                throw new InputException(file, "is a folder; move it");
            } else if (force || !Files.exists(file, LinkOption.NOFOLLOW_LINKS) || known.contains(line(file, present))) {
                continue;
            } else if (listed || !looksLikeOurs(file, entry.getValue()) || Files.exists(aside(file))) {
                throw new InputException(
                        file, "is not a figure as meanfield wrote it; move it, or replace it with --force");
            }
            unsure.add(file);
        }
        for (Path file : unsure) {
            Files.createDirectories(figures.resolve(EARLIER));
            Files.move(file, aside(file));
        }
        // The list keeps its old lines and comes first, so it is right whenever the writing is cut short.
        PageFiles.replace(list, (String.join("\n", known) + "\n").getBytes(ISO_8859_1));
        changed.forEach(PageFiles::replace);
    }

    private Path aside(Path file) {
        return figures.resolve(EARLIER).resolve(file.getFileName());
    }

    private static String line(Path file, byte[] contents) {
        return TextFile.sha256(contents) + "  " + file.getFileName();
    }

    private static byte[] contentsOf(Path file) throws IOException {
        return Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0];
    }

    /** Version 0.1.0 kept no list. Its files have these marks, but so do those that were edited since. */
    private static boolean looksLikeOurs(Path file, byte[] replacement) throws IOException {
        String text = new String(contentsOf(file), ISO_8859_1);
        String name = file.getFileName().toString();
        int dot = name.lastIndexOf('.');
        return switch (name.substring(dot)) {
            case ".svg" -> text.startsWith("<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" aria-label=");
            // The fixed identifier of every PDF, and 2,100 pixels across at 600 an inch.
            case ".pdf" -> text.contains("/ID [<5FECEB66FFC86F38D952786C6D696C79");
            case ".png" -> text.startsWith("IHDR\0\0\b4", 12) && text.startsWith("pHYs\0\0\\F", 37);
            default ->
                text.startsWith(new String(replacement, UTF_8).split(",", 2)[0] + ",")
                        && looksLikeOurs(file.resolveSibling(name.substring(0, dot) + ".svg"), replacement);
        };
    }
}
