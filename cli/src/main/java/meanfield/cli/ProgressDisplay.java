package meanfield.cli;

import java.io.PrintWriter;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import meanfield.core.Progress;
import org.jspecify.annotations.Nullable;

/** One line with a bar for the current stage, wiped when the stage ends. Anything but a terminal gets nothing. */
final class ProgressDisplay implements Progress, AutoCloseable {
    /** Java cannot tell whether standard error alone is a terminal, so the launcher says so in this property. */
    private static final String TERMINAL = "meanfield.terminal";

    private static final int WIDTH = 79;
    private static final int STEPS = 100;
    private static final int REDRAW_MILLISECONDS = 200;

    private final PrintWriter err;
    private final boolean visible;
    private String stage = "";
    private @Nullable ProgressBar bar;

    ProgressDisplay(PrintWriter err, boolean visible) {
        this.err = err;
        this.visible = visible;
    }

    static ProgressDisplay onStandardError(PrintWriter err) {
        return new ProgressDisplay(err, Boolean.getBoolean(TERMINAL));
    }

    @Override
    public synchronized void report(String stage, double fraction) {
        if (!visible) {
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

    private void draw(String line) {
        err.append('\r').append(line).flush();
    }
}
