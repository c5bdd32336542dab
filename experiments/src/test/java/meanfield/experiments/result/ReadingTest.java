package meanfield.experiments.result;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingTest {
    @ParameterizedTest
    @CsvSource({
        "0.51213, 0.0362, 0, 0.512 ± 0.036",
        "0.5, 0.1, 0, 0.50 ± 0.10",
        "0.51213, 0.0996, 0, 0.51 ± 0.10",
        "1234.5, 560, 0, 1230 ± 560",
        "123456, 0, 6700, 1.235e5 ± 6.7e3",
        "1.23456e-5, 2.1e-7, 0, 1.235e-5 ± 2.1e-7",
        "-1.2e-6, 3e-6, 0, -1.2e-6 ± 3.0e-6",
        "1e-30, 0, 1e-9, 0 ± 1.0e-9",
        "0.51213, 0.02, 0.01, 0.512 ± 0.030",
        "0.51213, 0, 4e-5, 0.5121",
        "0.51213, 0, 6e-4, 0.51213 ± 0.00060",
        "0, 0, 0, 0"
    })
    void aValueEndsAtTheSecondDigitOfItsError(double value, double sampling, double numerical, String shown) {
        assertThat(new Reading(value, sampling, numerical, false).show()).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource({"1, 1e-6, 2.718", "1, 0.01, 2.718 ± 0.027", "5, 1, exp(5.0 ± 1.0)", "1000, 0.01, exp(1000.000 ± 0.010)"
    })
    void theErrorOfALogarithmIsARelativeErrorOfTheNorm(double log, double error, String shown) {
        assertThat(new Reading(log, 0, error, false).showExp()).isEqualTo(shown);
    }

    @Test
    void aLowerBoundIsRoundedDown() {
        assertThat(new Reading(2.99999, 0, 0, true).show()).isEqualTo("at least 2.999");
        assertThat(new Reading(2, 0, 0, true).showExp()).isEqualTo("at least 7.389");
        assertThat(new Reading(1000.9, 0, 0, true).showExp()).isEqualTo("at least exp(1000)");
    }
}
