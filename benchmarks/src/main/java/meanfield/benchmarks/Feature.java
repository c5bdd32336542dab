package meanfield.benchmarks;

import java.util.function.IntFunction;

/** One experiment for each feature, as a function of its size. The name ends in the quantity that the size multiplies. */
@SuppressWarnings("ImmutableEnumChecker") // The functions keep no state.
public enum Feature {
    HERMITE_SPHERE_WIDTH(size -> onSphere(Feature.QUARTIC, size)),
    RELU_SPHERE_WIDTH(size -> onSphere("\"relu\"", size)),
    TANH_SPHERE_WIDTH(size -> onSphere("\"tanh\"", size)),
    RELU_EUCLIDEAN_WIDTH(size -> inSpace("relu", size)),
    ERF_EUCLIDEAN_WIDTH(size -> inSpace("erf", size)),
    TANH_EUCLIDEAN_WIDTH(size -> inSpace("tanh", size)),
    SOFTPLUS_EUCLIDEAN_WIDTH(size -> inSpace("softplus", size)),
    TANH_SAMPLES_ROWS(
            size -> alone("space = \"euclidean\", activation = \"tanh\", width = 64", "samples = \"first.csv\"", 10)),
    PARITIES_SGD_STEPS(size ->
            alone("dimension = 12, activation = \"softplus\", width = 128", "parities = [[1], [1, 2, 3]]", 10 * size)
                    + "training = { step_size = 0.01, batch = 64, compare = false }"),
    EXACT_RANK_1_END(size -> limit(Feature.QUARTIC + ", dimension = 32", "\"single-index\"", 10 * size)),
    EXACT_RANK_2_END(size -> limit(Feature.QUARTIC, "[[1, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0]]", size)),
    EXACT_RANK_3_END(
            size -> limit("\"tanh\"", "[[1, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0], [0.6, 0, 0.8, 0, 0, 0]]", 0.5 * size)),
    INFINITE_WIDTH_END(size -> network(quartic(16, "\"infinite\""), Feature.SINGLE_INDEX, 1.6 * size, 20)),
    PROPAGATOR_WIDTH(size -> network(quartic(8, 40 * size), Feature.SINGLE_INDEX, 2, 4)),
    PAIRS_STEPS(size -> network(quartic(5, 12), Feature.SINGLE_INDEX, 4, 10 * size) + "analysis.pairs = true"),
    ASSUMPTIONS_WIDTH(size -> network(quartic(6, 16 * size), Feature.SINGLE_INDEX, 4, 4)
            + "measure.series = [\"stability\", \"convexity\", \"incoherence\", \"spectrum\", \"duhamel\"]"),
    RELAY_DIMENSION(size -> system("example = \"relay\", dimension = " + 100 * size, 75 * size, 100)
            + "analysis.bounds = [\"cor5_1\", \"cor5_2\"]"),
    RISE_AND_FALL_DIMENSION(size -> system(
            "example = \"rise-and-fall\", dimension = %d, strength = %s".formatted(12 * size, 1.0 / (12 * size)),
            12 * size * Math.log(12 * size),
            100)),
    WRITING_STEPS(size ->
            system("at = [{ time = 0, D = [1], H = [0.5] }]", 1, 30_000 * size) + "analysis.bounds = [\"gronwall\"]"),
    LIPSCHITZ_TABLE_ROWS(size -> flow("samples = \"first.csv\"", "lipschitz = {}")),
    LIPSCHITZ_RIDGES_RADIUS(size -> flow(
            "ridges = [{ shape = \"cos\", amplitude = 0.5, direction = [1.5, 0.5] }]", "lipschitz.radius = " + size)),
    SAMPLING_COUNT(size -> flow(Feature.TWO_MODES, "sample.count = " + 5000 * size)),
    TRAINING_STEPS(size -> flow(Feature.TWO_MODES, "train.steps = " + 500 * size));

    static final String SINGLE_INDEX = "teacher = \"single-index\"";

    private static final String QUARTIC = "{ hermite = [0, 0, 0, 0, 1] }";
    private static final String NO_PROPAGATOR = "analysis.propagator = false\n";
    private static final String TWO_MODES = "mixture = [{ mean = [-1, 0], covariance = [[0.1, 0], [0, 0.1]] },"
            + " { mean = [1, 1], covariance = [[0.2, 0], [0, 0.2]] }]";

    private final IntFunction<String> experiment;

    Feature(IntFunction<String> experiment) {
        this.experiment = experiment;
    }

    /** Returns the text of the experiment's file, which may name the table {@code first.csv}. */
    String experiment(int size) {
        return experiment.apply(size);
    }

    static String quartic(int dimension, Object width) {
        return "activation = %s, dimension = %d, width = %s".formatted(QUARTIC, dimension, width);
    }

    static String network(String network, String data, double end, int steps) {
        return file("network", end, steps) + "network = { %s }\ndata = { %s }\n".formatted(network, data);
    }

    private static String onSphere(String activation, int size) {
        return network(
                        "dimension = 16, activation = %s, width = %d".formatted(activation, 200 * size),
                        SINGLE_INDEX,
                        4,
                        10)
                + NO_PROPAGATOR;
    }

    /** The teacher is long, so the neurons grow long too. */
    private static String inSpace(String activation, int size) {
        return alone(
                "space = \"euclidean\", activation = \"%s\", width = %d".formatted(activation, 20 * size),
                "teacher = [[6, 0, 0, 0], [0, 4, 0, 0]]",
                40);
    }

    private static String alone(String network, String data, double end) {
        return network(network, data, end, 10) + "mean_field.method = \"none\"\n";
    }

    private static String limit(String activation, String teacher, double end) {
        return network("width = 16, activation = " + activation, "teacher = " + teacher, end, 10) + NO_PROPAGATOR;
    }

    private static String system(String system, double end, int steps) {
        return file("system", end, steps) + "system = { %s }\n".formatted(system);
    }

    private static String flow(String target, String task) {
        return "kind = \"flow\"\ntarget.%s\nschedule = { sigma = \"geometric\", sigma_min = 0.01 }\n%s"
                .formatted(target, task);
    }

    private static String file(String kind, double end, int steps) {
        return "kind = \"%s\"\ntime = { end = %s, steps = %d }\n".formatted(kind, end, steps);
    }
}
