package meanfield.experiments.network;

import java.util.Arrays;
import java.util.Optional;
import meanfield.core.linear.Matrix;
import meanfield.experiments.io.InputException;
import meanfield.experiments.settings.Setting;
import meanfield.experiments.table.Table;
import meanfield.particles.Space;
import meanfield.particles.activation.Activation;

/** Reads the key {@code neurons}, of the network or of the limit, and names the line of a row that is no neuron. */
record NeuronTables(Space space, Activation activation, Dimension dimension) {
    Matrix read(Setting file) {
        Table table = file.table();
        Matrix neurons = table.values();
        dimension.require(file, neurons.columns(), "numbers");
        for (int row = 0; row < neurons.rows(); row++) {
            Optional<String> misfit = misfit(neurons.row(row));
            if (misfit.isPresent()) {
                throw new InputException(
                        table.file(), table.line(row), "not a neuron: " + misfit.get() + "; correct or remove the row");
            }
        }
        return neurons;
    }

    private Optional<String> misfit(double[] neuron) {
        boolean atKink = !activation.isSmooth() && Arrays.stream(neuron).allMatch(entry -> entry == 0);
        return atKink ? Optional.of("its length is 0, where " + activation + " has no gradient") : space.misfit(neuron);
    }
}
