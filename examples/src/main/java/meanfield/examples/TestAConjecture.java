package meanfield.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.OptionalDouble;
import meanfield.propagator.Propagators;
import meanfield.propagator.bound.Bounds;
import meanfield.propagator.search.Conjecture;
import meanfield.propagator.search.Counterexample;
import meanfield.propagator.search.CounterexampleSearch;

/**
 * Searches for systems that break three false bounds and one true one, and prints each as an experiment file. Given a
 * folder as the argument, it saves the files there too.
 */
public final class TestAConjecture {
    static final int TRIALS = 100_000;

    private TestAConjecture() {}

    public static void main(String[] arguments) throws IOException {
        Conjecture hOnlyHelps = (system, end) ->
                OptionalDouble.of(Propagators.of(system).j(end, 0).logNorm());
        Optional<Counterexample> found = CounterexampleSearch.find(hOnlyHelps, 1, 2000);
        report("h-only-helps", found, arguments);
        report(
                "corollary-4-with-a-pseudo-inverse",
                CounterexampleSearch.find(PrintedCorollaries::fourWithPseudoInverse, 1, TRIALS),
                arguments);
        report(
                "corollary-5-with-a-large-h",
                CounterexampleSearch.find(PrintedCorollaries::fiveForAnyNorm, 1, TRIALS),
                arguments);
        report("cor5_2", CounterexampleSearch.find(Conjecture.of(Bounds.COR5_2), 1, 240), arguments);
    }

    private static void report(String name, Optional<Counterexample> found, String[] arguments) throws IOException {
        System.out.println("## " + name);
        System.out.println(found.map(Counterexample::toExperiment).orElse("No counterexample was found."));
        if (found.isPresent() && arguments.length > 0) {
            Path file = Files.createDirectories(Path.of(arguments[0])).resolve(name + ".toml");
            Files.writeString(file, found.get().toExperiment(), StandardOpenOption.CREATE_NEW);
        }
    }
}
