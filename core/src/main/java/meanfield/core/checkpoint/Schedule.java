package meanfield.core.checkpoint;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** When to save a checkpoint. It is asked at each point where one could be saved, from any thread. */
@FunctionalInterface
public interface Schedule {
    int DEFAULT_SECONDS = 30;
    Schedule DEFAULT = every(Duration.ofSeconds(DEFAULT_SECONDS));
    Schedule NEVER = (sinceSave, costOfSave) -> false;

    /** Decides from the nanoseconds since the latest save ended, and those that it took. */
    boolean isDue(long sinceSave, long costOfSave);

    /** Saves at this interval, or more rarely where saving would take over a twentieth of the time. */
    static Schedule every(Duration interval) {
        long nanoseconds = TimeUnit.NANOSECONDS.convert(interval);
        return (sinceSave, costOfSave) -> sinceSave >= Math.max(nanoseconds, 20 * costOfSave);
    }
}
