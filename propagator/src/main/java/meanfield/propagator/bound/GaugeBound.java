package meanfield.propagator.bound;

import java.util.Locale;
import meanfield.core.Progress;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.lyapunov.Gauge;
import meanfield.propagator.lyapunov.Gauged;
import meanfield.propagator.lyapunov.Relaxation;
import meanfield.propagator.system.LinearSystem;

/** The optimum of a {@link Relaxation} as a bound. */
record GaugeBound(Relaxation relaxation) implements Bound {
    @Override
    public String key() {
        return relaxation.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public BoundResult evaluate(LinearSystem system, TimeGrid grid, Progress progress) {
        return BoundResult.unlessRefused(() -> BoundResult.of(optimum(system, grid, progress)));
    }

    /** At R = 0 the costs are the growth bounds, whose own quadrature is finer than that of a gauge. */
    private Gauged optimum(LinearSystem system, TimeGrid grid, Progress progress) {
        Gauged found = Gauged.remembered(
                progress.checkpoint(),
                key(),
                inside -> relaxation.optimise(
                        system, grid.start(), grid.end(), part -> progress.report(key(), part), inside));
        Bound plain = relaxation == Relaxation.DIAGONAL ? GrowthBound.LOG_NORM : GrowthBound.GRONWALL;
        double atZero = plain.evaluate(system, grid, progress).logBound().orElseThrow();
        return found.logBound() < atZero
                ? found
                : new Gauged(Gauge.zero(grid.start(), grid.end(), found.gauge().width()), atZero);
    }
}
