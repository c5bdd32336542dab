package meanfield.particles.infinite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.Stream;
import meanfield.core.linear.Matrix;
import org.junit.jupiter.api.Test;

class SecularEquationTest {
    /** A third of the gaps are 0, and the rest and the columns range over orders of magnitude. */
    @Test
    void theRootIsJustAboveTheTopEigenvalueOfTheDenseMatrix() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 300; trial++) {
            int size = random.nextInt(1, 20);
            int rank = random.nextInt(1, 4);
            double[] gaps = random.doubles(size, -9, 3)
                    .map(log -> log < -5 ? 0 : Math.exp(log))
                    .toArray();
            double[][] c = columns(random, rank, size);
            double[][] s = columns(random, rank, size);
            double top = square(s).minus(square(c)).minus(Matrix.diagonal(gaps)).topEigenvalue();
            double expected = Math.max(top, 1e-4);
            assertThat(new SecularEquation(gaps, c, s).solve(Math.exp(random.nextDouble(-12, 6)), 1e-4, 1e-5))
                    .isBetween(expected * (1 - 1e-7), expected * (1 + 1e-4));
        }
    }

    private static double[][] columns(SplittableRandom random, int rank, int size) {
        double scale = Math.exp(random.nextDouble(-4, 2));
        return Stream.generate(() -> random.doubles(size, -scale, scale).toArray())
                .limit(rank)
                .toArray(double[][]::new);
    }

    private static Matrix square(double[][] columns) {
        return Matrix.of(columns).transpose().times(Matrix.of(columns));
    }
}
