package meanfield.experiments.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Replaces several files of a folder as one. They are written into a hidden folder, which is renamed once all are on the
 * disk. Before that rename the earlier files are untouched, and after it {@link #settle} can always finish the work.
 */
public final class Staging {
    @FunctionalInterface
    interface Contents {
        void writeTo(Writer out) throws IOException;
    }

    private final Path folder;
    private final Path writing;
    private final Path ready;

    Staging(Path folder) {
        this.folder = folder;
        writing = folder.resolve(".meanfield.writing");
        ready = folder.resolve(".meanfield.ready");
    }

    /** Puts the files of a result that was computed elsewhere into a folder that nobody else writes to. */
    public static void install(Path folder, Map<String, String> texts) throws IOException {
        var staging = new Staging(Files.createDirectories(folder));
        Map<String, Contents> files = new HashMap<>();
        texts.forEach((name, text) -> files.put(name, out -> out.write(text)));
        staging.settle();
        staging.replace(files);
    }

    void replace(Map<String, Contents> files) throws IOException {
        try {
            Files.createDirectory(writing);
            for (var file : files.entrySet()) {
                write(writing.resolve(file.getKey()), file.getValue());
            }
            Files.move(writing, ready, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            settle();
        }
    }

    /** Drops a set of files that is incomplete, and moves a complete one into place, {@code result.json} last. */
    void settle() throws IOException {
        for (Path file : list(writing)) {
            Files.delete(file);
        }
        Files.deleteIfExists(writing);
        for (Path file : list(ready)) {
            Files.move(file, folder.resolve(file.getFileName()), StandardCopyOption.ATOMIC_MOVE);
        }
        Files.deleteIfExists(ready);
    }

    private static void write(Path file, Contents contents) throws IOException {
        try (var channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
                Writer out = new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8))) {
            contents.writeTo(out);
            out.flush();
            channel.force(false);
        }
    }

    private static List<Path> list(Path hidden) throws IOException {
        if (!Files.isDirectory(hidden)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(hidden)) {
            return files.sorted(Comparator.comparing(file -> file.endsWith(Result.RESULT_FILE)))
                    .toList();
        }
    }
}
