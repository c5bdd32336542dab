package meanfield.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the docs, taken apart for the tests. */
record Page(Path file, String text) {
    static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

    private static final Pattern FENCED =
            Pattern.compile("(?:\\sas\\s`([^`\n]+)`:\n\n)?^```(\\w*)\n(.*?)^```$", Pattern.DOTALL | Pattern.MULTILINE);

    /** A fenced block. It has a file name if the paragraph above it ends like "Save this as `NAME`:". */
    record Block(Optional<String> fileName, String language, String text) {
        boolean isCommands() {
            return language.equals("sh") && fileName.isEmpty();
        }
    }

    static List<Page> all() throws IOException {
        var pages = new ArrayList<Page>();
        for (Path folder : List.of(CHECKOUT, CHECKOUT.resolve("docs"))) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.filter(path -> path.toString().endsWith(".md"))
                        .sorted()
                        .toList()) {
                    pages.add(read(file));
                }
            }
        }
        return pages;
    }

    static Page read(Path file) throws IOException {
        return new Page(file, Files.readString(file));
    }

    List<Block> blocks() {
        return FENCED.matcher(text)
                .results()
                .map(match -> new Block(Optional.ofNullable(match.group(1)), match.group(2), match.group(3)))
                .toList();
    }

    Stream<String> commands() {
        return blocks().stream()
                .filter(Block::isCommands)
                .flatMap(block -> block.text().lines());
    }

    /** Returns the lines that the page says its commands print: a {@code console} block holds output. */
    List<String> output() {
        return blocks().stream()
                .filter(block -> block.language().equals("console"))
                .flatMap(block -> block.text().lines())
                .toList();
    }

    /** Tells whether its commands run Maven, and so need a checkout of their own. */
    boolean builds() {
        return commands().anyMatch(command -> command.contains("./mvnw") || command.contains("benchmarks/run"));
    }

    Stream<String> inlineCode() {
        return inProse("`([^`]+)`").map(code -> code.replaceAll("\\s+", " "));
    }

    Stream<String> localLinks() {
        return inProse("\\]\\(([^)\\s]+)\\)").filter(link -> !link.contains("://"));
    }

    /** Returns the names by which links reach its headings. */
    List<String> anchors() {
        return inProse("(?m)^#+ (.*)")
                .map(title -> title.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    @Override
    public String toString() {
        return file.getFileName().toString();
    }

    private Stream<String> inProse(String pattern) {
        return Pattern.compile(pattern)
                .matcher(FENCED.matcher(text).replaceAll(""))
                .results()
                .map(match -> match.group(1));
    }
}
