package meanfield.flow.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import meanfield.core.Checks;
import meanfield.core.NumericalException;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.CheckpointFolder;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.field.Schedule;
import meanfield.flow.law.Gaussian;
import meanfield.flow.law.Mixture;
import meanfield.flow.law.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrainerTest {
    private static final Target DATA = Mixture.of(Gaussian.round(0.3, -1, 0), Gaussian.round(0.3, 1, 0.5));
    private static final ProbabilityPath PATH = new ProbabilityPath(Schedule.linear(0.1), 1.5);

    private static Trainer trainer(int steps, double average, double clip) {
        return new Trainer(
                DATA,
                PATH,
                new Training(List.of(17, 16, 35), 71, steps, 1e-3, Training.Decay.CONSTANT, average, clip, 3));
    }

    /** The widths and the batch fit no vector, and a clip of 0.1 catches about half of the outputs. */
    @ParameterizedTest
    @ValueSource(doubles = {Double.POSITIVE_INFINITY, 0.1})
    void gradientsMatchFiniteDifferences(double clip) {
        Trainer trainer = trainer(1, 0, clip);
        for (int level = 0; level < 4; level++) {
            Layer layer = trainer.layer(level);
            trainer.backpropagate();
            float[] gradient =
                    trainer.sumGradients(level, 0, layer.weights.length).clone();
            double squaredMiss = 0;
            double squaredSize = 0;
            for (int input = 0; input <= layer.inputs; input++) {
                for (int output = 0; output < layer.outputs; output++) {
                    int index = layer.index(input, output);
                    float weight = layer.weights[index];
                    layer.weights[index] = weight + 0x1p-14f;
                    double above = trainer.backpropagate();
                    layer.weights[index] = weight - 0x1p-14f;
                    double below = trainer.backpropagate();
                    layer.weights[index] = weight;
                    squaredMiss += Math.pow((above - below) / 0x1p-13 - gradient[index], 2);
                    squaredSize += Math.pow(gradient[index], 2);
                }
            }
            // Float32 rounding over so short a step, and the few kinks within it, leave about a percent.
            assertThat(Math.sqrt(squaredMiss / squaredSize)).isLessThan(0.02);
        }
    }

    @Test
    void adamFollowsItsDefinition() {
        float[] weights = {1};
        Adam adam = new Adam(weights);
        double expected = 1;
        double momentum = 0;
        double square = 0;
        float[] gradients = {0.5f, -2, 1e-3f, 0, 3};
        for (int step = 0; step < gradients.length; step++) {
            adam.update(step, 0.1, new float[] {gradients[step]}, 0, 1);
            momentum = 0.9 * momentum + 0.1 * gradients[step];
            square = 0.999 * square + 0.001 * gradients[step] * gradients[step];
            expected -= 0.1
                    * momentum
                    / (1 - Math.pow(0.9, step + 1))
                    / (Math.sqrt(square / (1 - Math.pow(0.999, step + 1))) + 1e-8);
            assertThat((double) weights[0]).isCloseTo(expected, within(1e-6));
        }
    }

    @Test
    void theNetworkIsTheAverageOfTheLastSteps() {
        Trainer plain = trainer(20, 0, 9);
        double sum = 0;
        for (int step = 1; step <= 20; step++) {
            plain.step();
            sum += step > 15 ? plain.network().weights().get(3)[35][1] : 0;
        }
        assertThat((double) trainer(20, 0.25, 9).train(Progress.NONE).weights().get(3)[35][1])
                .isCloseTo(sum / 5, within(1e-7));
    }

    @Test
    void neitherThreadsNorAnInterruptionChangeABit(@TempDir Path folder) {
        Trainer whole = trainer(60, 0.5, 9);
        Network expected = Parallel.withThreads(1, () -> whole.train(Progress.NONE));
        Supplier<Checkpoint> checkpoint =
                () -> new CheckpointFolder(folder, Map.of(), List.of(), (since, cost) -> true, note -> {}).open();
        Progress killer = (stage, fraction) -> Checks.require(fraction < 0.7, "killed");
        assertThatThrownBy(() -> trainer(60, 0.5, 9).train(killer.with(checkpoint.get())))
                .hasMessage("killed");
        Trainer second = trainer(60, 0.5, 9);
        Progress rest = (stage, fraction) -> assertThat(fraction).isGreaterThanOrEqualTo(0.7);
        Network resumed = Parallel.withThreads(3, () -> second.train(rest.with(checkpoint.get())));
        assertThat(resumed.weights()).containsExactlyElementsOf(expected.weights());
        assertThat(second.recentLoss()).isEqualTo(whole.recentLoss());
    }

    @Test
    void divergenceIsReported() {
        Trainer trainer = new Trainer(DATA, PATH, Training.of(List.of(8, 8), 16, 100, 1e12, 1));
        assertThatThrownBy(() -> trainer.train(Progress.NONE))
                .isInstanceOf(NumericalException.class)
                .hasMessageContaining("learning rate");
    }
}
