package meanfield.experiments.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file system without locks. */
class FolderLockTest {
    private static final Duration BRIEF = Duration.ofMillis(1);
    private static final FolderLock.Locks NONE = channel -> {
        throw new IOException("Function not implemented");
    };

    @TempDir
    Path folder;

    @Test
    void aFolderIsHeldAndLeftClean() throws IOException {
        FolderLock lock = FolderLock.tryAcquire(folder, NONE, BRIEF).orElseThrow();
        assertThat(Heartbeat.isIn(folder.resolve(".meanfield.lock"), Heartbeat.PERIOD))
                .isTrue();
        lock.close();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aLivingRunKeepsOthersOutAndADeadOneDoesNot() throws IOException {
        var other = new Heartbeat(Files.createFile(folder.resolve(".meanfield.lock")), BRIEF);
        assertThat(FolderLock.tryAcquire(folder, NONE, Heartbeat.PERIOD)).isEmpty();
        other.close();
        Path abandoned = Files.createDirectory(folder.resolve("abandoned"));
        Files.writeString(abandoned.resolve(".meanfield.lock"), "123");
        FolderLock.tryAcquire(abandoned, NONE, BRIEF).orElseThrow().close();
        assertThat(abandoned).isEmptyDirectory();
    }
}
