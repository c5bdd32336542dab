package meanfield.core.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MultiplyAddTest {
    @Test
    void theCompensatedSumKeepsTheDigitsThatCancellationExposes() {
        Random random = new Random(1);
        for (int trial = 0; trial < 10_000; trial++) {
            double a = Math.scalb(random.nextGaussian(), random.nextInt(200) - 100);
            double b = random.nextGaussian();
            double c = -a * b * (1 + Math.scalb(random.nextGaussian(), -random.nextInt(60)));
            double exact = Math.fma(a, b, c);
            assertThat(Math.abs(MultiplyAdd.compensated(a, b, c) - exact)).isLessThanOrEqualTo(Math.ulp(exact));
        }
        assertThat(MultiplyAdd.compensated(1e305, 0.5, 1)).isEqualTo(0.5e305);
    }

    @Test
    void aJvmWithoutTheInstructionRoundsTwiceOnThePlainLoops() throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:-UseFMA",
                        "--add-modules=jdk.incubator.vector",
                        "-cp",
                        System.getProperty("java.class.path"),
                        WithoutFma.class.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        List<String> lines = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
        assertThat(child.waitFor()).isZero();
        assertThat(lines.get(0)).contains("no fused multiply-add");
        // One rounding would leave 5.6e-17 of 0.1 × 10 − 1.
        assertThat(lines.get(1)).isEqualTo("0.0");
        assertThat(Double.parseDouble(lines.get(2)) / Math.exp(700)).isCloseTo(1, within(1e-15));
    }

    static final class WithoutFma {
        private WithoutFma() {}

        public static void main(String[] arguments) {
            double[] power = {700};
            Kernels.get().exp(power, 1);
            System.out.println(Kernels.get().description());
            System.out.println(Vectors.dot(new double[] {-1, 0.1}, new double[] {1, 10}));
            System.out.println(power[0]);
        }
    }
}
