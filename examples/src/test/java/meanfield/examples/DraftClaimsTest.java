package meanfield.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import meanfield.core.Progress;
import meanfield.experiments.Experiment;
import meanfield.experiments.result.Result;
import meanfield.propagator.search.Conjecture;
import meanfield.propagator.search.Counterexample;
import meanfield.propagator.search.CounterexampleSearch;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DraftClaimsTest {
    static Stream<Conjecture> literalReadings() {
        return Stream.of(PrintedCorollaries::fourWithPseudoInverse, PrintedCorollaries::fiveForAnyNorm);
    }

    @ParameterizedTest
    @MethodSource("literalReadings")
    void theSearchRefutesALiteralReadingWithAFileThatRuns(Conjecture reading, @TempDir Path folder) throws IOException {
        Counterexample found =
                CounterexampleSearch.find(reading, 2, TestAConjecture.TRIALS).orElseThrow();
        Path file = Files.writeString(folder.resolve("found.toml"), found.toExperiment());
        Result result = Experiment.read(file).run(Progress.NONE);
        assertThat(result.last("log_psi").orElseThrow())
                .isCloseTo(found.logNorm(), within(1e-7))
                .isGreaterThan(found.logBound());
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.3, 0.6})
    void propositionSevenHolds(double decay) {
        AlternatingClaims.Measured measured = AlternatingClaims.measure(decay);
        assertThat(measured.items().hold()).isTrue();
        assertThat(measured.items().j()).isCloseTo(1, within(1e-6));
        assertThat(measured.logNorm()).isGreaterThan(measured.claimed());
    }
}
