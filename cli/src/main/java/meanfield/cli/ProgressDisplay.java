package meanfield.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import meanfield.core.Progress;
import org.jspecify.annotations.Nullable;

/** One line with a bar for the current stage, wiped when the stage ends. A log gets a line now and then instead. */
final class ProgressDisplay implements Progress, AutoCloseable {
    /** Java cannot tell whether standard error alone is a terminal, so the launcher says so in this property. */
    private static final String TERMINAL = "meanfield.terminal";

    private static final int WIDTH = 79;
    private static final int STEPS = 100;
    private static final int REDRAW_MILLISECONDS = 200;

    private static final int SECONDS_BETWEEN_LINES = 60;

    private final PrintWriter err;
    private final boolean visible;
    private final LongSupplier seconds;
    private long nextLine = SECONDS_BETWEEN_LINES;
    private String stage = "";
    private @Nullable ProgressBar bar;

    ProgressDisplay(PrintWriter err, boolean visible, LongSupplier seconds) {
        this.seconds = seconds;
        this.err = err;
        this.visible = visible;
    }

    static ProgressDisplay onStandardError(PrintWriter err) {
        long began = System.nanoTime();
        return new ProgressDisplay(
                err,
                Boolean.getBoolean(TERMINAL),
                () -> Duration.ofNanos(System.nanoTime() - began).toSeconds());
    }

    @Override
    public synchronized void report(String stage, double fraction) {
        if (!visible) {
            log(stage, fraction);
            return;
        }
        if (bar == null || !stage.equals(this.stage)) {
            close();
            this.stage = stage;
            bar = new ProgressBarBuilder()
                    .setTaskName(stage)
                    .setInitialMax(STEPS)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REDRAW_MILLISECONDS)
                    .continuousUpdate()
                    .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
                    .build();
        }
        bar.stepTo((long) (Math.min(1, fraction) * STEPS));
    }

    @Override
    public synchronized void note(String message) {
        close();
        err.println("meanfield: " + message);
        err.flush();
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
            draw(" ".repeat(WIDTH) + "\r");
        }
    }

    /** The lines come less often as the run goes on, so that days of it stay readable. */
    private void log(String stage, double fraction) {
        long now = seconds.getAsLong();
        if (now >= nextLine) {
            nextLine = now + Math.max(SECONDS_BETWEEN_LINES, now / 10);
            note(String.format(Locale.ROOT, "%,d min: %s, %.1f%%", now / 60, stage, 100 * Math.min(1, fraction)));
        }
    }

    private void draw(String line) {
        err.append('\r').append(line).flush();
    }
}
