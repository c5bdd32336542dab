package meanfield.flow.lipschitz;

import meanfield.core.Progress;
import meanfield.flow.field.ExactField;

/**
 * How much a flow really stretches: the largest ‖∂ψ_1(x)/∂x‖ that a search finds over starts x in a box. It is a lower
 * estimate, and the truth that Grönwall's exp(∫Γ_t dt) bounds as long as the path from x stays in the {@link Region}.
 */
public final class Amplification {
    private final double logNorm;
    private final double error;
    private final double[] start;
    private final double[] end;
    private final boolean resolved;

    Amplification(double logNorm, double error, double[] start, double[] end, boolean resolved) {
        this.logNorm = logNorm;
        this.error = error;
        this.start = start;
        this.end = end;
        this.resolved = resolved;
    }

    /** Searches the starts of a region. */
    public static Amplification search(ExactField field, Region region, Progress progress) {
        LipschitzProfile.requireSearchable(field);
        return new AmplificationSearch(region.centred(field), region, progress.checkpoint()).run(progress);
    }

    /** Searches the starts in [−radius, radius]^d. */
    public static Amplification search(ExactField field, double radius, Progress progress) {
        return search(field, Region.fixed(field.dimension(), radius), progress);
    }

    /** Returns log ‖∂ψ_1/∂x‖ at {@link #start}. */
    public double logNorm() {
        return logNorm;
    }

    /** Returns the estimated error of {@link #logNorm} along its path. That of the search is not known. */
    public double error() {
        return error;
    }

    /** Returns the start, to the precision of a double, which between distant modes is too coarse to repeat the path. */
    public double[] start() {
        return start.clone();
    }

    /** Returns where that path ends, from which it can be repeated backward. */
    public double[] end() {
        return end.clone();
    }

    /** Returns false if some paths were too stiff to follow, so that the truth may be far larger. */
    public boolean resolved() {
        return resolved;
    }
}
