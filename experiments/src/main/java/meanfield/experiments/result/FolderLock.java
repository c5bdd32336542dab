package meanfield.experiments.result;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps other runs out of a folder. The operating system lifts the lock when its process dies, so none goes stale. On a
 * file system without locks, a {@link Heartbeat} serves.
 */
final class FolderLock implements AutoCloseable {
    private static final String NAME = ".meanfield.lock";

    /** Closing any channel to a file lifts this process's lock on it, so its own threads must not even try. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    /** Returns whether it got the lock, and throws if the file system has none. */
    @FunctionalInterface
    interface Locks {
        boolean tryLock(FileChannel channel) throws IOException;
    }

    private final Path file;
    private final Closeable hold;

    private FolderLock(Path file, Closeable hold) {
        this.file = file;
        this.hold = hold;
    }

    /** Returns the lock, or nothing if another run has it. */
    static Optional<FolderLock> tryAcquire(Path folder) throws IOException {
        return tryAcquire(folder, channel -> channel.tryLock() != null, Heartbeat.PERIOD);
    }

    static Optional<FolderLock> tryAcquire(Path folder, Locks locks, Duration beat) throws IOException {
        Path file = folder.toRealPath().resolve(NAME);
        if (!HELD.add(file)) {
            return Optional.empty();
        }
        Optional<FolderLock> lock = Optional.empty();
        try {
            lock = lock(file, locks, beat);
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
        try (hold) {
            Files.deleteIfExists(file);
        } finally {
            HELD.remove(file);
        }
    }

    private static Optional<FolderLock> lock(Path file, Locks locks, Duration beat) throws IOException {
        boolean heldOrLeftBehind = false;
        try {
            Files.createFile(file);
        } catch (FileAlreadyExistsException present) {
            heldOrLeftBehind = true;
        }
        Optional<Object> opened = identity(file);
        FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
        boolean held = false;
        try {
            try {
                if (!locks.tryLock(channel)) {
                    return Optional.empty();
                }
            } catch (IOException noLocks) {
                return heldOrLeftBehind && Heartbeat.isIn(file, beat)
                        ? Optional.empty()
                        : Optional.of(new FolderLock(file, new Heartbeat(file, beat)));
            }
            // The last holder may have removed the file since it was opened, and a lock on that file guards nothing.
            held = identity(file).equals(opened);
            return held ? Optional.of(new FolderLock(file, channel)) : Optional.empty();
        } finally {
            if (!held) {
                channel.close();
            }
        }
    }

    private static Optional<Object> identity(Path file) throws IOException {
        return Optional.ofNullable(
                Files.readAttributes(file, BasicFileAttributes.class).fileKey());
    }
}
