package meanfield.particles;

import java.util.Optional;
import meanfield.core.Checks;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.propagator.TimeGrid;

/** How the mean-field limit is computed. */
public abstract sealed class Limit permits AutomaticLimit, ExactLimit, ParticleLimit, SharedLimit.View {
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

    /** Lets a network of the {@link #defaultWidth} stand in for the limit. That works for any data, and is biased. */
    public static Limit particles() {
        return new ParticleLimit(
                (model, networkWidth) -> model.widthFrom(defaultWidth(networkWidth)), Optional.empty());
    }

    /** Lets a network of this width stand in for the limit, drawn independently of the one that is studied. */
    public static Limit particles(int width) {
        Checks.requireAtLeast("width", width, 1);
        return new ParticleLimit((model, networkWidth) -> width, Optional.empty());
    }

    /** Lets the network that starts from these neurons, one a row, stand in for the limit. */
    public static Limit particles(Matrix neurons) {
        return new ParticleLimit((model, networkWidth) -> neurons.rows(), Optional.of(neurons));
    }

    /** Returns four times the network's width, and at least 1,024. */
    public static int defaultWidth(int networkWidth) {
        return (int) Math.min(Integer.MAX_VALUE, Math.max(1024, 4L * networkWidth));
    }

    /** Returns the memory that solving takes at least, beside a network of this width. */
    abstract double leastBytes(Model model, int networkWidth);

    /** Returns how many coordinates of a neuron D mixes along this limit. */
    int coreSize(Model model) {
        return model.space().tangentDimension(model.dimension());
    }

    abstract MeanField solve(Dynamics dynamics, int networkWidth, long seed, TimeGrid grid, Progress progress);
}
