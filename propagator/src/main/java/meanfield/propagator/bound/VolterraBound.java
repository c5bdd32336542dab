package meanfield.propagator.bound;

import java.util.Locale;
import java.util.function.Supplier;
import meanfield.core.Progress;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.volterra.Corollaries;
import meanfield.propagator.volterra.Factorisation;
import meanfield.propagator.volterra.Verdict;

/** One of the {@link Corollaries} as a bound. */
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
        Supplier<Verdict> evaluation = () -> corollaries.evaluate(factorisation);
        return BoundResult.unlessRefused(
                () -> BoundResult.of(Verdict.remembered(progress.checkpoint(), key(), evaluation)));
    }
}
