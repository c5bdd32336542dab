package meanfield.experiments.network;

import java.util.List;
import java.util.stream.IntStream;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.experiments.kind.Job;
import meanfield.experiments.result.Result;
import meanfield.experiments.table.Csv;
import meanfield.particles.Simulation;
import meanfield.particles.Training;

/** Trains the network alone. */
record TrainingJob(String description, Simulation simulation, Measures measures) implements Job {
    static final String NEURONS_FILE = "neurons.csv";

    @Override
    public List<String> files() {
        return List.of(NEURONS_FILE, NeuronPaths.OVERLAPS_FILE);
    }

    @Override
    public void run(Result.Builder result, Progress progress) {
        Training training = simulation.progress(progress).runAlone();
        result.series("t", training.times())
                .series("loss", training.loss())
                .table(NEURONS_FILE, neuronTable(training.neurons()))
                .notes(training.notes())
                .notes(
                        List.of(
                                "With mean_field.method = \"none\" there is no limit, so no errors against it, and no propagator or bounds."));
        training.flowComparison().ifPresent(comparison -> TrainingSettings.write(comparison, result));
        measures.addOverlaps(training.overlaps(), training.times(), result);
    }

    /** Returns the neurons in the form that {@code neurons =} reads. */
    static Csv neuronTable(Matrix neurons) {
        return new Csv(
                IntStream.rangeClosed(1, neurons.columns())
                        .mapToObj(j -> "w" + j)
                        .toList(),
                neurons);
    }
}
