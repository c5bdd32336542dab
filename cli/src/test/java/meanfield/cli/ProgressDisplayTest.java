package meanfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ProgressDisplayTest {
    @Test
    void aTerminalSeesEachStageOnOneLineThatEndsWiped() {
        assertThat(draw(true))
                .contains("Training", "50%", "Bounds")
                .doesNotContain("\n")
                .endsWith("   \r");
    }

    @Test
    void aLogSeesNothingOfAShortRun() {
        assertThat(draw(false)).isEmpty();
    }

    @Test
    void aLogOfALongRunGetsALineNowAndThen() {
        var err = new StringWriter();
        int day = 86_400;
        var clock = LongStream.range(0, day).iterator();
        try (var display = new ProgressDisplay(new PrintWriter(err), false, clock::nextLong)) {
            for (int second = 0; second < day; second++) {
                display.report("propagators", (double) second / day);
            }
        }
        assertThat(err.toString().lines())
                .startsWith("meanfield: 1 min: propagators, 0.1%")
                .hasSizeBetween(50, 70);
    }

    private static String draw(boolean terminal) {
        var err = new StringWriter();
        try (var display = new ProgressDisplay(new PrintWriter(err), terminal, () -> 59)) {
            display.report("Training", 0.5);
            display.report("Bounds", 1);
        }
        return err.toString();
    }
}
