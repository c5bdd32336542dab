package meanfield.propagator.bound;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import meanfield.core.Progress;
import meanfield.propagator.TimeGrid;
import meanfield.propagator.lyapunov.Relaxation;
import meanfield.propagator.system.LinearSystem;
import meanfield.propagator.volterra.Corollaries;
import meanfield.propagator.volterra.Factorisation;
import org.jspecify.annotations.Nullable;

/** The bounds by name. λ(A) is the top eigenvalue of (A + Aᵀ)/2. */
public final class Bounds {
    /** Grönwall's bound, log ‖Ψ‖ ≤ ∫λ(D). It bounds ‖J‖ too. */
    public static final Bound GRONWALL = GrowthBound.GRONWALL;

    /** The logarithmic norm, log ‖Ψ‖ ≤ ∫λ(D − H). */
    public static final Bound LOG_NORM = GrowthBound.LOG_NORM;

    /** Burton's Proposition 1 for (1.14). It needs H to be invertible, and gives no bound when its condition fails. */
    public static final Bound BURTON = new VolterraBound(Factorisation.BURTON);

    /** Corollary 4(1), the Volterra equation for Δ itself. */
    public static final Bound COR4_1 = new VolterraBound(Factorisation.COR4_1);

    /** Corollary 4(2), the equation for H^½ Δ. */
    public static final Bound COR4_2 = new VolterraBound(Factorisation.COR4_2);

    /** Corollary 5(1), the equation for the part of Δ in the ranges of H. */
    public static final Bound COR5_1 = new VolterraBound(Factorisation.COR5_1);

    /** Corollary 5(2), the equation for H^½ Δ within the range of H, which may turn. */
    public static final Bound COR5_2 = new VolterraBound(Factorisation.COR5_2);

    /** The best diagonal metric, (3.9). */
    public static final Bound DIAGONAL = new GaugeBound(Relaxation.DIAGONAL);

    /** The best diagonal metric with H replaced by a penalty, (3.14). */
    public static final Bound DELOCALISED = new GaugeBound(Relaxation.DELOCALISED);

    private Bounds() {}

    /** Returns the function that evaluates any bound on one system, and does once what several bounds have in common. */
    public static Function<Bound, BoundResult> on(LinearSystem system, TimeGrid grid, Progress progress) {
        return new Function<>() {
            private final Map<GrowthBound, BoundResult> growthBounds = new EnumMap<>(GrowthBound.class);
            private @Nullable Corollaries corollaries;

            @Override
            public BoundResult apply(Bound bound) {
                if (bound instanceof GrowthBound growth) {
                    return growthBounds.computeIfAbsent(
                            growth, unused -> growth.evaluate(system.hints().compressed(), grid, progress));
                }
                if (bound instanceof GaugeBound gauge) {
                    return gauge.evaluate(system.hints().compressed(), grid, progress, this);
                }
                if (!(bound instanceof VolterraBound volterra)) {
                    return bound.evaluate(system.hints().compressed(), grid, progress);
                }
                if (corollaries == null) {
                    corollaries = new Corollaries(system.hints().compressed(), grid.start(), grid.end());
                }
                return volterra.evaluate(corollaries, progress);
            }
        };
    }

    public static List<Bound> all() {
        return List.of(GRONWALL, LOG_NORM, BURTON, COR4_1, COR4_2, COR5_1, COR5_2, DIAGONAL, DELOCALISED);
    }
}
