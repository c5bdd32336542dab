package meanfield.particles.pair;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import meanfield.core.kernel.Points;
import meanfield.particles.activation.Activation;
import meanfield.particles.moment.MomentScheme;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MomentsTest {
    @ParameterizedTest
    @CsvSource({
        "1,3,false",
        "1,4,true",
        "2,9,false",
        "3,5,true",
        "4,2,false",
        "4,11,false",
        "4,7,true",
        "5,6,false",
        "8,3,true"
    })
    void momentsGiveWhatPairsDo(int degree, int dimension, boolean lowerDegrees) {
        double[] coefficients = IntStream.rangeClosed(0, degree)
                .mapToDouble(k -> k == degree || lowerDegrees ? 1 - 0.1 * k : 0)
                .toArray();
        PairKernel kernel =
                PairKernel.gaussian(Activation.hermite(coefficients), Activation.hermite(coefficients), true, 1e-12);
        PairKernel pairsOnly = (from, to) -> kernel.between(from, to);
        MomentScheme scheme = kernel.moments(dimension);
        Random random = new Random(degree + 10L * dimension);
        Points sources = unitVectors(random, 333, dimension);
        Points targets = unitVectors(random, 91, dimension);
        double[] weights = random.doubles(333, -1, 1).toArray();
        MomentScheme.Sum sum = scheme.sum(sources, weights);
        PairSum expected = new PairSum(pairsOnly, false, sources, weights);

        assertThat(sum.values(targets)).containsExactly(expected.values(targets), within(1e-11));
        assertSame(sum::addGradients, expected::addGradients, targets, dimension);
        if (degree > 1) {
            assertSame(sum::addHessians, expected::addHessians, targets, dimension * (dimension + 1) / 2);
        }
        Points field = unitVectors(random, 333, dimension);
        Points image = new Points(333, dimension);
        scheme.change(sources, field).addGradients(sources, image);
        assertThat(image.data())
                .containsExactly(
                        CrossHessian.apply(pairsOnly, false, sources, List.of(field))
                                .get(0)
                                .data(),
                        within(1e-10));
    }

    /** Over pairs, this would be 1e12 evaluations of the kernel. For a uniform measure E (w·v)⁴ = 3/(d(d + 2)). */
    @Test
    void aMillionPointsTakeTheLinearPath() {
        Activation quartic = Activation.hermite(0, 0, 0, 0, 1);
        Points points = unitVectors(new Random(1), 1_000_000, 4);
        double[] weights = DoubleStream.generate(() -> 1e-6).limit(1_000_000).toArray();
        double[] values =
                new PairSum(PairKernel.gaussian(quartic, quartic, true, 1e-12), false, points, weights).values(points);
        assertThat(Arrays.stream(values).average().orElseThrow()).isCloseTo(3.0 / 24, within(1e-5));
    }

    private static void assertSame(
            BiConsumer<Points, Points> actual, BiConsumer<Points, Points> expected, Points targets, int dimension) {
        Points first = new Points(targets.count(), dimension);
        Points second = new Points(targets.count(), dimension);
        actual.accept(targets, first);
        expected.accept(targets, second);
        assertThat(first.data()).containsExactly(second.data(), within(1e-10));
    }

    private static Points unitVectors(Random random, int count, int dimension) {
        Points points = Points.copyOf(
                DoubleStream.generate(random::nextGaussian)
                        .limit((long) count * dimension)
                        .toArray(),
                0,
                count,
                dimension);
        return points.scaledBy(
                Arrays.stream(points.lengths()).map(length -> 1 / length).toArray());
    }
}
