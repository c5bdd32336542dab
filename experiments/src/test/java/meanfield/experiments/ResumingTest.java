package meanfield.experiments;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import meanfield.core.NumericalException;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Schedule;
import meanfield.experiments.io.InputException;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ResumingTest {
    /** A life gets this share of the points at which a whole run could be saved. */
    private static final int LIVES = Integer.getInteger("lives", 12);

    private static final String NETWORK = """
            kind = "network"
            network = { dimension = 4, activation = { hermite = [0, 0, 1, 1] }, width = 12 }
            data.teacher = "single-index"
            time = { end = 2, steps = 4 }
            """;

    private static final String ON_A_TABLE = """
            kind = "network"
            network = { space = "euclidean", activation = "tanh", width = 6 }
            data.samples = "data.csv"
            mean_field.method = "none"
            training = { step_size = 0.02, batch = 2 }
            time = { end = 2, steps = 2 }
            """;

    private static final String SYSTEM = """
            kind = "system"
            system.example = "relay"
            system.dimension = 3
            time = { end = 3, steps = 40 }
            """;

    private static final String FLOW = """
            kind = "flow"
            target.mixture = [{ weight = 1, mean = [-1], covariance = [[0.2]] }, { weight = 1, mean = [1], covariance = [[0.3]] }]
            schedule = { sigma = "linear", sigma_min = 0.1 }
            """;

    private static final Map<String, String> EXPERIMENTS = Map.ofEntries(
            Map.entry("exact limit", NETWORK + "analysis.propagator = false"),
            Map.entry("propagator", NETWORK.replace("steps = 4", "steps = 40")),
            Map.entry("particles", NETWORK + "mean_field.width = 20\nmeasure.series = ['duhamel', 'overlaps']"),
            Map.entry(
                    "pairs",
                    NETWORK.replace("12", "70").replace("end = 2", "end = 0.5")
                            + "analysis = { pairs = true, bounds = [] }"),
            Map.entry(
                    "assumptions",
                    NETWORK.replace("12", "40")
                            + "analysis.propagator = false\nmeasure.series = ['stability', 'convexity', 'incoherence', 'spectrum']"),
            Map.entry(
                    "SGD on a teacher",
                    NETWORK
                            + "analysis.propagator = false\nmean_field.width = 20\ntraining = { step_size = 0.02, batch = 8 }"),
            Map.entry(
                    "a stand-in that widens",
                    NETWORK + "analysis = { propagator = false, bounds = [] }\nmean_field.accuracy = 0.02"),
            Map.entry("SGD on a table", ON_A_TABLE),
            Map.entry("ReLU at the origin", """
                    kind = "network"
                    network = { space = "euclidean", dimension = 2, activation = "relu", width = 4, output_weights = [1, -1] }
                    data.teacher = "single-index"
                    mean_field.width = 8
                    time = { end = 8, steps = 4, tolerance = 1e-5 }
                    """),
            Map.entry("infinite width", NETWORK.replace("12", "'infinite'").replace("end = 2", "end = 0.5")),
            Map.entry("system", SYSTEM + "analysis.pairs = true"),
            Map.entry("system in many digits", """
                    kind = "system"
                    system.at = [{ time = 0, D = [[0, 1], [1, 0]], H = [0, 0] }, { time = 30, D = [[0, -1], [-1, 0]], H = [0, 0] }]
                    time = { end = 60, steps = 70 }
                    analysis.bounds = []
                    """),
            Map.entry("gauges", SYSTEM + "analysis = { propagator = false, bounds = ['diagonal', 'delocalised'] }"),
            Map.entry(
                    "conditions",
                    NETWORK.replace("12", "140") + "analysis = { propagator = false, bounds = ['cor4_1', 'cor5_2'] }"),
            Map.entry("W1 in the plane", """
                    kind = "flow"
                    target.mixture = [{ mean = [0, 1], covariance = [[1, 0], [0, 2]] }]
                    schedule = { sigma = "linear", sigma_min = 0.1 }
                    evaluate = { count = 600, repeats = 2 }
                    """),
            Map.entry("Lipschitz search", FLOW + "lipschitz.radius = 2"),
            Map.entry("training", FLOW + """
                    train = { hidden = [8], batch = 16, steps = 250, rows = 50 }
                    sample.count = 5000
                    evaluate = { count = 50, repeats = 2 }
                    """));

    @TempDir
    Path folder;

    private final List<String> notes = new CopyOnWriteArrayList<>();
    private final AtomicInteger reports = new AtomicInteger();

    private final Progress listener = new Progress() {
        @Override
        public void report(String stage, double fraction) {
            // That search reports the times that it recalls too. Other stages report only work that they do.
            reports.addAndGet(stage.equals("Lipschitz search") ? 0 : 1);
        }

        @Override
        public void note(String message) {
            notes.add(message);
        }
    };

    static Stream<String> names() {
        return EXPERIMENTS.keySet().stream().sorted();
    }

    @ParameterizedTest
    @MethodSource("names")
    void aRunKilledAgainAndAgainWritesTheSameFiles(String name) throws IOException {
        Experiment experiment = read(EXPERIMENTS.get(name));
        AtomicInteger points = new AtomicInteger();
        experiment.runInto(folder.resolve("whole"), false, (since, cost) -> points.incrementAndGet() < 0, listener);
        if (name.equals("infinite width")) {
            // Only the calling thread reports the work on its blocks, so it takes one thread to hear all of it.
            reports.set(0);
            Parallel.withThreads(1, () -> experiment.run(listener));
        }
        int wholeReports = reports.getAndSet(0);
        Random random = new Random(name.hashCode());
        int share = Math.max(2, points.get() / LIVES);
        int lives = 1;
        while (!survives(experiment, 1 + random.nextInt(3), 1 + share / 2 + random.nextInt(share), random)) {
            assertThat(++lives).as("lives, each of which must get further").isLessThan(2 * LIVES);
        }
        assertThat(lives).isGreaterThan(3);
        assertThat(notes).hasSize(lives - 1).allMatch(note -> note.startsWith("resuming from the checkpoint"));
        assertThat(files("out")).isEqualTo(files("whole"));
        assertThat(reports.get()).as("work done").isLessThan(wholeReports * 3 / 2 + 20 * lives);
    }

    /** A kept path would hold the particles at every step for ReLU, and their predictions for tanh. */
    @ParameterizedTest
    @CsvSource({"relu, 8", "tanh, 200"})
    void aCheckpointWithoutAPropagatorDoesNotGrowWithTheSteps(String activation, int end) throws IOException {
        Experiment experiment = read("""
                kind = "network"
                network = { space = "euclidean", width = 4, activation = "%s" }
                data.samples = "data.csv"
                mean_field.width = 16
                time = { end = %d, steps = 20, tolerance = 1e-6 }
                analysis = { propagator = false, bounds = [] }
                """.formatted(activation, end));
        AtomicInteger points = new AtomicInteger();
        experiment.runInto(folder.resolve("whole"), false, (since, cost) -> points.incrementAndGet() < 0, listener);
        AtomicInteger passed = new AtomicInteger();
        List<Long> sizes = new CopyOnWriteArrayList<>();
        Schedule measuring = (since, cost) -> {
            int phase = passed.incrementAndGet() % (points.get() / 10);
            File[] saved = folder.resolve("out/checkpoint").toFile().listFiles();
            if (phase == 1 && saved != null) {
                sizes.add(Stream.of(saved).mapToLong(File::length).sum());
            }
            return phase == 0;
        };
        experiment.runInto(folder.resolve("out"), false, measuring, listener);
        // The later saves may differ by how full the windows are, where a kept path would triple them.
        assertThat(sizes).hasSizeGreaterThan(8).allMatch(size -> size < 1.3 * sizes.get(2));
        assertThat(points.get()).isGreaterThan(1000);
    }

    @Test
    void theCheckpointOfAnotherExperimentIsNeitherUsedNorLost() throws IOException {
        interrupt(read(ON_A_TABLE));
        Experiment other = read(ON_A_TABLE.replace("batch = 2", "batch = 3"));
        assertThatThrownBy(() -> other.runInto(folder.resolve("out"), false, listener))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("unfinished run with another training.batch", "--force");
        assertThat(folder.resolve("out/checkpoint")).isNotEmptyDirectory();
        other.runInto(folder.resolve("out"), true, listener);
        other.runInto(folder.resolve("whole"), false, listener);
        assertThat(notes).isEmpty();
        assertThat(files("out")).isEqualTo(files("whole"));
    }

    @Test
    void aChangedTableIsAnotherExperiment() throws IOException {
        interrupt(read(ON_A_TABLE));
        Files.writeString(folder.resolve("data.csv"), "1,2,3\n4,5,6\n");
        Experiment changed = Experiment.read(folder.resolve("experiment.toml"));
        assertThatThrownBy(() -> changed.runInto(folder.resolve("out"), false, listener))
                .hasMessageContaining("another data.samples");
    }

    @Test
    void forceKeepsTheExperimentsOwnCheckpoint() throws IOException {
        Experiment experiment = read(ON_A_TABLE);
        interrupt(experiment);
        experiment.runInto(folder.resolve("out"), true, listener);
        assertThat(notes).singleElement().asString().startsWith("resuming");
    }

    @Test
    void aRunThatDivergesLeavesNoCheckpoint() throws IOException {
        Experiment experiment = read(ON_A_TABLE.replace("\"tanh\"", "{ hermite = [0, 0, 0, 9] }"));
        assertThatThrownBy(() -> experiment.runInto(folder.resolve("out"), false, (since, cost) -> true, listener))
                .isInstanceOf(NumericalException.class);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aResultThatItsFolderWillNotTakeIsKeptElsewhere() throws IOException {
        Experiment experiment = read(ON_A_TABLE);
        experiment.runInto(folder.resolve("whole"), false, listener);
        Path obstacle = folder.resolve("out/.meanfield.writing");
        Schedule obstructing = (since, cost) -> {
            obstacle.toFile().mkdir();
            return true;
        };
        Throwable failure = Assertions.catchThrowable(
                () -> experiment.runInto(folder.resolve("out"), false, obstructing, listener));
        assertThat(failure)
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("goes on from the checkpoint");
        var place = Pattern.compile("they are in (.*) instead").matcher(failure.getMessage());
        assertThat(place.find()).isTrue();
        assertThat(files(place.group(1))).isEqualTo(files("whole"));
        for (String file : files(place.group(1)).keySet()) {
            Files.delete(Path.of(place.group(1), file));
        }
        Files.delete(Path.of(place.group(1)));

        reports.set(0);
        experiment.runInto(folder.resolve("out"), false, listener);
        assertThat(reports).hasValue(0);
        assertThat(files("out")).isEqualTo(files("whole"));
    }

    private void interrupt(Experiment experiment) {
        assertThat(survives(experiment, 1, 20, new Random(1))).isFalse();
    }

    /** Saves at one of the first so many points and at the last of them, and is killed at the next. */
    private boolean survives(Experiment experiment, int threads, int points, Random random) {
        int early = 1 + random.nextInt(points);
        AtomicInteger passed = new AtomicInteger();
        Schedule schedule = (since, cost) -> {
            int point = passed.incrementAndGet();
            if (point > points + threads) {
                throw new Killed();
            }
            return point == early || point == points;
        };
        try {
            Parallel.withThreads(threads, () -> experiment.runInto(folder.resolve("out"), false, schedule, listener));
            return true;
        } catch (Killed killed) {
            return false;
        }
    }

    private Experiment read(String text) throws IOException {
        Files.writeString(folder.resolve("data.csv"), "1,2,0.5\n-1,0.5,1\n0.3,-2,0\n2,1,-1\n0.7,0.1,2\n");
        return Experiment.read(Files.writeString(folder.resolve("experiment.toml"), text));
    }

    /** Reads all that a folder holds, but for the time that training took. A folder within it is an error. */
    private Map<String, String> files(String name) throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.list(folder.resolve(name))) {
            for (Path path : paths.toList()) {
                files.put(
                        path.getFileName().toString(), Files.readString(path).replaceAll("\"seconds\" ?: ?[^,]*", ""));
            }
        }
        return files;
    }

    private static final class Killed extends Error {
        private static final long serialVersionUID = 1;
    }
}
