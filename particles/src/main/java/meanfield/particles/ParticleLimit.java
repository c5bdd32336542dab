package meanfield.particles;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntBiFunction;
import meanfield.core.Progress;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Points;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Stepper;
import meanfield.core.ode.Trajectory;
import meanfield.particles.landscape.Comparison;
import meanfield.particles.pair.Potential;
import meanfield.propagator.TimeGrid;

/** A wider network in place of the limit. */
final class ParticleLimit extends Limit {
    /** The states in a trajectory of a few steps. */
    private static final int STATES_KEPT = 40;

    private final ToIntBiFunction<Model, Integer> width;
    private final Optional<Matrix> start;

    ParticleLimit(ToIntBiFunction<Model, Integer> width, Optional<Matrix> start) {
        this.width = width;
        this.start = start;
    }

    @Override
    double leastBytes(Model model, int networkWidth) {
        return (Stepper.STATES_HELD + STATES_KEPT)
                * (double) width.applyAsInt(model, networkWidth)
                * model.dimension()
                * Double.BYTES;
    }

    @Override
    MeanField solve(Dynamics dynamics, int networkWidth, long seed, TimeGrid grid, Progress progress) {
        Matrix neurons =
                start.orElseGet(() -> dynamics.model().draw(width.applyAsInt(dynamics.model(), networkWidth), ~seed));
        dynamics.model().requireNeurons(neurons);
        Potential[] latest = {dynamics.landscape().potential(dynamics.points(neurons.data()))};
        int summaryLength = dynamics.model().hasHessians() ? latest[0].summary().length : 0;
        boolean summarised = summaryLength > 0 && summaryLength <= neurons.data().length;
        Trajectory path = Trajectory.record(
                dynamics.particles(neurons, grid.start(), potential -> latest[0] = potential),
                grid.end(),
                state -> summarised ? latest[0].summary() : state,
                time -> progress.report("limit", grid.fraction(time)),
                State.NONE,
                progress.checkpoint());
        return new Solved(dynamics, path, summarised, neurons.rows());
    }

    /**
     * @param summarised whether the path is that of the potential's summary, which each step has computed anyway, in place
     *     of the particles. It is where that takes less memory
     */
    private record Solved(Dynamics dynamics, Trajectory path, boolean summarised, int particles) implements MeanField {
        @Override
        public Potential potential(double time) {
            double[] state = path.stateAt(time);
            return summarised
                    ? dynamics.landscape().potential(state)
                    : dynamics.landscape().potential(dynamics.points(state));
        }

        @Override
        public Comparison compare(Points network, double time) {
            double[] state = path.stateAt(time);
            return summarised
                    ? dynamics.landscape().compare(network, state)
                    : dynamics.landscape().compare(network, dynamics.points(state));
        }

        @Override
        public double bytes() {
            return path.bytes();
        }

        /** Two independent networks of widths m and M differ in mean square as 1/m + 1/M. */
        @Override
        public List<String> notes(int width) {
            return List.of(String.format(
                    Locale.ROOT,
                    "%sA network of %,d neurons stands in for the limit, so the errors are biased: for independent starts"
                            + " their squares are too high by an estimated %.0f%% on average, and one run can be further off.",
                    whyNotExact(dynamics.model())
                            .map(why -> "There is no exact limit, because " + why + ". ")
                            .orElse(""),
                    particles,
                    Math.ceil(100.0 * width / particles)));
        }
    }
}
