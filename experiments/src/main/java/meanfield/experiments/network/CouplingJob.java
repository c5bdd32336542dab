package meanfield.experiments.network;

import java.util.List;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.experiments.kind.AnalysisSettings;
import meanfield.experiments.kind.Job;
import meanfield.experiments.result.Result;
import meanfield.particles.Coupling;
import meanfield.particles.Simulation;
import meanfield.propagator.Analysis;
import meanfield.propagator.TimeGrid;

/** Trains the network beside its limit, and analyses the linearisation. */
record CouplingJob(String description, Simulation simulation, TimeGrid grid, Analysis analysis, List<String> notes)
        implements Job {
    @Override
    public List<String> files() {
        return Stream.concat(Stream.of(TrainingJob.NEURONS_FILE), AnalysisSettings.files(analysis).stream())
                .toList();
    }

    @Override
    public void run(Result.Builder result, Progress progress) {
        boolean linearised = analysis.propagator() || !analysis.bounds().isEmpty();
        Coupling coupling = (linearised ? simulation.requirePropagator() : simulation)
                .progress(progress)
                .run();
        result.series("t", coupling.times())
                .series("loss", coupling.loss())
                .series("mean_field_loss", coupling.meanFieldLoss())
                .series("function_error", coupling.functionError())
                .series("coupling_error", coupling.couplingError())
                .table(TrainingJob.NEURONS_FILE, TrainingJob.neuronTable(coupling.neurons()))
                .notes(coupling.notes())
                .notes(notes);
        if (analysis.propagator()) {
            result.series("linearised_coupling_error", coupling.linearisedCouplingError());
        }
        if (linearised) {
            result.analysis(analysis.run(coupling.linearisation(), grid, progress));
        }
    }
}
