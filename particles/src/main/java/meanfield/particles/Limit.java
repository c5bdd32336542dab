package meanfield.particles;

import java.util.Optional;
import meanfield.core.Checks;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.propagator.TimeGrid;

/** How the mean-field limit is computed. */
public abstract sealed class Limit permits ParticleLimit {
    Limit() {}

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

    abstract MeanField solve(Dynamics dynamics, int networkWidth, long seed, TimeGrid grid, Progress progress);
}
