package meanfield.experiments.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.experiments.Experiment;
import meanfield.experiments.flow.TableDistance;
import meanfield.experiments.io.Documents;
import meanfield.experiments.io.TextFile;
import meanfield.experiments.result.Result;
import meanfield.experiments.settings.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TableOptionsTest {
    private static final Matrix CLEAN = Matrix.of(new double[] {1.5, -2}, new double[] {4, 0.25});
    private static final String MESSY = "id,k,sex,y\nA 1,0.3,m,1\nB 2,0.3,?,9\nC 3,0.30000000000000004,f,3\n";
    private static final String KEYS = "samples = 'data.csv', ignore = ['id'], categorical = [3], missing = 'drop'";

    @TempDir
    Path folder;

    static Stream<Arguments> everyFormGivesTheCleanTable() {
        return Stream.of(
                argumentSet("header of numbers", "7,3\n1.5,-2\n4,0.25", "header = true"),
                argumentSet("below a title", "Prices\n2019,2020\n1.5,-2\n4,0.25", "header = true"),
                argumentSet("header of words", "a,b\n1.5,-2\n4,0.25", "header = true"),
                argumentSet("header in a comment", "# a b\n1.5 -2\n4 0.25", "header = true"),
                argumentSet("years in a comment", "# 2019 2020\n1.5 -2\n4 0.25", "header = true"),
                argumentSet("years and names", ",2019,2020\nx,1.5,-2\ny,4,0.25", "header = true"),
                argumentSet("a year left out", "2019,2020,2021\n1.5,7,-2\n4,7,0.25", "header = true\nignore = 2020"),
                argumentSet("quoted data", "\"1.5\",\"-2\"\n4,0.25", "header = false"),
                argumentSet("no header", "x,1.5,-2\ny,4,0.25", "ignore = [1]"),
                argumentSet("times", "t,a,b\n2020-01-01 12:00,1.5,-2\n2020-01-01 13:00,4,0.25", "ignore = 't'"),
                argumentSet("commas in text", "a;n;b\n1,5;Doe, J;-2\n4;Roe, K;0,25", "ignore = ['N']"),
                argumentSet("text between tabs", "a\tn\tb\n1.5\tx 1; y\t-2\n4\tx 2; z\t0.25", "ignore = ['n']"),
                argumentSet("text between spaces", "1.5 m -2\n4 f 0.25", "ignore = [2]"),
                argumentSet("sparse remarks", "a,b,remark\n1.5,-2,\n4,0.25,\n", "ignore = ['remark']"),
                argumentSet("repeated row names", ",a,b\n0,1.5,-2\n0,4,0.25", "ignore = [1]"),
                argumentSet("gaps", "a,b\nNA,1\n1.5,-2\n1,\n2,\n3,\n,1\n?,2\nNaN,1\n4,0.25", "missing = 'drop'"),
                argumentSet(
                        "a first row without numbers",
                        "n,a,b\nx,NA,NA\ny,1.5,-2\n,4,0.25",
                        "missing = 'drop'\nignore = 1"));
    }

    @ParameterizedTest
    @MethodSource
    void everyFormGivesTheCleanTable(String text, String keys) {
        assertThat(read(text, keys).values()).isEqualTo(CLEAN);
    }

    @Test
    void aFirstRowThatIsDeclaredDataIsKept() {
        assertThat(read("2019,2020,2021\n1.5,2,3", "header = false").values().row(0))
                .containsExactly(2019, 2020, 2021);
        assertThatThrownBy(() -> read("a,b\n1,2\n3,4", "header = false")).hasMessageContaining("line 1");
    }

    @Test
    void categoriesAreSortedAsNumbersOrElseAsText() {
        Table table = read("n,x,c\n10,5,none\n9,6,b\n10.0,7,none\n8,8,NA", "categorical = ['c', 1]\nmissing = 'drop'");
        assertThat(table.names()).containsExactly("n=9", "n=10", "x", "c=b", "c=none");
        assertThat(table.values().data()).containsExactly(0, 1, 5, 0, 1, 1, 0, 6, 1, 0, 0, 1, 7, 0, 1);
        assertThat(table.column("x")).isEqualTo(2);
        assertThat(table.notes()).singleElement().asString().contains("1 of the 4 rows", "line 5");
    }

    @Test
    void droppingHidesNoOtherFault() {
        for (String row : List.of("1", "NA,oops", "inf,1", "1,2,3")) {
            assertThatThrownBy(() -> read("1,2\n3,4\n" + row, "missing = 'drop'"))
                    .hasMessageContaining("line 3");
        }
        assertThatThrownBy(() -> read("1 2 3\n4 5 6\n7 8", "ignore = [3]")).hasMessageContaining("too short");
        assertThatThrownBy(() -> read("x,1\n,2", "categorical = [1]")).hasMessageContaining("line 2");
    }

    @Test
    void twoTablesShareTheirCategories() {
        // One of the two points moves from (1, 0, 0) to (0, 0, 1).
        assertThat(TableDistance.between(read("a,1\nb,1", "categorical = 1"), read("b,1\nc,1", "categorical = 1")))
                .isCloseTo(Math.sqrt(2) / 2, within(1e-15));
    }

    @Test
    void aNetworkOnAMessyTableIsThatOnItsCleanForm() throws IOException {
        Files.writeString(folder.resolve("data.csv"), MESSY);
        Files.writeString(folder.resolve("clean.csv"), "0,-1,1,-1\n0,1,-1,1\n");
        Files.writeString(folder.resolve("start.csv"), "0,1,2\n1,0.5,-1\n");
        String network = """
                kind = "network"
                network = { space = "euclidean", activation = "tanh", neurons = "start.csv", header = true }
                mean_field.method = "none"
                time = { end = 1, steps = 1 }
                data = { %s }
                """;
        Result messy = run(network.replace("%s", KEYS + ", standardize = true"));
        Result clean = run(network.replace("%s", "samples = 'clean.csv'"));
        assertThat(loss(messy)).containsExactly(loss(clean));
        assertThat(loss(messy)[0]).isCloseTo(Math.pow(1 - Math.tanh(1.5), 2), within(1e-14));
        assertThat(String.join(" ", messy.notes())).contains("1 of the 3 rows", "column \"k\" is constant");
    }

    @Test
    void aFlowTakesTheSameKeys() throws IOException {
        Files.writeString(folder.resolve("data.csv"), MESSY);
        Result result = run("""
                kind = "flow"
                target = { %s, standardize = true }
                schedule = { sigma = "linear", sigma_min = 0.01 }
                sample.count = 8
                """.formatted(KEYS));
        Csv samples = Optional.ofNullable(result.tables().get("samples.csv")).orElseThrow();
        assertThat(samples.names()).containsExactly("k", "sex=f", "sex=m", "y");
        for (int i = 0; i < 8; i++) {
            double[] row = samples.values().row(i);
            assertThat(row)
                    .containsExactly(
                            row[3] < 2 ? new double[] {0.3, 0, 1, 1} : new double[] {0.3, 1, 0, 3}, within(0.05));
        }
    }

    private static double[] loss(Result result) {
        return Optional.ofNullable(result.series().get("loss")).orElseThrow();
    }

    private Result run(String experiment) throws IOException {
        return Experiment.read(Files.writeString(folder.resolve("x.toml"), experiment))
                .run(Progress.NONE);
    }

    private static Table read(String text, String keys) {
        TextFile experiment = TextFile.of(Path.of("x.toml"), ("samples = 'data.csv'\n" + keys).getBytes(UTF_8));
        return new Settings(
                        experiment.path(),
                        Documents.readToml(experiment),
                        path -> Optional.of(TextFile.of(path, text.getBytes(UTF_8))))
                .root()
                .get("samples")
                .samples();
    }
}
