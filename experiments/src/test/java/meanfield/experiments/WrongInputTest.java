package meanfield.experiments;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import meanfield.core.Progress;
import meanfield.experiments.io.InputException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row spoils a sound experiment by one replacement, in which ~ is a new line, and lists words of the message. */
class WrongInputTest {
    private static final String NETWORK = """
            kind = "network"
            [network]
            dimension = 2
            activation = "tanh"
            width = 4
            [data]
            teacher = "single-index"
            [time]
            end = 1
            """;
    private static final String SYSTEM = """
            kind = "system"
            [system]
            [[system.at]]
            time = 0
            D = [1, -1]
            H = [1, 1]
            [time]
            end = 1
            """;
    private static final String EXAMPLE = """
            kind = "system"
            [system]
            example = "relay"
            dimension = 4
            [time]
            end = 1
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeTables() throws IOException {
        Files.writeString(folder.resolve("short.csv"), "x,y\n1,0\n\n0.5,0.5\n");
        Files.writeString(folder.resolve("zero.csv"), "1,1\n0,0\n");
        Files.writeString(folder.resolve("three.csv"), "0,0,1\n");
        Files.writeString(folder.resolve("data.csv"), "y,age,dose\n1,2,7\n3,5,7\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            kind = "network"         | knid = "network"                       | knid & Did you mean kind?
            kind = "network"         | ~                                      | kind is missing & "system"
            "network"                | "mesh"                                 | "mesh" & "flow", "network", "system"
            [network]                | [netwrok]                              | Did you mean network?
            end = 1                  | edn = 1                                | time.edn & Did you mean end?
            end = 1                  | steps = 1                              | time.end is missing
            end = 1                  | end = 1~tolerence = 1e-6               | Did you mean tolerance?
            end = 1                  | end = 1~seed = 3                       | time.seed & belongs under [network]
            end = 1                  | end = "1"                              | time.end = "1" & without quotes
            end = 1                  | end = inf                              | time.end = inf & finite
            end = 1                  | end = 1e999                            | time.end & finite
            end = 1                  | end = 0                                | later than the start
            end = 1                  | end = 1,5                              | line 9 & end = 1,5
            end = 1                  | end\u00A0= 1                           | line 9 & no-break space
            "tanh"                   | “tanh”                                 | left double quotation mark
            end = 1                  | end = 1~end = 2                        | not valid TOML & Duplicate
            end = 1                  | end = 1~steps = 2.5                    | time.steps = 2.5 & whole number
            end = 1                  | end = 1~steps = 99999999999            | time.steps & from 1 to
            end = 1                  | end = 1~tolerance = 0                  | tolerance
            "tanh"                   | "swish"                                | "swish" & "relu" & hermite
            "tanh"                   | { hermit = [1] }                       | Did you mean hermite?
            "tanh"                   | { hermite = [0, nan] }                 | entry 2 is nan
            "tanh"                   | { hermite = [] }                       | list of numbers
            width = 4                | width = 0                              | network.width = 0
            width = 4                | width = "endless"                      | "endless" & "infinite" & whole number
            width = 4                | ~                                      | network.width is missing & neurons
            width = 4                | width = 4~neurons = "short.csv"        | cannot be combined
            width = 4                | neurons = "nowhere.csv"                | nowhere.csv & relative
            width = 4                | neurons = "short.csv"                  | short.csv, line 4 & length
            width = 4                | neurons = "three.csv"                  | 3 numbers & network.dimension is 2
            "tanh"~width = 4         | "relu"~space = "euclidean"~neurons = "zero.csv" | zero.csv, line 2 & no gradient
            dimension = 2            | dimension = 2000000000                 | from 1 to 1000000
            dimension = 2            | dimension = 1                          | at least 2
            dimension = 2            | ~                                      | network.dimension is missing
            "single-index"           | [[1, 0], [1]]                          | row 2 has length 1
            "single-index"           | [1, 0]                                 | list of rows
            "single-index"           | [[1, 0, 0]]                            | data.teacher & network.dimension is 2
            "single-index"           | "single-index"~weights = [1, 2]        | data.weights = [1, 2]
            "single-index"           | "single-index"~samples = "data.csv"    | cannot be combined
            "single-index"           | "single-index"~standardize = true      | does not apply to a teacher
            teacher = "single-index" | samples = "data.csv"~weights = [1]     | does not apply to a table
            teacher = "single-index" | samples = "data.csv"~label = "doses"   | Did you mean "dose"?
            teacher = "single-index" | samples = "data.csv"~standardize = 1   | true or false
            teacher = "single-index" | samples = "data.csv"~categorical = ["dose"] | data.categorical & includes the label
            teacher = "single-index" | samples = "data.csv"~missing = "fill"  | data.missing & "drop"
            teacher = "single-index" | samples = "data.csv"~ignore = ["aeg"]  | ignore & Did you mean "age"?
            teacher = "single-index" | samples = "data.csv"~ignore = [4]      | ignore = [4] & columns 1 to 3
            "single-index"           | "single-index"~header = true           | does not apply to a teacher
            teacher = "single-index" | samples = "short.csv"                  | 1 inputs & network.dimension is 2
            end = 1 | end = 1~[mean_field]~method = "exakt"                        | "exakt" & "exact"
            end = 1 | end = 1~[mean_field]~method = "exact"~width = 8              | mean_field.width & does not apply
            end = 1 | end = 1~[mean_field]~method = "none"~width = 8               | mean_field.width & does not apply
            end = 1 | end = 1~[mean_field]~method = "none"~[analysis]~pairs = true | analysis.pairs & "none"
            end = 1 | end = 1~[analysis]~propagator = false~pairs = true           | needs the propagator
            end = 1 | end = 1~[analysis]~bounds = ["gronwal"]                      | Did you mean "gronwall"?
            end = 1 | end = 1~steps = 2001~[analysis]~pairs = true                 | analysis.pairs & at most 2000
            end = 1 | end = 1~[analysis]~bounds = "gronwall"                       | must be a list
            """)
    void aFaultInANetworkIsNamed(String sound, String spoilt, String words) {
        assertRefused(NETWORK.replace(sound.replace('~', '\n'), spoilt), words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            propagator = true     | analysis.propagator & ReLU
            bounds = ["gronwall"] | analysis.bounds & ReLU
            """)
    void reluOnSamplesRefusesThePropagatorByName(String request, String words) {
        String relu = NETWORK.replace("tanh", "relu").replace("teacher = \"single-index\"", "samples = \"data.csv\"");
        assertRefused(relu + "[analysis]~" + request, words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            H = [1, 1]    | H = [nan, 0]                 | system.at[1].H = [nan, 0]
            H = [1, 1]    | H = [[1, 2], [2, 1]]         | system.at[1] & semidefinite
            H = [1, 1]    | H = [[1, 0.5], [0, 1]]       | system.at[1] & symmetric
            H = [1, 1]    | H = [1, 1, 1]                | system.at[1] & 3
            H = [1, 1]    | H = [[1, 1]]                 | 1 by 2 & square
            H = [1, 1]    | H = [[1, 0], 1]              | row 2 must be a list
            H = [1, 1]    | h = [1, 1]                   | Did you mean H?
            H = [1, 1]    | H = [1, 1]~[[system.at]]~time = -1~D = [0, 0]~H = [0, 0] | system.at[2] & time
            [[system.at]] | [system.at]                  | [[system.at]]
            [system]      | [system]~example = "relay"   | cannot be combined
            [system]      | [system]~dimension = 2       | system.dimension & does not apply
            [system]      | [system]~period = 0          | period
            time = 0      | time = 0.5                   | [time] & cannot start at 0
            end = 1       | end = 1~start = 2            | later than the start, 2
            end = 1       | end = 1~[analysis]~propagator = false | nothing is left
            """)
    void aFaultInASystemIsNamed(String sound, String spoilt, String words) {
        assertRefused(SYSTEM.replace(sound, spoilt), words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "relay"       | "long_relay"               | Did you mean "long-relay"?
            "relay"       | "relay"~decay = 0.5        | system.decay & does not apply
            "relay"       | "relay"~period = 2         | system.period & does not apply
            "relay"       | "long-relay"~strength = -1 | strength
            "relay"       | "alternating"              | system.decay is missing
            dimension = 4 | dimension = 2000000000     | dimension must be at most
            """)
    void aFaultInAnExampleIsNamed(String sound, String spoilt, String words) {
        assertRefused(EXAMPLE.replace(sound, spoilt), words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2000000000 | series = ["convexity"]                   | GiB
            2000000000 | series = ["incoherence"]                 | GiB
            2000000000 | series = ["spectrum"]                    | GiB
            4          | series = ["incoherence"]~starts = 100000 | pairs of times
            """)
    void aMeasureTooLargeIsRefusedBeforeAnythingRuns(String width, String measure, String word) throws IOException {
        String text = NETWORK.replace("4", width) + "steps = 100000\n[measure]\n" + measure.replace('~', '\n');
        Path file = Files.writeString(folder.resolve("x.toml"), text);
        assertThatThrownBy(() -> Experiment.read(file)).hasMessageContainingAll("measure.series", word);
    }

    private void assertRefused(String text, String words) {
        assertThatThrownBy(() -> Experiment.read(Files.writeString(folder.resolve("x.toml"), text.replace('~', '\n')))
                        .run(Progress.NONE))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(folder.toString())
                .hasMessageContainingAll(words.split(" & "));
    }
}
