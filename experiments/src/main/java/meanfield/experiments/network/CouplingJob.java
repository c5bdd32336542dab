package meanfield.experiments.network;

import java.util.List;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.experiments.kind.AnalysisSettings;
import meanfield.experiments.kind.Job;
import meanfield.experiments.result.Result;
import meanfield.particles.Coupling;
import meanfield.particles.Duhamel;
import meanfield.particles.Simulation;
import meanfield.propagator.Analysis;
import meanfield.propagator.TimeGrid;

/** Trains the network beside its limit, and analyses the linearisation. */
record CouplingJob(
        String description,
        Simulation simulation,
        TimeGrid grid,
        Analysis analysis,
        Measures measures,
        List<String> notes)
        implements Job {
    @Override
    public List<String> files() {
        return Stream.of(
                        List.of(TrainingJob.NEURONS_FILE, NeuronPaths.OVERLAPS_FILE, NeuronPaths.CURVATURES_FILE),
                        AnalysisSettings.files(analysis),
                        measures.files())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public void run(Result.Builder result, Progress progress) {
        boolean linearised = analysis.propagator() || !analysis.bounds().isEmpty();
        Coupling coupling = (linearised || measures.needLinearisation() ? simulation.requirePropagator() : simulation)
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
        coupling.flowComparison().ifPresent(comparison -> TrainingSettings.write(comparison, result));
        measures.addOverlaps(coupling.overlaps(), coupling.times(), result);
        if ((linearised || measures.needLinearisation())
                && coupling.whyNotLinearisable().isPresent()) {
            result.notes(List.of("The propagator and all that needs it were left out, because "
                    + coupling.whyNotLinearisable().get() + "."));
            return;
        }
        if (measures.duhamel()) {
            Duhamel duhamel = coupling.duhamel();
            result.series("linearised_coupling_error", duhamel.predicted())
                    .series("duhamel_remainder", duhamel.remainder());
        } else if (analysis.propagator()) {
            result.series("linearised_coupling_error", coupling.linearisedCouplingError());
        }
        if (linearised) {
            result.analysis(analysis.run(coupling.linearisation(), grid, progress));
        }
        if (linearised || measures.needLinearisation()) {
            NeuronPaths.addCurvatures(coupling.linearisation(), coupling.times(), result);
        }
        measures.addAssumptions(coupling, result, progress);
    }
}
