package meanfield.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import meanfield.experiments.result.Result;
import org.junit.jupiter.api.Test;

class SummaryTest {
    @Test
    void anErrorStandsBesideItsValueAndHasNoRowOfItsOwn() {
        Result result = Result.builder()
                .series("t", new double[] {1})
                .series("function_error", new double[] {0.0123456})
                .series("function_error_standard_error", new double[] {0.00062})
                .series("mean_field_loss", new double[] {0.123456})
                .series("mean_field_loss_uncertainty", new double[] {1e-9})
                .series("log_psi", new double[] {1})
                .series("log_psi_uncertainty", new double[] {0.01})
                .entry(
                        "width_needed",
                        Map.of("accuracy", 0.01, "function_error", 1234.0, "function_error_uncertainty", 150.0))
                .build();

        assertThat(Summary.of("", result, Path.of("out"), Duration.ZERO))
                .containsPattern("function_error +0.01235 ± 0.00062 +\\(one standard error\\)\n")
                .containsPattern("mean_field_loss +0.1235\n")
                .containsPattern("true ‖Ψ‖ +2.718 ± 0.027 +1.000 ± 0.010\n")
                .containsPattern("function_error +1230 ± 150\n")
                .doesNotContain("_standard_error", "_uncertainty");
    }
}
