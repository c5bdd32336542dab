package meanfield.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import meanfield.experiments.io.InputException;

/**
 * An experiment that comes with the program. The build packs {@code examples/experiments} into this module's jar.
 *
 * @param name its path in that folder, without the extension
 * @param summary the first sentence of its opening comment
 * @param files the text of each file by its name: first the experiment, then the tables that it reads
 */
record Example(String name, String summary, Map<String, String> files) {
    private static final String FOLDER = "meanfield/cli/examples";
    private static final String EXTENSION = ".toml";
    private static final Pattern TABLE_NAME = Pattern.compile("(?<=\")[\\w-]+\\.csv(?=\")");

    /** Returns them in the order of their names, with those in subfolders last. */
    static List<Example> all() {
        try {
            Path classes = Path.of(Example.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (Files.isDirectory(classes)) {
                return in(classes.resolve(FOLDER));
            }
            try (FileSystem jar = FileSystems.newFileSystem(classes)) {
                return in(jar.getPath(FOLDER));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (URISyntaxException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /**
     * Writes the files that are not there yet, and returns the paths of all.
     *
     * @throws InputException before anything is written, if a different file has one of the names
     */
    List<Path> copyInto(Path folder) {
        var missing = new LinkedHashMap<Path, byte[]>();
        try {
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path copy = folder.resolve(file.getKey());
                byte[] bytes = file.getValue().getBytes(StandardCharsets.UTF_8);
                if (!Files.exists(copy, NOFOLLOW_LINKS)) {
                    missing.put(copy, bytes);
                } else if (!Files.isRegularFile(copy) || !Arrays.equals(Files.readAllBytes(copy), bytes)) {
                    throw new InputException(
                            copy,
                            "this exists and differs from the example's, so nothing was copied; move it, or choose"
                                    + " another folder with --out");
                }
            }
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            for (Map.Entry<Path, byte[]> file : missing.entrySet()) {
                Files.write(file.getKey(), file.getValue(), CREATE_NEW);
            }
        } catch (IOException failure) {
            throw new InputException(
                    folder.toAbsolutePath(),
                    "cannot copy into this folder: " + InputException.reason(failure) + "; choose another with --out");
        }
        return files.keySet().stream().map(folder::resolve).toList();
    }

    private static List<Example> in(Path folder) throws IOException {
        var examples = new ArrayList<Example>();
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path file :
                    tree.filter(path -> path.toString().endsWith(EXTENSION)).toList()) {
                examples.add(read(folder.relativize(file).toString().replace('\\', '/'), file));
            }
        }
        examples.sort(Comparator.comparing((Example example) -> example.name.contains("/"))
                .thenComparing(Example::name));
        return examples;
    }

    private static Example read(String path, Path file) throws IOException {
        String text = Files.readString(file);
        var files = new LinkedHashMap<>(Map.of(file.getFileName().toString(), text));
        for (String table :
                TABLE_NAME.matcher(text).results().map(MatchResult::group).toList()) {
            files.put(table, Files.readString(file.resolveSibling(table)));
        }
        String comment = text.lines()
                .takeWhile(line -> line.startsWith("#"))
                .map(line -> line.substring(1).strip())
                .collect(joining(" "));
        return new Example(
                path.substring(0, path.length() - EXTENSION.length()), comment.replaceFirst("(?<=[.?]) .*", ""), files);
    }
}
