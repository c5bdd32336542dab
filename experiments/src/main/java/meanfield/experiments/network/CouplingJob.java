package meanfield.experiments.network;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.experiments.kind.AnalysisSettings;
import meanfield.experiments.kind.Job;
import meanfield.experiments.result.Result;
import meanfield.particles.Coupling;
import meanfield.particles.Duhamel;
import meanfield.particles.Estimate;
import meanfield.particles.Simulation;
import meanfield.particles.Uncertainty;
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
    private static final String PREDICTION = "linearised_coupling_error";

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
        Coupling coupling = (needsLinearisation() ? simulation.requirePropagator() : simulation)
                .progress(progress)
                .run();
        result.series("t", coupling.times()).series("loss", coupling.loss());
        addErrors(coupling, result);
        result.table(TrainingJob.NEURONS_FILE, TrainingJob.neuronTable(coupling.neurons()))
                .notes(coupling.notes())
                .notes(notes);
        coupling.flowComparison().ifPresent(comparison -> TrainingSettings.write(comparison, result));
        measures.addOverlaps(coupling.overlaps(), coupling.times(), result);
        if (needsLinearisation() && coupling.whyNotLinearisable().isPresent()) {
            result.notes(List.of("The propagator and all that needs it were left out, because "
                    + coupling.whyNotLinearisable().get() + "."));
        } else if (needsLinearisation()) {
            Set<String> earlier = result.build().series().keySet();
            addLinearised(coupling, analysis, result, progress);
            NeuronPaths.addCurvatures(coupling.linearisation(), coupling.times(), result);
            var added = new LinkedHashMap<>(result.build().series());
            added.keySet().removeAll(earlier);
            addStandardErrors(coupling, added, result);
        }
        coupling.withCoarserLimit().ifPresent(coarser -> addUncertainties(coarser, result, progress));
    }

    private boolean needsLinearisation() {
        return asksForAny(analysis) || measures.needLinearisation();
    }

    private static boolean asksForAny(Analysis analysis) {
        return analysis.propagator() || !analysis.bounds().isEmpty();
    }

    private Analysis normsAlone() {
        return new Analysis(analysis.propagator(), false, List.of());
    }

    private static void addErrors(Coupling run, Result.Builder result) {
        add("mean_field_loss", run.meanFieldLossEstimate(), result);
        add("function_error", run.functionErrorEstimate(), result);
        add("coupling_error", run.couplingErrorEstimate(), result);
    }

    private void addLinearised(Coupling run, Analysis wanted, Result.Builder result, Progress progress) {
        if (measures.duhamel()) {
            Duhamel duhamel = run.duhamel();
            result.series(PREDICTION, duhamel.predicted()).series("duhamel_remainder", duhamel.remainder());
        } else if (wanted.propagator()) {
            result.series(PREDICTION, run.predictedError());
        }
        if (asksForAny(wanted)) {
            result.analysis(wanted.run(run.linearisation(), run.grid(), progress));
        }
        measures.addAssumptions(run, result, progress);
    }

    /** Repeats every series that rests on an exact limit along a coarser one. */
    private void addUncertainties(Coupling coarser, Result.Builder result, Progress progress) {
        Result.Builder repeated = Result.builder().series("t", coarser.times());
        addErrors(coarser, repeated);
        if (needsLinearisation()) {
            addLinearised(coarser, normsAlone(), repeated, progress);
        }
        Map<String, double[]> fine = result.build().series();
        repeated.build()
                .series()
                .forEach((name, coarse) -> Uncertainty.between(Objects.requireNonNull(fine.get(name)), coarse)
                        .ifPresent(errors -> result.series(name + "_uncertainty", errors)));
    }

    /**
     * Repeats the series of the linearisation along each part of a stand-in. The prediction is an error against the limit,
     * and loses its bias as the coupling error does. The others stay those of the system that the bounds are proved for.
     */
    private void addStandardErrors(Coupling coupling, Map<String, double[]> whole, Result.Builder result) {
        List<String> names = List.copyOf(whole.keySet());
        List<double[][]> parts = coupling.alongParts((part, progress) -> {
            Result.Builder ofPart = Result.builder().series("t", part.times());
            addLinearised(part, normsAlone(), ofPart, progress);
            return names.stream().map(ofPart.build().series()::get).toArray(double[][]::new);
        });
        whole.forEach((name, values) -> {
            List<double[]> ofParts =
                    parts.stream().map(rows -> rows[names.indexOf(name)]).toList();
            add(
                    name,
                    name.equals(PREDICTION) ? Estimate.ofRootMeanSquare(values, ofParts) : Estimate.of(values, ofParts),
                    result);
        });
    }

    private static void add(String name, Estimate estimate, Result.Builder result) {
        result.series(name, estimate.values());
        estimate.standardError().ifPresent(errors -> result.series(name + "_standard_error", errors));
    }
}
