package meanfield.experiments.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import meanfield.core.NumericalException;
import meanfield.core.Progress;
import meanfield.experiments.Experiment;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.InputException;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.settings.Settings.Input;
import meanfield.experiments.table.Csv;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultFolderTest {
    private static final Provenance FIRST = provenance(1.0, "/data/a.csv", "11");
    private static final List<String> EXTRA = List.of("extra.csv");

    @TempDir
    Path folder;

    @Test
    void theSameExperimentReplacesItsResultsWhereverItsTablesLie() throws IOException {
        save(FIRST, EXTRA, false, 1);
        save(provenance(1.0, "/moved/b.csv", "11"), EXTRA, false, 2);
        assertThat(folder.resolve("series.csv")).hasContent("t\n2.0");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("result.json", "series.csv", "extra.csv");
    }

    @Test
    void otherSettingsOrContentsAreRefusedByName() {
        save(FIRST, EXTRA, false, 1);
        assertThatThrownBy(() -> save(provenance(2e-9, "/data/a.csv", "11"), EXTRA, false, 2))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("time.end was 1.0 and is now 2.0E-9", "--force");
        assertThatThrownBy(() -> save(provenance(1.0, "/data/a.csv", "22"), EXTRA, false, 2))
                .hasMessageContaining("data.samples had other contents");
        assertThat(folder.resolve("series.csv")).hasContent("t\n1.0");
    }

    @Test
    void forceReplacesAllOfTheOldResultAndNothingElse() throws IOException {
        save(FIRST, EXTRA, false, 1);
        Files.writeString(folder.resolve("mine.txt"), "mine");
        save(provenance(2.0, "/data/a.csv", "11"), List.of(), true, 2);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("result.json", "series.csv", "mine.txt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"result.json", "series.csv", "extra.csv"})
    void aForeignFileIsKept(String name) throws IOException {
        Path mine = Files.writeString(folder.resolve(name), "mine");
        assertThatThrownBy(() -> save(FIRST, EXTRA, false, 1)).hasMessageContainingAll(name, "--force");
        assertThat(mine).hasContent("mine");
        assertThat(folder.toFile().list()).containsExactly(name);
    }

    @Test
    void notEvenForceTouchesAnInput() {
        save(FIRST, EXTRA, false, 1);
        Provenance reading = provenance(1.0, folder.resolve("./extra.csv").toString(), "11");
        assertThatThrownBy(() -> save(reading, EXTRA, true, 2)).hasMessageContaining("this experiment reads");
        save(reading, List.of(), true, 2);
        assertThat(folder.resolve("extra.csv")).hasContent("x\n1.0");
    }

    @Test
    void twoRunsCannotHoldOneFolder() {
        try (var held = ResultFolder.claim(folder, FIRST, EXTRA, false)) {
            assertThatThrownBy(() -> save(FIRST, EXTRA, true, 2)).hasMessageContaining("another run");
            held.save(result(EXTRA, 1));
        }
        assertThat(folder.resolve("series.csv")).hasContent("t\n1.0");
    }

    @Test
    void aClaimThatSavesNothingLeavesNothing() {
        ResultFolder.claim(folder.resolve("a/b"), FIRST, EXTRA, false).close();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFolderThatCannotBeMadeIsRefusedWhenClaimed() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "");
        for (Path out : List.of(file, file.resolve("below"))) {
            assertThatThrownBy(() -> ResultFolder.claim(out, FIRST, EXTRA, true))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("cannot be written");
        }
        assertThat(file).isRegularFile();
    }

    @Test
    void aFailedWriteLeavesEveryEarlierFileWhole() {
        save(FIRST, List.of(), false, 1);
        var files = new LinkedHashMap<String, Staging.Contents>();
        files.put("series.csv", out -> out.write("new"));
        files.put("result.json", out -> {
            throw new IOException("No space left on device");
        });
        assertThatThrownBy(() -> new Staging(folder).replace(files)).isInstanceOf(IOException.class);
        assertThat(folder.resolve("series.csv")).hasContent("t\n1.0");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("result.json", "series.csv");
    }

    @Test
    void aRunKilledBetweenItsRenamesIsFinishedByTheNext() throws IOException {
        save(FIRST, EXTRA, false, 1);
        Path ready = Files.createDirectory(folder.resolve(".meanfield.ready"));
        Files.move(folder.resolve("result.json"), ready.resolve("result.json"));
        Files.createFile(folder.resolve(".meanfield.lock"));
        ResultFolder.claim(folder, FIRST, EXTRA, false).close();
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("result.json", "series.csv", "extra.csv");
    }

    @Test
    void noResultHoldsANumberThatIsNotFinite() {
        Result.Builder series =
                Result.builder().series("t", new double[] {3}).series("loss", new double[] {Double.NaN});
        assertThatThrownBy(series::build).isInstanceOf(NumericalException.class).hasMessageContaining("t = 3 loss");
        Result entry = Result.builder().entry("x", Double.POSITIVE_INFINITY).build();
        assertThatThrownBy(() -> ResultFile.format(FIRST, entry)).isInstanceOf(NumericalException.class);
    }

    @Test
    void formatOneIsStillReadAndRun() throws URISyntaxException {
        Path sample =
                Path.of(ResultFolderTest.class.getResource("format-1.json").toURI());
        assertThat(ResultFile.read(sample).files()).containsExactly("series.csv", "pairs.csv");
        Experiment.read(sample).runInto(folder, false, Progress.NONE);
        Map<String, Object> stored = Documents.readJson(TextFile.read(sample));
        Map<String, Object> fresh = Documents.readJson(TextFile.read(folder.resolve("result.json")));
        assertThat(fresh)
                .usingRecursiveComparison()
                .ignoringFields("program_version", "program_build", "description")
                .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-6, Double.class)
                .isEqualTo(stored);
    }

    @Test
    void aLaterFormatIsRefused() throws IOException {
        Path file = Files.writeString(folder.resolve("result.json"), "{\"format_version\": 99, \"experiment\": {}}");
        assertThatThrownBy(() -> ResultFile.read(file)).hasMessageContaining("format 99");
    }

    private static Provenance provenance(double end, String table, String digest) {
        return new Provenance(
                Map.of("time", Map.of("end", end), "data", Map.of("samples", table)),
                Map.of("data.samples", new Input(table, digest)));
    }

    private static Result result(List<String> files, double value) {
        Result.Builder result = Result.builder().series("t", new double[] {value});
        files.forEach(name -> result.table(name, Csv.ofColumns(Map.of("x", new double[] {value}))));
        return result.build();
    }

    private void save(Provenance provenance, List<String> files, boolean force, double value) {
        try (var claimed = ResultFolder.claim(folder, provenance, files, force)) {
            claimed.save(result(files, value));
        }
    }
}
