package meanfield.propagator.bound;

import java.util.Locale;
import meanfield.core.NumericalException;
import meanfield.core.Progress;
import meanfield.core.TooLargeException;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.system.NotApplicableException;
import meanfield.propagator.volterra.Condition;
import meanfield.propagator.volterra.ConditionAtLeast;
import meanfield.propagator.volterra.Corollaries;
import meanfield.propagator.volterra.Factorisation;
import meanfield.propagator.volterra.Verdict;

/** One of the {@link Corollaries} as a bound. Where its whole condition is not to be had, a lower bound is. */
record VolterraBound(Factorisation factorisation) implements Bound {
    @Override
    public String key() {
        return factorisation.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public BoundResult evaluate(LinearSystem system, TimeGrid grid, Progress progress) {
        return evaluate(new Corollaries(system, grid.start(), grid.end()), progress);
    }

    BoundResult evaluate(Corollaries corollaries, Progress progress) {
        try {
            return BoundResult.of(Verdict.remembered(
                    progress.checkpoint(),
                    key(),
                    inside -> corollaries.evaluate(factorisation, part -> progress.report(key(), part), inside)));
        } catch (NotApplicableException | TooLargeException | NumericalException refusal) {
            boolean infinite = refusal instanceof NotApplicableException why && !why.isOutOfReach();
            String reason = String.valueOf(refusal.getMessage());
            return BoundResult.unlessRefused(() -> {
                ConditionAtLeast atLeast = corollaries.atLeast(factorisation, progress);
                boolean fails = atLeast.value() > Condition.LIMIT;
                return infinite && corollaries.knowsRank()
                        ? BoundResult.of(Status.NOT_APPLICABLE, atLeast, reason)
                        : BoundResult.of(
                                fails ? Status.FAILS : Status.UNDECIDED,
                                atLeast,
                                (infinite ? "to within rounding, " : "the whole condition is out of reach; ") + reason);
            });
        }
    }
}
