package meanfield.particles;

import java.util.List;
import java.util.Locale;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.propagator.TimeGrid;

/** A network of given neurons in place of the limit. */
final class ParticleLimit extends Limit {
    private final Matrix start;

    ParticleLimit(Matrix start) {
        this.start = start;
    }

    @Override
    double leastBytes(Model model, int networkWidth) {
        return ParticleField.STATES_STEPPING * (double) start.data().length * Double.BYTES;
    }

    @Override
    MeanField solve(Dynamics dynamics, int networkWidth, long seed, TimeGrid grid, Progress progress) {
        String note = String.format(
                Locale.ROOT,
                "The network of the %,d given neurons takes the place of the limit, so the errors are distances from that"
                        + " network. Without given neurons they are estimated against the true limit.",
                start.rows());
        return new ParticleField(dynamics, start, grid, List.of(), List.of(note));
    }
}
