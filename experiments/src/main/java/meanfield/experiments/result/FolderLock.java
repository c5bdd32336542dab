package meanfield.experiments.result;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps other runs out of a folder. The operating system lifts the lock when its process dies, so none goes stale. */
final class FolderLock implements AutoCloseable {
    private static final String NAME = ".meanfield.lock";

    /** Closing any channel to a file lifts this process's lock on it, so its own threads must not even try. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private FolderLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Returns the lock, or nothing if another run has it. */
    static Optional<FolderLock> tryAcquire(Path folder) throws IOException {
        Path file = folder.toRealPath().resolve(NAME);
        if (!HELD.add(file)) {
            return Optional.empty();
        }
        Optional<FolderLock> lock = Optional.empty();
        try {
            lock = lock(file);
        } catch (NoSuchFileException removedByItsHolder) {
            return Optional.empty();
        } finally {
            if (lock.isEmpty()) {
                HELD.remove(file);
            }
        }
        return lock;
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            Files.deleteIfExists(file);
        } finally {
            HELD.remove(file);
        }
    }

    private static Optional<FolderLock> lock(Path file) throws IOException {
        try {
            Files.createFile(file);
        } catch (FileAlreadyExistsException heldOrLeftBehind) {
            // Only the attempt to lock it can tell which.
        }
        Optional<Object> opened = identity(file);
        FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
        boolean held = false;
        try {
            // The last holder may have removed the file since it was opened, and a lock on that file guards nothing.
            held = channel.tryLock() != null && identity(file).equals(opened);
        } finally {
            if (!held) {
                channel.close();
            }
        }
        return held ? Optional.of(new FolderLock(file, channel)) : Optional.empty();
    }

    private static Optional<Object> identity(Path file) throws IOException {
        return Optional.ofNullable(
                Files.readAttributes(file, BasicFileAttributes.class).fileKey());
    }
}
