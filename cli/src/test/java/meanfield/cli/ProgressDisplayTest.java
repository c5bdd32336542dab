package meanfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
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
    void aFileSeesNothing() {
        assertThat(draw(false)).isEmpty();
    }

    private static String draw(boolean terminal) {
        var err = new StringWriter();
        try (var display = new ProgressDisplay(new PrintWriter(err), terminal)) {
            display.report("Training", 0.5);
            display.report("Bounds", 1);
        }
        return err.toString();
    }
}
