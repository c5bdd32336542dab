package meanfield.particles.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartsTest {
    /** Equally spaced angles with the density 1 + cos θ + sin θ / 2 have the mean (1/2, 1/4). */
    @ParameterizedTest
    @ValueSource(ints = {5, 11_003})
    void eachNeuronIsTakenOnceAtLengthOneWithItsMass(int count) {
        Matrix circle = Matrix.from(count, 2, (i, k) -> Math.cos(Math.PI * (2.0 * i / count - k / 2.0)));
        double[] masses = new double[count];
        Arrays.setAll(masses, i -> (1 + circle.get(i, 0) + circle.get(i, 1) / 2) / count);
        double[] neurons = circle.times(3).data();
        double[] mean = Parts.sum(neurons, masses, (part, own) ->
                new double[] {Vectors.dot(own, part.values(0)), Vectors.dot(own, part.values(1))});
        assertThat(mean).containsExactly(new double[] {0.5, 0.25}, within(1e-13));

        double[] copied = new double[neurons.length];
        Parts.map(neurons, 2, part -> part, copied);
        assertThat(copied).containsExactly(circle.data(), within(1e-15));
    }
}
