package meanfield.particles;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntBiFunction;
import meanfield.core.Progress;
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
        Summaries summaries = new Summaries(dynamics, neurons);
        Trajectory path = Trajectory.record(
                dynamics.particles(neurons, grid.start(), summaries::see),
                grid.end(),
                state -> state,
                time -> {
                    summaries.keepLatest();
                    progress.report("limit", grid.fraction(time));
                },
                archive -> archive.list(summaries.kept),
                progress.checkpoint());
        return new Solved(dynamics, path, summaries.kept, neurons.rows());
    }

    /**
     * The summary of the potential at each step's end, which the step has computed anyway. With them the coupled
     * neurons, and on samples the loss and the Hessians too, need no pass over the limit's neurons. None are kept if
     * they would take more memory than those.
     */
    private static final class Summaries {
        final List<double[]> kept = new ArrayList<>();
        private Potential latest;

        Summaries(Dynamics dynamics, Matrix start) {
            latest = dynamics.landscape().potential(dynamics.points(start.data()));
            double[] first = dynamics.model().hasHessians() ? latest.summary() : new double[0];
            if (first.length > 0 && first.length <= start.data().length) {
                kept.add(first);
            }
        }

        void see(Potential potential) {
            latest = potential;
        }

        void keepLatest() {
            if (!kept.isEmpty()) {
                kept.add(latest.summary());
            }
        }
    }

    private record Solved(Dynamics dynamics, Trajectory path, List<double[]> summaries, int particles)
            implements MeanField {
        @Override
        public Potential potential(double time) {
            return summaries.isEmpty()
                    ? dynamics.landscape().potential(neurons(time))
                    : dynamics.landscape().potential(path.interpolate(summaries, time), () -> neurons(time));
        }

        @Override
        public Comparison compare(Points network, double time) {
            return summaries.isEmpty()
                    ? dynamics.landscape().compare(network, neurons(time))
                    : dynamics.landscape().compare(network, path.interpolate(summaries, time), () -> neurons(time));
        }

        private Points neurons(double time) {
            return dynamics.points(path.stateAt(time));
        }

        @Override
        public double bytes() {
            return path.bytes()
                    + Double.BYTES
                            * summaries.stream()
                                    .mapToDouble(summary -> summary.length)
                                    .sum();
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
