package meanfield.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.hipparchus.special.Erf;
import org.junit.jupiter.api.Test;

class VariatesTest {
    private static final int COUNT = 2_000_000;

    private final SplittableRandom random = new SplittableRandom(1);

    /** Each count beyond a point is binomial, and is held to four of its deviations. */
    private static void assertTail(double[] draws, DoubleUnaryOperator tail, double... points) {
        for (double point : points) {
            double share = tail.applyAsDouble(point);
            assertThat((double) Arrays.stream(draws).filter(x -> x > point).count())
                    .isCloseTo(COUNT * share, within(4 * Math.sqrt(COUNT * share * (1 - share))));
        }
    }

    @Test
    void gaussiansHaveTheirLawOutToTheTails() {
        double[] draws = DoubleStream.generate(() -> Variates.gaussian(random))
                .limit(COUNT)
                .toArray();
        assertTail(draws, x -> Erf.erfc(x / Math.sqrt(2)) / 2, -4, -3.7, -3, -2, -1, -0.1, 0, 0.1, 1, 2, 3, 3.7, 4);
        assertThat(Arrays.stream(draws).map(x -> x * x).sum() / COUNT).isCloseTo(1, within(4 * Math.sqrt(2.0 / COUNT)));
    }

    @Test
    void exponentialsHaveTheirLaw() {
        double[] draws = DoubleStream.generate(() -> Variates.exponential(random))
                .limit(COUNT)
                .toArray();
        assertTail(draws, x -> Math.exp(-x), 0.01, 1, 5, 10);
    }

    /** The values come from SplitMix64 and the ziggurat written apart, in Python. */
    @Test
    void aSeedGivesTheSameDrawsOnEveryJava() {
        assertThat(DoubleStream.generate(() -> Variates.gaussian(random))
                        .limit(3)
                        .toArray())
                .containsExactly(new double[] {-0.943709350366, -0.869370287791, -0.103025157442}, within(1e-11));
    }
}
