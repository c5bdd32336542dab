package meanfield.propagator.search;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import meanfield.core.Checks;
import meanfield.core.NumericalException;
import meanfield.propagator.Propagators;
import meanfield.propagator.system.TabulatedSystem;

/**
 * Looks for a system of two or three unknowns that breaks a conjecture. Each round draws some systems at random, and
 * then varies the one that comes closest for as long as that brings it closer. Finding none proves nothing.
 */
public final class CounterexampleSearch {
    /** The least excess of the logarithm that counts. It is far above the error of the norm. */
    public static final double MARGIN = 1e-3;

    private static final int DRAWS_PER_ROUND = 40;
    private static final int VARIATIONS_PER_ROUND = 80;

    private final Conjecture conjecture;
    private final SplittableRandom random;
    private int trialsLeft;

    private CounterexampleSearch(Conjecture conjecture, long seed, int trials) {
        this.conjecture = conjecture;
        random = new SplittableRandom(seed);
        trialsLeft = trials;
    }

    /** Tries at most so many systems. The same seed gives the same result. */
    public static Optional<Counterexample> find(Conjecture conjecture, long seed, int trials) {
        Checks.requireAtLeast("trials", trials, 1);
        CounterexampleSearch search = new CounterexampleSearch(conjecture, seed, trials);
        while (search.trialsLeft > 0) {
            Optional<Counterexample> found =
                    search.round().map(Trial::outcome).filter(outcome -> outcome.excess() > MARGIN);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private Optional<Trial> round() {
        Optional<Trial> best = Optional.empty();
        for (int k = 0; k < DRAWS_PER_ROUND + VARIATIONS_PER_ROUND && trialsLeft > 0; k++, trialsLeft--) {
            Candidate candidate = k < DRAWS_PER_ROUND || best.isEmpty()
                    ? Candidate.random(random)
                    : best.get().candidate.varied(random, StrictMath.exp(random.nextDouble(-3.5, -0.7)));
            Optional<Trial> trial = attempt(candidate);
            if (trial.isPresent()
                    && (best.isEmpty() || trial.get().score() > best.get().score())) {
                best = trial;
            }
        }
        return best;
    }

    private Optional<Trial> attempt(Candidate candidate) {
        TabulatedSystem system = candidate.system();
        double end = candidate.end();
        OptionalDouble claim = conjecture.logBound(system, end);
        if (claim.isEmpty()) {
            return Optional.empty();
        }
        Checks.require(!Double.isNaN(claim.getAsDouble()), "the conjecture gave NaN; return nothing for no bound");
        try {
            double logNorm = Propagators.of(system).psi(end, 0).logNorm();
            return Optional.of(new Trial(candidate, new Counterexample(system, end, logNorm, claim.getAsDouble())));
        } catch (NumericalException illConditioned) {
            return Optional.empty();
        }
    }

    private record Trial(Candidate candidate, Counterexample outcome) {
        /** Most bounds are tight where nothing happens, so a shortfall counts in proportion to the growth. */
        double score() {
            return outcome.excess() > MARGIN
                    ? outcome.excess()
                    : (outcome.excess() - 10 * MARGIN) / (MARGIN + Math.abs(outcome.logNorm()));
        }
    }
}
