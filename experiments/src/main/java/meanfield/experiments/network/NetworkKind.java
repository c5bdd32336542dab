package meanfield.experiments.network;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import meanfield.core.linear.Matrix;
import meanfield.experiments.io.Documents;
import meanfield.experiments.kind.AnalysisSettings;
import meanfield.experiments.kind.Job;
import meanfield.experiments.kind.Kind;
import meanfield.experiments.kind.TimeSettings;
import meanfield.experiments.result.Provenance;
import meanfield.experiments.settings.Keys;
import meanfield.experiments.settings.Section;
import meanfield.experiments.settings.Setting;
import meanfield.experiments.settings.TableKeys;
import meanfield.particles.Data;
import meanfield.particles.Descent;
import meanfield.particles.Limit;
import meanfield.particles.Model;
import meanfield.particles.Simulation;
import meanfield.particles.Space;
import meanfield.particles.activation.Activation;
import meanfield.propagator.Analysis;
import meanfield.propagator.TimeGrid;

/** Reads {@code kind = "network"}. */
public final class NetworkKind implements Kind {
    private static final Map<String, Space> SPACES = Map.of("sphere", Space.SPHERE, "euclidean", Space.EUCLIDEAN);
    private static final String NO_LIMIT = "mean_field.method = \"none\" gives no limit";
    private static final String NO_HESSIANS = "ReLU on a table of samples has no second derivative";

    private final UnaryOperator<Limit> sharing;

    /** Takes what stands in for a network's limit, such as one that other runs have solved already. */
    public NetworkKind(UnaryOperator<Limit> sharing) {
        this.sharing = sharing;
    }

    @Override
    public String name() {
        return "network";
    }

    @Override
    public Keys keys() {
        return Keys.in("network", "space", "dimension", "width", "neurons", "seed", "output_weights")
                .and(ActivationSettings.keysIn("network"))
                .and(TableKeys.ofNeurons("network"))
                .and(TableKeys.ofNeurons("mean_field"))
                .and(DataSettings.KEYS)
                .and(LimitSettings.KEYS)
                .and(TrainingSettings.KEYS)
                .and(Measures.KEYS)
                .and(TimeSettings.KEYS)
                .and(AnalysisSettings.KEYS)
                .and(InfiniteWidthJob.KEYS);
    }

    @Override
    public Job read(Section root) {
        Section network = root.section("network");
        Section meanField = root.section("mean_field");
        Space space = network.get("space", "sphere").choice(SPACES);
        var dimension = new Dimension(network);
        Activation activation = ActivationSettings.read(network.get("activation"));

        // Both tables of neurons come before the teacher, because either may be all that gives the dimension.
        var neurons = new NeuronTables(space, activation, dimension);
        network.either("width", "neurons");
        Optional<Matrix> start = network.find("neurons").map(neurons::read);
        Optional<Matrix> limitStart = meanField.find("neurons").map(neurons::read);
        Data data = DataSettings.read(root.section("data"), dimension, network.get("activation"));
        dimension.settle();
        Model plain = network.check(() -> new Model(space, activation, data));
        Setting outputWeights = network.get("output_weights", List.of(1));
        Model model = outputWeights.check(() -> plain.withOutputWeights(outputWeights.vector()));

        if (start.isEmpty() && InfiniteWidthJob.isAskedFor(network.get("width"))) {
            return InfiniteWidthJob.read(root, model);
        }
        int width = start.map(Matrix::rows).orElseGet(() -> readWidth(network.get("width")));
        Section training = root.section("training");
        Section time = root.section("time");
        Optional<Descent> descent = TrainingSettings.read(training);
        TimeGrid asked = TimeSettings.read(time, 0);
        TimeGrid grid = descent.map(steps -> TrainingSettings.align(asked, steps, training, time))
                .orElse(asked);
        Simulation flow = outputWeights
                .check(() -> start.map(Simulation.of(model)::neurons)
                        .orElseGet(() -> Simulation.of(model).width(width)))
                .seed(network.get("seed", 1).whole(Long.MIN_VALUE, Long.MAX_VALUE))
                .time(grid);
        Simulation simulation = training.check(() -> descent.map(flow::descent).orElse(flow));
        Optional<Limit> limit = LimitSettings.read(meanField, model, limitStart).map(sharing);
        Optional<String> noLinearisation = limit.isPresent()
                ? Optional.of(NO_HESSIANS).filter(reason -> !model.hasHessians())
                : Optional.of(NO_LIMIT);
        Measures measures = Measures.read(root.section("measure"), model, width, grid, noLinearisation);
        String description = describe(model, width, grid);
        if (limit.isEmpty()) {
            AnalysisSettings.readNone(root.section("analysis"), NO_LIMIT);
            return new TrainingJob(description, simulation, measures);
        }
        Analysis analysis = model.hasHessians()
                ? AnalysisSettings.read(root.section("analysis"), grid)
                : AnalysisSettings.readNone(root.section("analysis"), NO_HESSIANS);
        List<String> notes = model.hasHessians()
                ? List.of()
                : List.of("The propagator and the bounds were left out, because " + NO_HESSIANS + ".");
        return new CouplingJob(description, simulation.limit(limit.get()), grid, analysis, measures, notes);
    }

    /** Returns the part of an experiment that decides its limit. */
    public static Provenance limitOf(Provenance experiment) {
        var settings = new HashMap<>(experiment.settings());
        settings.keySet().retainAll(List.of("data", "mean_field", "time"));
        Map<String, Object> meanField = Documents.entries(settings.get("mean_field"));
        Map<String, Object> network = Documents.entries(experiment.settings().get("network"));
        network.keySet().removeAll(List.of("width", "neurons"));
        if (!meanField.containsKey("width") && !meanField.containsKey("accuracy")) {
            // Only particles that are drawn take the seed.
            network.remove("seed");
        }
        settings.put("network", network);
        var tables = new HashMap<>(experiment.inputs());
        tables.remove("network.neurons");
        return new Provenance(settings, tables);
    }

    /** Returns the experiment that gives the constants in front of 1/m in this one's errors, unless it takes steps. */
    public static Optional<Map<String, Object>> atInfiniteWidth(Map<String, Object> experiment) {
        Map<String, Object> network = Documents.entries(experiment.get("network"));
        network.remove("seed");
        network.put("width", "infinite");
        var document = new LinkedHashMap<>(experiment);
        document.put("network", network);
        document.put("analysis", Map.of("propagator", false, "bounds", List.of()));
        document.remove("measure");
        return Documents.entries(document.remove("training")).containsKey("step_size")
                ? Optional.empty()
                : Optional.of(document);
    }

    private static int readWidth(Setting width) {
        return width.count(1, Integer.MAX_VALUE);
    }

    private static String describe(Model model, int width, TimeGrid grid) {
        return "A network of width " + width + (model.space() == Space.SPHERE ? " on the sphere" : "")
                + " in dimension " + model.dimension() + ", " + TimeSettings.describe(grid);
    }
}
