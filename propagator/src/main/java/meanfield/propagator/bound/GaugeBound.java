package meanfield.propagator.bound;

import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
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
        return evaluate(system, grid, progress, bound -> bound.evaluate(system, grid, progress));
    }

    /** Does the same with a function that gives the growth bounds, which may have them already. */
    BoundResult evaluate(LinearSystem system, TimeGrid grid, Progress progress, Function<Bound, BoundResult> growth) {
        return BoundResult.unlessRefused(() -> {
            Gauged found = Gauged.remembered(
                    progress.checkpoint(),
                    key(),
                    inside -> relaxation.optimise(system, grid.times(), part -> progress.report(key(), part), inside));
            return BoundResult.of(orZero(found, growth, grid));
        });
    }

    /** At R = 0 the costs are the growth bounds, whose own quadrature is finer than that of a gauge. */
    private Gauged orZero(Gauged found, Function<Bound, BoundResult> growth, TimeGrid grid) {
        double[] atZero = growth.apply(relaxation == Relaxation.DIAGONAL ? GrowthBound.LOG_NORM : GrowthBound.GRONWALL)
                .logBoundOverTime()
                .orElseThrow();
        double[] least = IntStream.range(0, atZero.length)
                .mapToDouble(k -> Math.min(atZero[k], found.logBounds()[k]))
                .toArray();
        return new Gauged(
                found.logBound() < atZero[grid.steps()]
                        ? found.gauge()
                        : Gauge.zero(grid.start(), grid.end(), found.gauge().width()),
                least);
    }
}
