package meanfield.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandardizationTest {
    @ParameterizedTest
    @CsvSource({
        "1, 3",
        "1e-300, 5e-300",
        "-1e308, 1.7e308",
        "1700000000.001, 1700000000.002",
        "1e15, 1000000000000001",
        "1000000.1, 1000000.2",
        "1.00000001, 1.00000002",
        "-1.6e-19, 3.2e-19",
        "0, 1e-6",
        "0, 0.5"
    })
    void twoValuesBecomeMinusOneAndOne(double low, double high) {
        Standardization standard = Standardization.of(new double[] {low, high});
        assertThat(standard.values()).containsExactly(new double[] {-1, 1}, within(1e-15));
        assertThat(standard.deviation() / (high / 2 - low / 2)).isCloseTo(1, within(1e-15));
        assertThat(standard.mean() / (high / 2 + low / 2)).isCloseTo(1, within(1e-15));
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0",
        "17.5, 17.5",
        "0.3, 0.30000000000000004",
        "0.999999999999999, 1.00000000000001",
        "1, 0.99999994",
        "0.30000001192092896, 0.29999998211860657",
        "99.999992, 100.00001",
        "0, -5.551115123125783e-17",
        "2.22044604925031e-16, -3.33066907387547e-16",
        "-5.9604645e-08, 1.1920929e-07",
        "-1e20, -1.0000000000000002e20"
    })
    void valuesThatDifferByRoundingBecomeZero(double one, double other) {
        assertThat(Standardization.of(new double[] {one, other}).values()).containsExactly(0, 0);
    }
}
