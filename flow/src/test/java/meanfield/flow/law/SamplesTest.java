package meanfield.flow.law;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplesTest {
    private static final double[][] ROWS =
            Mixture.of(Gaussian.round(1, 0, 0, 0)).draw(1500, new SplittableRandom(1));

    /** A mixture of point masses is the same law, and sums every row. */
    @ParameterizedTest
    @CsvSource({"0, 1, 2", "0.3, 0.5, 2", "0.8, 0.05, 2", "1, 0.01, 2", "1, 0.1, 50"})
    void skippingRowsWithoutWeightChangesNoMoment(double signal, double noise, double reach) {
        Target table = new Samples(ROWS);
        Target masses = Mixture.of(
                Arrays.stream(ROWS).map(row -> Gaussian.round(0, row)).toArray(Gaussian[]::new));
        SplittableRandom random = new SplittableRandom(2);
        for (int trial = 0; trial < 20; trial++) {
            double[] x = random.doubles(3, -reach, reach).toArray();
            Posterior expected = masses.posterior(signal, noise, x);
            for (Target target : List.of(table, table.loosened())) {
                Posterior found = target.posterior(signal, noise, x);
                assertThat(found.mean()).containsExactly(expected.mean(), within(1e-10));
                assertThat(found.covariance()[1]).containsExactly(expected.covariance()[1], within(1e-10));
            }
        }
    }

    @Test
    void aNarrowPosteriorSumsFewRows() {
        assertThat(new RowBlocks(ROWS).near(1, new double[] {1, 1, 1}, 0.01)[0]).hasSizeBetween(1, 400);
    }
}
