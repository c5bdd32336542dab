package meanfield.propagator.bound;

import java.util.Locale;
import meanfield.core.Progress;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.volterra.Corollaries;
import meanfield.propagator.volterra.Factorisation;

/** One of the {@link Corollaries} as a bound. */
record VolterraBound(Factorisation factorisation) implements Bound {
    @Override
    public String key() {
        return factorisation.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public BoundResult evaluate(LinearSystem system, TimeGrid grid, Progress progress) {
        return BoundResult.unlessRefused(
                () -> BoundResult.of(Corollaries.evaluate(factorisation, system, grid.start(), grid.end())));
    }
}
