package meanfield.core.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class QuasiNewtonTest {
    @Test
    void findsTheBottomOfRosenbrocksValley() {
        QuasiNewton search = new QuasiNewton(point -> new Valley(point[0], point[1]), new double[] {-1.2, 1});
        search.descend(1e-20, 1000);
        assertThat(search.point()).containsExactly(new double[] {1, 1}, within(1e-6));
    }

    private record Valley(double x, double y) implements QuasiNewton.Evaluation {
        @Override
        public double value() {
            return (1 - x) * (1 - x) + 100 * (y - x * x) * (y - x * x);
        }

        @Override
        public double[] gradient() {
            return new double[] {2 * (x - 1) - 400 * x * (y - x * x), 200 * (y - x * x)};
        }

        @Override
        public void precondition(double[] vector) {}
    }
}
