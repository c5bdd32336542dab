package meanfield.core.checkpoint;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import meanfield.core.checkpoint.Index.Place;

/**
 * The files of a checkpoint. A save writes what is new into numbered files, then replaces the {@link Index} by a rename,
 * and only then removes the files that it no longer names. So a whole checkpoint is there at every moment. Each file
 * ends with the CRC-32C of the rest.
 */
final class Store {
    private static final String SUFFIX = ".meanfield";

    private final Path folder;
    private final Path indexFile;
    private final Map<String, String> label;
    private final Supplier<String> program;
    private Index index = new Index();

    Store(Path folder, Map<String, String> label, Supplier<String> program) {
        this.folder = folder;
        this.label = label;
        this.program = program;
        indexFile = folder.resolve("index" + SUFFIX);
    }

    /** Returns the index on the disk, if there is one, or throws if it is damaged. */
    Optional<Index> readIndex() throws IOException {
        if (!Files.exists(indexFile)) {
            return Optional.empty();
        }
        verify(indexFile);
        Index found = new Index();
        read(indexFile, 0, found);
        return Optional.of(found);
    }

    /** Goes on from this index, or throws if a file that it names is damaged. */
    void adopt(Index found) throws IOException {
        var checksums = new LinkedHashMap<Integer, Long>();
        found.places.values().forEach(place -> checksums.put(place.file(), place.checksum()));
        for (Map.Entry<Integer, Long> each : checksums.entrySet()) {
            Path file = numbered(each.getKey());
            if (!Files.exists(file) || verify(file) != each.getValue()) {
                throw new IOException(file.getFileName() + " is missing");
            }
        }
        index = found;
    }

    boolean isEmpty() {
        return index.places.isEmpty();
    }

    void restore(String key, State state) {
        Place place = index.places.get(key);
        try {
            if (place != null) {
                read(numbered(place.file()), place.offset(), state);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("the checkpoint in " + folder + " could not be read", failure);
        }
    }

    /** Saves these loops, and drops those of their past rounds. A failure leaves the last checkpoint as it was. */
    void save(List<Loop> ended, List<Loop> running) throws IOException {
        Index next = new Index();
        next.program = index.program.isEmpty() ? program.get() : index.program;
        next.label.putAll(label);
        next.places.putAll(index.places);
        int last = index.places.values().stream().mapToInt(Place::file).max().orElse(0);
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            // A running loop is soon saved again, and its file can go then only if nothing else is in it.
            add(ended, last + 1, next);
            add(running, last + 2, next);
            Path staged = folder.resolve("next" + SUFFIX);
            write(staged, next::transfer);
            Files.move(staged, indexFile, StandardCopyOption.ATOMIC_MOVE);
            index = next;
            syncFolder();
        } finally {
            removeAllBut(isEmpty() ? Set.of() : filesInUse());
        }
    }

    /** Removes the checkpoint, and its folder if nothing else is there. */
    void clear() throws IOException {
        if (Files.isDirectory(folder)) {
            index = new Index();
            Files.deleteIfExists(indexFile);
            removeAllBut(Set.of());
        }
    }

    private void add(List<Loop> loops, int number, Index next) throws IOException {
        if (loops.isEmpty()) {
            return;
        }
        long[] offsets = new long[loops.size()];
        long checksum = write(numbered(number), archive -> {
            for (int k = 0; k < offsets.length; k++) {
                offsets[k] = archive.position();
                loops.get(k).transfer(archive);
            }
        });
        for (int k = 0; k < offsets.length; k++) {
            Loop loop = loops.get(k);
            next.places.put(loop.key(), new Place(number, checksum, offsets[k]));
            Ledger.under(next.places, loop.key() + "/").keySet().removeIf(loop::isPast);
        }
    }

    private Set<Path> filesInUse() {
        return Stream.concat(
                        Stream.of(indexFile), index.places.values().stream().map(place -> numbered(place.file())))
                .collect(Collectors.toSet());
    }

    private void removeAllBut(Set<Path> kept) throws IOException {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (var files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
            for (Path file : files) {
                if (!kept.contains(file)) {
                    Files.delete(file);
                }
            }
        }
        if (!Files.isSymbolicLink(folder)) {
            // This fails, as it should, unless the folder is empty.
            folder.toFile().delete();
        }
    }

    /** After a power cut, the rename must not be lost while the removals that follow it are kept. */
    private void syncFolder() {
        try (FileChannel channel = FileChannel.open(folder, READ)) {
            channel.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a folder.
        }
    }

    private Path numbered(int number) {
        return folder.resolve(number + SUFFIX);
    }

    private static void read(Path file, long offset, State state) throws IOException {
        try (FileChannel channel = FileChannel.open(file, READ)) {
            state.transfer(new Archive(channel.position(offset), true));
        }
    }

    /** Returns the checksum. */
    private static long write(Path file, Contents contents) throws IOException {
        try (FileChannel channel = FileChannel.open(file, CREATE, TRUNCATE_EXISTING, READ, WRITE)) {
            Archive archive = new Archive(channel, false);
            contents.writeTo(archive);
            archive.flush();
            long checksum = archive.whole(checksum(channel, channel.size()));
            archive.flush();
            channel.force(false);
            return checksum;
        }
    }

    /** Returns the checksum, or throws if it is not the one that the file ends with. */
    private static long verify(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, READ)) {
            long length = channel.size() - Long.BYTES;
            long checksum = checksum(channel, length);
            if (length <= 0 || new Archive(channel.position(length), true).whole(0) != checksum) {
                throw new IOException(file.getFileName() + " fails its checksum");
            }
            return checksum;
        }
    }

    private static long checksum(FileChannel channel, long length) throws IOException {
        CRC32C sum = new CRC32C();
        ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
        for (long done = 0; done < length; done += buffer.limit()) {
            buffer.clear().limit((int) Math.min(buffer.capacity(), length - done));
            if (channel.read(buffer, done) < 0) {
                throw new IOException("a file shrank while it was read");
            }
            sum.update(buffer.flip());
        }
        return sum.getValue();
    }

    private interface Contents {
        void writeTo(Archive archive) throws IOException;
    }
}
