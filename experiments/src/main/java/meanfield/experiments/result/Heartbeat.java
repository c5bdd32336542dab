package meanfield.experiments.result;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.Timer;
import java.util.TimerTask;

/**
 * Shows that a run is alive by changing a file at a steady pace, which stands in for a lock where a file system has none.
 * It needs no process numbers and no common clock, so it works between the machines of a cluster.
 */
final class Heartbeat implements Closeable {
    static final Duration PERIOD = Duration.ofMillis(500);

    /** A file that stays the same for so many periods was left by a run that died. */
    private static final int MISSED_BEATS = 10;

    private final Timer timer = new Timer("meanfield-heartbeat", true);

    Heartbeat(Path file, Duration period) {
        var beat = new TimerTask() {
            @Override
            public void run() {
                try {
                    Files.writeString(file, Long.toString(System.nanoTime()), StandardOpenOption.WRITE);
                } catch (IOException missed) {
                    // The run can go on without this beat, and the next may succeed.
                }
            }
        };
        timer.schedule(beat, 0, period.toMillis());
    }

    /** Watches a file until it changes, or for long enough to tell that it will not. */
    static boolean isIn(Path file, Duration period) throws IOException {
        byte[] before = Files.readAllBytes(file);
        for (int beat = 0; beat < MISSED_BEATS; beat++) {
            try {
                Thread.sleep(period.toMillis());
            } catch (InterruptedException interruption) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for " + file);
            }
            if (!Arrays.equals(before, Files.readAllBytes(file))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void close() {
        timer.cancel();
    }
}
