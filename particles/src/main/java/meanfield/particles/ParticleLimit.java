package meanfield.particles;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntBiFunction;
import meanfield.core.Memory;
import meanfield.core.Progress;
import meanfield.core.kernel.Points;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Stepper;
import meanfield.core.ode.Trajectory;
import meanfield.particles.landscape.Comparison;
import meanfield.particles.landscape.Landscape;
import meanfield.particles.pair.Potential;
import meanfield.propagator.TimeGrid;

/** A wider network in place of the limit. */
final class ParticleLimit extends Limit {
    /** The copies of the particles that a {@link Trajectory} asks room for, whatever it keeps. */
    private static final int STATES_STEPPING = Stepper.STATES_HELD + 14;

    /** The copies with a path of a few steps. */
    private static final int STATES_WITH_PATH = Stepper.STATES_HELD + 40;

    private final ToIntBiFunction<Model, Integer> width;
    private final Optional<Matrix> start;

    ParticleLimit(ToIntBiFunction<Model, Integer> width, Optional<Matrix> start) {
        this.width = width;
        this.start = start;
    }

    @Override
    double leastBytes(Model model, int networkWidth) {
        return STATES_STEPPING * (double) width.applyAsInt(model, networkWidth) * model.dimension() * Double.BYTES;
    }

    @Override
    MeanField solve(Dynamics dynamics, int networkWidth, long seed, TimeGrid grid, Progress progress) {
        Matrix neurons =
                start.orElseGet(() -> dynamics.model().draw(width.applyAsInt(dynamics.model(), networkWidth), ~seed));
        dynamics.model().requireNeurons(neurons);
        Landscape landscape = dynamics.landscape();
        var latest = new AtomicReference<>(landscape.potential(dynamics.points(neurons.data())));
        Supplier<double[]> summary = () -> Objects.requireNonNull(latest.get()).summary();
        Stepper stepper = dynamics.particles(neurons, grid.start(), latest::set);
        DoubleConsumer listener = time -> progress.report("limit", grid.fraction(time));

        // Each step computes the summary anyway, and it spares every later pass over the particles.
        int summaryLength = dynamics.model().hasHessians() ? summary.get().length : 0;
        if (summaryLength > 0 && summaryLength <= neurons.data().length) {
            Trajectory path = Trajectory.interpolate(stepper, grid.end(), summary, listener, progress.checkpoint());
            return new Solved(dynamics.model(), neurons.rows(), path, landscape::potential, landscape::compare);
        }
        Memory.require(
                STATES_WITH_PATH * (double) neurons.data().length * Double.BYTES,
                String.format(Locale.ROOT, "the path of a limit of %,d particles", neurons.rows()));
        return new Solved(
                dynamics.model(),
                neurons.rows(),
                Trajectory.record(stepper, grid.end(), listener, progress.checkpoint()),
                state -> landscape.potential(dynamics.points(state)),
                (network, state) -> landscape.compare(network, dynamics.points(state)));
    }

    /** The two functions read what the path holds. */
    private record Solved(
            Model model,
            int particles,
            Trajectory path,
            Function<double[], Potential> potential,
            BiFunction<Points, double[], Comparison> comparison)
            implements MeanField {
        @Override
        public Potential potential(double time) {
            return potential.apply(path.stateAt(time));
        }

        @Override
        public Comparison compare(Points network, double time) {
            return comparison.apply(network, path.stateAt(time));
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
                    whyNotExact(model)
                            .map(why -> "There is no exact limit, because " + why + ". ")
                            .orElse(""),
                    particles,
                    Math.ceil(100.0 * width / particles)));
        }
    }
}
