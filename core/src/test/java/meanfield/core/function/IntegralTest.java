package meanfield.core.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IntegralTest {
    @Test
    void theRunningIntegralOfCosineIsSine() {
        Integral integral = Integral.of(Math::cos, 0, 20, 1e-10, 1);
        for (double x = 0; x <= 20; x += 0.25) {
            assertThat(integral.valueTo(x)).isCloseTo(Math.sin(x), within(1e-10));
        }
    }

    @Test
    void roundingInTheFunctionIsNotRefinedForever() {
        int[] calls = {0};
        Integral integral = Integral.of(
                x -> {
                    calls[0]++;
                    return (1e9 + Math.sin(x)) - 1e9;
                },
                0,
                0.7,
                1e-13,
                1);
        assertThat(calls[0]).isLessThan(20_000);
        assertThat(integral.valueTo(0.7)).isCloseTo(1 - Math.cos(0.7), within(integral.errorTo(0.7)));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-4, 0.1, 0.25, 1.0 / 3, 0.5, 0.618, 0.9999})
    void theErrorEstimateCoversAKinkWhereverItIs(double kink) {
        Integral integral = Integral.of(x -> Math.max(0, kink - x), 0, 1, 1e-6, 1);
        assertThat(integral.errorTo(1)).isLessThan(2e-6);
        assertThat(integral.valueTo(1)).isCloseTo(kink * kink / 2, within(integral.errorTo(1) + 1e-16));
    }
}
