package meanfield.particles;

import java.util.Optional;
import meanfield.core.Checks;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.propagator.TimeGrid;

/** How the mean-field limit is computed. */
public abstract sealed class Limit permits AutomaticLimit, ExactLimit, ParticleLimit, SharedLimit.View, StandIn {
    /** The standard error at which a stand-in stops widening, as a share of the value. */
    public static final double DEFAULT_ACCURACY = 0.05;

    Limit() {}

    /** Takes the {@link #exact} limit where there is one. Otherwise it takes {@link #particles()}, and a note says why. */
    public static Limit automatic() {
        return new AutomaticLimit();
    }

    /**
     * Computes the limit itself, with no sampling and at a cost that does not grow with the dimension. It needs neurons on
     * the sphere and a teacher that spans at most three dimensions. The limit starts uniform on the sphere, wherever the
     * network does. It is refined to the run's tolerance; where that would take too long, a note gives the error reached.
     */
    public static Limit exact() {
        return new ExactLimit();
    }

    /** Says why the model has no {@link #exact} limit, if it has none. */
    public static Optional<String> whyNotExact(Model model) {
        return ExactLimit.obstacle(model);
    }

    /** Returns {@link #particlesToAccuracy} at the {@link #DEFAULT_ACCURACY}. That works for any data. */
    public static Limit particles() {
        return particlesToAccuracy(DEFAULT_ACCURACY);
    }

    /**
     * Estimates the errors against the true limit from a network of drawn particles. It widens until, at every output
     * time, the standard errors of the function error and the coupling error are at most this share of their values. It
     * stops sooner where memory ends, and at 64 times the network's width, or 1,024 if that is more. An accuracy below the
     * default raises that width by the square of their ratio.
     */
    public static Limit particlesToAccuracy(double accuracy) {
        Checks.require(accuracy >= 0.001 && accuracy <= 1, "the accuracy must be between 0.001 and 1, not " + accuracy);
        return StandIn.ofAccuracy(accuracy);
    }

    /**
     * Makes the same estimates from so many particles, rounded up to a multiple of 8 for each output weight. It takes more
     * only if the run beside an eighth of them diverges.
     */
    public static Limit particles(int width) {
        Checks.requireAtLeast("width", width, 1);
        return StandIn.ofWidth(width);
    }

    /** Compares with the network that starts from these neurons, one a row, in place of the limit. */
    public static Limit particles(Matrix neurons) {
        return new ParticleLimit(neurons);
    }

    /** Returns the limit to solve first, for a run that may keep its path and has so many bytes for it. */
    Limit plan(Model model, int networkWidth, boolean withPath, double bytes) {
        return this;
    }

    /**
     * Returns the limit to solve next, if this one has left standard errors of up to this share of their values.
     *
     * @param mostGrowth the factor by which its particles may grow, for the memory that their path has taken
     */
    Optional<Limit> widened(double relativeError, double mostGrowth) {
        return Optional.empty();
    }

    /** Returns the limit to solve next, if a part of this one has diverged. */
    Optional<Limit> widest() {
        return Optional.empty();
    }

    /** Returns the share of their values that standard errors are meant to stay within. */
    double accuracy() {
        return Double.POSITIVE_INFINITY;
    }

    /** Returns how many particles are to be drawn, if any. */
    int drawnParticles() {
        return 0;
    }

    /** Returns the memory that solving takes at least, beside a network of this width. */
    abstract double leastBytes(Model model, int networkWidth);

    /** Returns how many coordinates of a neuron D mixes along this limit. */
    int coreSize(Model model) {
        return model.space().tangentDimension(model.dimension());
    }

    abstract MeanField solve(Dynamics dynamics, int networkWidth, long seed, TimeGrid grid, Progress progress);
}
