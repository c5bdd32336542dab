package meanfield.experiments.io;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource({"0, 0", "-0.0, 0", "1234.56, 1235", "9999.9, 1e4", "0.00123456, 0.001235", "-0.000025, -2.5e-5"})
    void aNumberHasFourDigits(double value, String shown) {
        assertThat(Numbers.show(value)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 2.718", "1000, 1.97e434", "-1000, 5.076e-435", "2302.58509, 1e1000", "-1e12, exp(-1e12)"})
    void aNormIsShownFromItsLogarithm(double log, String shown) {
        assertThat(Numbers.showExp(log)).isEqualTo(shown);
    }
}
