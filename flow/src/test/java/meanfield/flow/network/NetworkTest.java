package meanfield.flow.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.flow.RandomTargets;
import meanfield.flow.field.ExactField;
import meanfield.flow.lipschitz.Steepness;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest {
    /** v = 3 relu(2x + 100t − 1) + 0.5. */
    private static final List<float[][]> HINGE = List.of(new float[][] {{2}, {100}, {-1}}, new float[][] {{3}, {0.5f}});

    @Test
    void oneHingeHasItsKnownValuesSlopesAndConstant() {
        Network network = new Network(HINGE, 10);
        assertThat(network.velocity(0, 0, 1, 5)).containsExactly(0.5, 3.5, 10);
        assertThat(network.velocity(0.03125, -1)).containsExactly(0.875);
        assertThat(Stream.of(0.0, 1.0, 5.0).map(x -> network.jacobian(0, x).get(0, 0)))
                .containsExactly(0.0, 6.0, 0.0);
        assertThat(network.lipschitzBound()).isBetween(6.0, 6.00001);
    }

    @Test
    void clipLevelIsEquation15() {
        double log = Math.log(1000);
        assertThat(Network.clipLevel(0.5, 1000))
                .isCloseTo(Math.E * Math.pow(log, 3) + (1 + Math.E) * log * log + log + 1, within(1e-10));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void theBoundLiesBetweenEverySlopeFoundAndTheProductOfNorms(int seed) {
        ExactField exact = RandomTargets.field(seed, 3);
        Network network = new Trainer(exact.target(), exact.path(), Training.of(List.of(5, 20, 7), 32, 300, 1e-2, seed))
                .train(Progress.NONE);
        double product = 1;
        int inputs = 3;
        for (float[][] layer : network.weights()) {
            product *=
                    Matrix.from(inputs, layer[0].length, (i, j) -> layer[i][j]).norm();
            inputs = layer[0].length;
        }
        double[][] points = exact.target().draw(200, new SplittableRandom(seed));
        assertThat(network.lipschitzBound()).isBetween(Steepness.search(network, 0.5, points), product);

        double[] x = points[0].clone();
        x[1] += 1e-3;
        double difference = (network.velocity(0.5, x)[2] - network.velocity(0.5, points[0])[2]) / 1e-3;
        assertThat(network.jacobian(0.5, points[0]).get(2, 1)).isCloseTo(difference, within(1e-3));
    }
}
