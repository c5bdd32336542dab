package meanfield.experiments.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Schedule;
import meanfield.experiments.Experiment;
import meanfield.experiments.io.InputException;
import meanfield.experiments.result.Reading;
import meanfield.experiments.result.Result;
import meanfield.experiments.result.Version;
import meanfield.experiments.sweep.run.Batch;
import meanfield.experiments.sweep.run.LocalRunner;
import meanfield.experiments.sweep.run.Task;
import meanfield.experiments.sweep.scaling.Mean;
import meanfield.experiments.sweep.scaling.Scaling;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SweepTest {
    private static final String NETWORK = """
            kind = "network"
            network = { dimension = 4, width = 8, activation = { hermite = [0, 0, 1] } }
            data.teacher = "single-index"
            time = { end = 0.5, steps = 2 }
            """;

    /** J = exp(D t), and H = 0. */
    private static final String SYSTEM = """
            kind = "system"
            system.at = [{ time = 0, D = [1], H = [0] }]
            time = { end = 2, steps = 2 }
            analysis.bounds = ["gronwall"]
            """;

    private static final String SAMPLES = """
            kind = "network"
            network = { width = 4, activation = "tanh", space = "euclidean" }
            data.samples = "a.csv"
            mean_field.method = "none"
            time = { end = 0.5, steps = 2 }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", "mean_field.width = 24\n", "training.step_size = 0.125\n"})
    void eachRunHasTheBitsOfTheSameExperimentAlone(String more) throws IOException {
        SweepResult result = run(NETWORK + more, """
                "network.width" = [6, 12]
                network.seed = [1, 2]
                network.activation = [{ hermite = [0, 0, 1] }, { hermite = [0, 1, 1] }]
                """);

        assertThat(result.runs()).hasSize(8).doesNotHaveDuplicates();
        for (Outcome run : result.runs()) {
            Path saved = out().resolve(run.folder());
            Experiment.read(saved.resolve("result.json")).runInto(folder.resolve("alone"), true, Progress.NONE);
            for (String file : List.of("result.json", "neurons.csv")) {
                assertThat(saved.resolve(file)).hasSameBinaryContentAs(folder.resolve("alone/" + file));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            network.dimension = [3, 4]                      |
            time.tolerance = [1e-3, 1e-8]                   |
            data.weights = [[1], [0.5]]                     |
            network.seed = [1, 2]                           | mean_field.width = 16
            network.width = [4, 257]                        | mean_field.method = "particles"
            network.output_weights = [[1], [2, -1]]         | mean_field.width = 16
            network.space = ["sphere", "euclidean"]         | mean_field.width = 16
            data.count = [8, 9];data.seed = [1, 2]          | mean_field.width = 16
            """)
    void limitsThatDifferAreNotShared(String lines, @Nullable String more) throws IOException {
        String base = NETWORK + "analysis.propagator = false\n" + (more == null ? "" : more) + "\n";
        for (Outcome run : run(base, lines.replace(';', '\n')).runs()) {
            Result alone = Experiment.read(out().resolve(run.folder()).resolve("result.json"))
                    .run(Progress.NONE);
            assertThat(run.values())
                    .containsEntry(
                            "function_error", alone.last("function_error").orElseThrow());
        }
    }

    @ParameterizedTest
    @CsvSource({"'', 1", "mean_field.width = 24, 3"})
    void runsWithTheSameLimitShareItsName(String more, int limits) throws IOException {
        var names = new HashSet<String>();
        read(NETWORK + more + "\n", "network.width = [6, 12]\nnetwork.seed = [1, 2, 3]")
                .on((batch, listener) -> {
                    batch.tasks().stream()
                            .filter(task -> task.folder().contains("seed"))
                            .map(Task::limit)
                            .forEach(names::add);
                    new LocalRunner(Schedule.NEVER).run(batch, listener);
                })
                .runInto(out(), false, Progress.NONE);
        assertThat(names).hasSize(limits);
    }

    @Test
    void theTableHasARowForEachRunAndTheLastValueOfEachSeries() throws IOException {
        run(SYSTEM, "\"system.at[1].D\" = [[1], [-3]]\ntime.end = [1, 2.5]");

        List<String> lines = Files.readAllLines(out().resolve("sweep.csv"));
        assertThat(lines.get(0)).isEqualTo("\"system.at[1].D\",time.end,t,log_j,log_psi,log_bound_gronwall,folder");
        assertThat(lines).hasSize(5);
        assertThat(lines.get(4)).startsWith("\"[-3]\",2.5,2.5,");
        assertThat(Double.parseDouble(lines.get(4).split(",", -1)[3])).isCloseTo(-7.5, within(1e-7));
    }

    @Test
    void keysOnOneLineChangeTogetherAndTheFirstGivesTheExponent() throws IOException {
        // With D = 3 and T = log x, the norm of Ψ is x³, whatever the number x of output times.
        SweepResult result = run(
                SYSTEM.replace("D = [1]", "D = [3]"),
                "\"time.steps, time.end\" = [[2, %s], [5, %s], [9, %s]]"
                        .formatted(Math.log(2), Math.log(5), Math.log(9)));

        Scaling psi = result.mainScalings().get(0);
        assertThat(result.runs()).hasSize(3);
        assertThat(psi.quantity()).isEqualTo("log_psi");
        assertThat(psi.exponent().value()).isCloseTo(3, within(1e-6));
        assertThat(psi.exponent().hasInterval()).isFalse();
    }

    @Test
    void flowsAreSweptAndTheirSingleNumbersAreColumns() throws IOException {
        SweepResult result = run("""
                kind = "flow"
                target.uniform = { low = [0], high = [1] }
                schedule = { sigma = "geometric", sigma_min = 0.1 }
                train = { hidden = [4], batch = 8, steps = 5 }
                """, "train.seed = [1, 1234567890123456789]\ntrain.hidden = [[4], [4, 4]]");

        assertThat(result.runs().stream().map(run -> run.values().get("train.final_loss")))
                .doesNotContainNull()
                .doesNotHaveDuplicates();
        assertThat(out().resolve("sweep.csv"))
                .content()
                .contains("\n1234567890123456789,\"[4, 4]\",")
                .doesNotContain("seconds");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "network.widht" = [4]                               | Did you mean width?
            netwrk.width = [4]                                  | Did you mean network?
            seed = [1]                                          | written with its table
            network.width = [4, -1]                             | with network.width = -1
            network.activation = ["tanh", "rleu"]               | Did you mean "relu"?
            network.width = []                                  | has no values
            network.width = 4                                   | write [4]
            network.seed = [1, 2, 1]                            | network.seed = 1 is listed twice
            network.activation = ["erf", "ERF"]                 | is the same experiment
            time.end = [1, 1.0]                                 | remove one
            network.seed = [1];"network.seed" = [2]             | is given twice
            time = [{ end = 1 }];"time.end" = [2]               | is also set by
            "network..seed" = [1]                               | this is no key
            "network.activation.hermite[4]" = [1]               | has the entries 1 to 3
            "network.activation.hermite.x" = [1]                | hermite[1].x
            "network.width, time.end" = [[4, 1], [8]]           | a list of 2 values
            network.neurons = ["gone.csv"]                      | remove one of them
            ;                                                   | at least one line
            """)
    void wrongInputIsRefusedBeforeAnyRunStarts(String lines, String message) {
        assertThatThrownBy(() -> run(NETWORK, lines.replace(';', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
        assertThat(out()).doesNotExist();
    }

    @Test
    void aMillionCombinationsAreRefused() {
        String hundred = Stream.iterate(1, n -> n + 1).limit(100).toList().toString();
        assertThatThrownBy(() ->
                        read(NETWORK, "network.seed = %1$s\nnetwork.width = %1$s\ntime.end = %1$s".formatted(hundred)))
                .hasMessageContaining("1,000,000 combinations");
    }

    @Test
    void aRunThatFailsIsListedAndTheOthersAreKept() throws IOException {
        SweepResult result = run(NETWORK, "network.width = [4, 2000000000, 8]");

        assertThat(result.failures())
                .singleElement()
                .satisfies(run -> assertThat(run.failure().orElseThrow()).contains("memory"));
        assertThat(Files.readAllLines(out().resolve("sweep.csv")).get(2))
                .startsWith("2000000000,,")
                .contains("memory");
        assertThat(run(NETWORK, "network.width = [4, 2000000000, 8]").reused()).isEqualTo(2);
    }

    @Test
    void afterAnInterruptionOnlyTheMissingRunsAreDone() throws IOException {
        Sweep sweep = read(SYSTEM, "time.end = [1, 2, 3, 4]");
        assertThatThrownBy(() -> sweep.on((batch, listener) -> {
                            new LocalRunner(Schedule.NEVER)
                                    .run(
                                            new Batch(
                                                    batch.tasks().subList(0, 3),
                                                    batch.inputs(),
                                                    batch.folder(),
                                                    batch.notes()),
                                            listener);
                            throw new IllegalStateException("cut short");
                        })
                        .runInto(out(), false, Progress.NONE))
                .hasMessage("cut short");

        assertThat(sweep.runInto(out(), false, Progress.NONE).reused()).isEqualTo(3);
        sweep.runInto(folder.resolve("whole"), false, Progress.NONE);
        assertThat(out().resolve("sweep.csv")).hasSameBinaryContentAs(folder.resolve("whole/sweep.csv"));
    }

    @Test
    void valuesAndKeysComeAndGoAndNoRunIsDoneTwice() throws IOException {
        run(SYSTEM, "time.end = [1, 2]");
        assertThat(run(SYSTEM, "time.end = [3, 2.0, 1]").reused()).isEqualTo(2);
        assertThat(run(SYSTEM, "time.end = [4]").runs()).hasSize(1);
        assertThat(run(SYSTEM, "time.end = [1, 2, 3, 4]\ntime.steps = [2, 3]").reused())
                .isEqualTo(4);
        assertThat(Sweep.read(out().resolve("result.json"))
                        .runInto(out(), false, Progress.NONE)
                        .reused())
                .isEqualTo(8);
    }

    @Test
    void aChangedExperimentNeedsForceAndReusesNothing() throws IOException {
        Outcome first = run(SYSTEM, "time.end = [1, 2]").runs().get(0);
        String table = Files.readString(out().resolve("sweep.csv"));
        Sweep changed = read(SYSTEM.replace("D = [1]", "D = [2]"), "time.end = [1, 2]");

        assertThatThrownBy(() -> changed.runInto(out(), false, Progress.NONE))
                .hasMessageContainingAll("system.at[1].D was [1] and is now [2]", "--force");
        assertThatThrownBy(() -> run(SYSTEM, "time.steps = [2, 3]")).hasMessageContaining("it sweeps time.end");
        assertThat(out().resolve("sweep.csv")).hasContent(table);
        assertThat(changed.runInto(out(), true, Progress.NONE).reused()).isZero();
        assertThat(out().resolve(first.folder()).resolve("result.json")).exists();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"network.seed = [1, 2] | 0", "data.samples = ['a.csv', 'b.csv'] | 1"},
            quoteCharacter = '`')
    void aChangedTableNeedsForceAndItsRunsAreDoneAgain(String line, int kept) throws IOException {
        Files.writeString(folder.resolve("a.csv"), "x,y\n1,2\n3,1\n");
        Files.writeString(folder.resolve("b.csv"), "x,y\n1,0\n2,1\n");
        run(SAMPLES, line);
        assertThat(Sweep.read(out().resolve("result.json"))
                        .runInto(out(), false, Progress.NONE)
                        .reused())
                .isEqualTo(2);
        Files.writeString(folder.resolve("a.csv"), "x,y\n1,2\n3,5\n");

        assertThatThrownBy(() -> run(SAMPLES, line)).hasMessageContaining("had other contents");
        assertThat(read(SAMPLES, line).runInto(out(), true, Progress.NONE).reused())
                .isEqualTo(kept);
    }

    @Test
    void aRunThatAnotherBuildSavedIsComputedAgain() throws IOException {
        Outcome first = run(SYSTEM, "time.end = [1, 2]").runs().get(0);
        Path file = out().resolve(first.folder()).resolve("result.json");
        String saved = Files.readString(file);
        assertThat(Version.build()).matches("\\p{XDigit}{8,}");
        Files.writeString(file, saved.replace(Version.build(), "0"));

        assertThat(run(SYSTEM, "time.end = [1, 2]").reused()).isEqualTo(1);
        assertThat(file).hasContent(saved);
    }

    @Test
    void longSeedsKeepEveryDigitWhenTheResultIsRunAgain() throws IOException {
        run(NETWORK, "network.seed = [1234567890123456789, # a comment\n  -2234567890123456789]");
        String table = Files.readString(out().resolve("sweep.csv"));
        assertThat(table).contains("\n1234567890123456789,", "\n-2234567890123456789,");

        Sweep.read(out().resolve("result.json")).runInto(out(), false, Progress.NONE);
        assertThat(out().resolve("sweep.csv")).hasContent(table);
    }

    @Test
    void aSweepWhoseRunsAllFailedMayBeMendedWithoutForce() throws IOException {
        String seeds = "network.seed = [1, 2]";
        assertThat(run(NETWORK.replace("8", "2000000000"), seeds).failures()).hasSize(2);
        assertThat(run(NETWORK, seeds).failures()).isEmpty();
    }

    @Test
    void aFitOverSomeOfTheValuesSaysSo() throws IOException {
        SweepResult result = run(NETWORK, "network.width = [4, 2000000000, 8]");

        assertThat(result.scope(result.mainScalings().get(0))).isEqualTo("network.width from 4 to 8 (2 values only)");
        assertThat(Files.readAllLines(out().resolve("fits.csv")).get(1)).contains(",2,4,8,either,");
    }

    @Test
    void aNoteNamesTheRunsThatItIsAbout() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "x,y\n1,2\n3,1\n");
        String base = SAMPLES.replace("mean_field.method = \"none\"", "mean_field.width = 16");
        assertThat(run(base, "network.activation = ['tanh', 'relu']").notes())
                .anySatisfy(note ->
                        assertThat(note).containsSubsequence("the run with network.activation = \"relu\": ", "ReLU"));
    }

    @Test
    void aBoundWhoseConditionFailsIsKept() throws IOException {
        SweepResult result = run("""
                kind = "system"
                system = { example = "rise-and-fall", dimension = 4 }
                time.steps = 1
                analysis.bounds = ["cor5_2"]
                """, "time.end = [4, 5]");

        assertThat(result.runs()).hasSize(2).allSatisfy(run -> {
            assertThat(run.values().get("condition_cor5_2")).isGreaterThan(2);
            assertThat(run.values().get("log_bound_cor5_2"))
                    .isGreaterThan(run.values().get("log_psi"));
        });
        assertThat(result.mainQuantities()).contains("log_bound_cor5_2");
    }

    @Test
    void anExponentialHasARateAndNoExponent() throws IOException {
        // The norm is e^T.
        run(SYSTEM, "time.end = [1, 2, 4, 8]");

        List<String> lines = Files.readAllLines(out().resolve("fits.csv"));
        List<String> header = List.of(lines.get(0).split(",", -1));
        assertThat(lines.subList(1, lines.size())).hasSize(3).allSatisfy(line -> {
            String[] cells = line.split(",", -1);
            assertThat(cells[header.indexOf("law")]).isEqualTo("exponential");
            assertThat(cells[header.indexOf("exponent")]).isEmpty();
            assertThat(Double.parseDouble(cells[header.indexOf("rate")])).isCloseTo(1, within(1e-7));
        });
    }

    @Test
    void aStatedErrorIsInTheMeanUnlessTheStoredTablesLackIt() throws IOException {
        SweepResult result = run("""
                kind = "flow"
                target.uniform = { low = [0], high = [1] }
                schedule = { sigma = "geometric", sigma_min = 0.1 }
                """, "evaluate.count = [8, 16]");
        assertThat(distance(SweepResult.read(out())).estimate().standardError())
                .isEqualTo(result.runs().get(0).values().get("evaluate.w1_standard_error"), within(1e-15));
        assertThat(result.notes()).anyMatch(note -> note.contains("not the luck of a seed"));

        Path file = out().resolve("result.json");
        Files.writeString(file, Files.readString(file).replace("\"means_include_stated_errors\": true,", ""));
        assertThat(distance(SweepResult.read(out())).estimate().hasInterval()).isFalse();
    }

    @Test
    void anUnresolvedValueIsOnlyALowerBound() throws IOException {
        String flow = """
                kind = "flow"
                target.mixture = [{ weight = 1, mean = [0], covariance = [[4]] }]
                schedule.sigma = "geometric"
                lipschitz = {}
                """;
        String line = "schedule.sigma_min = [0.1, 0.2]";
        Path file = out().resolve(run(flow, line).runs().get(0).folder()).resolve("result.json");
        Files.writeString(
                file,
                Files.readString(file).replace("amplification_resolved\": true", "amplification_resolved\": false"));

        SweepResult result = run(flow, line);
        assertThat(result.rowsOfMeans(List.of("lipschitz.log_amplification"), Reading::show))
                .extracting(row -> row.get(2).startsWith("at least "))
                .containsExactly(true, false);
        assertThat(out().resolve("sweep.csv")).content().contains(",lipschitz.log_amplification_at_least,");
        assertThat(out().resolve("fits.csv")).content().doesNotContain("log_amplification");
    }

    @Test
    void theVelocitiesOfProbesAreColumns() throws IOException {
        // A centred Gaussian's field is linear in x.
        SweepResult result = run("""
                kind = "flow"
                target.mixture = [{ weight = 1, mean = [0], covariance = [[4]] }]
                schedule = { sigma = "geometric", sigma_min = 0.1 }
                probes = [{ t = 0.5 }]
                """, "'probes[1].x' = [[1], [3]]");

        double[] velocities = result.runs().stream()
                .mapToDouble(run -> run.values().getOrDefault("probes[1].velocity[1]", Double.NaN))
                .toArray();
        assertThat(velocities[1] / velocities[0]).isCloseTo(3, within(1e-12));
    }

    @Test
    void aSweepAndASingleRunDoNotReplaceEachOther() throws IOException {
        Experiment single = Experiment.read(Files.writeString(folder.resolve("single.toml"), SYSTEM));
        Sweep sweep = read(SYSTEM, "time.end = [1, 2]");
        sweep.runInto(out(), false, Progress.NONE);
        single.runInto(folder.resolve("single"), false, Progress.NONE);

        assertThatThrownBy(() -> single.runInto(out(), false, Progress.NONE))
                .hasMessageContaining("different experiment");
        assertThatThrownBy(() -> sweep.runInto(folder.resolve("single"), false, Progress.NONE))
                .hasMessageContaining("a single run");
    }

    @Test
    void twoSweepsCannotUseOneFolderAtOnce() throws IOException {
        Sweep sweep = read(SYSTEM, "time.end = [1]");
        assertThatThrownBy(() ->
                        sweep.runInto(out(), false, (stage, fraction) -> sweep.runInto(out(), true, Progress.NONE)))
                .hasMessageContaining("another run is writing here");
    }

    @Test
    void usersTextStaysTextInASpreadsheet() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "x,=1+1,@b,\"c,d\"\n1,2,3,4\n3,1,0,2\n");
        run(SAMPLES, "data.label = ['=1+1', '@b', 'c,d']");

        assertThat(Files.readAllLines(out().resolve("sweep.csv")).stream()
                        .skip(1)
                        .map(line -> line.split(",0.5,", 2)[0]))
                .containsExactly("\"'=1+1\"", "\"'@b\"", "\"c,d\"");
    }

    @Test
    void theFunctionErrorFallsAsTheTheoryOfInfiniteWidthSays() throws IOException {
        SweepResult result = run(
                """
                kind = "network"
                network = { dimension = 6, activation = { hermite = [0, 0, 0, 0, 1] } }
                data.teacher = "single-index"
                time = { end = 1.5, steps = 1 }
                analysis = { propagator = false, bounds = [] }
                """,
                "network.width = [128, 512, 2048]\nnetwork.seed = "
                        + Stream.iterate(1, n -> n + 1).limit(32).toList());

        Scaling error = result.mainScalings().get(0);
        assertThat(-1.0).isBetween(error.exponent().low(), error.exponent().high());
        assertThat(error.exponent().high() - error.exponent().low()).isLessThan(0.3);
        assertThat(result.infiniteWidthConstant(error).orElseThrow()).isCloseTo(0.48, within(0.01));
        assertThat(error.means())
                .allSatisfy(mean -> assertThat(error.x(mean) * mean.estimate().value())
                        .isCloseTo(
                                0.48, within(3 * error.x(mean) * mean.estimate().standardError())));
    }

    private static Mean distance(SweepResult result) {
        return result.mainCurves().get(0).means().get(0);
    }

    private Path out() {
        return folder.resolve("out");
    }

    private Sweep read(String base, String lines) throws IOException {
        return Sweep.read(Files.writeString(folder.resolve("sweep.toml"), base + "[sweep]\n" + lines + "\n"));
    }

    private SweepResult run(String base, String lines) throws IOException {
        Sweep sweep = read(base, lines);
        return Parallel.withThreads(3, () -> sweep.runInto(out(), false, Progress.NONE));
    }
}
