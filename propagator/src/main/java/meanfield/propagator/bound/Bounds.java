package meanfield.propagator.bound;

import java.util.List;

/** The bounds by name. λ(A) is the top eigenvalue of (A + Aᵀ)/2. */
public final class Bounds {
    /** Grönwall's bound, log ‖Ψ‖ ≤ ∫λ(D). It bounds ‖J‖ too. */
    public static final Bound GRONWALL = GrowthBound.GRONWALL;

    /** The logarithmic norm, log ‖Ψ‖ ≤ ∫λ(D − H). */
    public static final Bound LOG_NORM = GrowthBound.LOG_NORM;

    private Bounds() {}

    public static List<Bound> all() {
        return List.of(GRONWALL, LOG_NORM);
    }
}
