package meanfield.particles;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleConsumer;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Points;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;
import meanfield.core.ode.Trajectory;
import meanfield.particles.landscape.Comparison;
import meanfield.particles.pair.Potential;
import meanfield.propagator.TimeGrid;

/** A limit solved over an interval of time. */
interface MeanField {
    /** Returns the potential U in which the coupled neurons move. */
    Potential potential(double time);

    Comparison compare(Points network, double time);

    /** Starts coupled neurons. */
    default Network.Path coupled(Dynamics dynamics, Matrix start, TimeGrid grid, Origin origin) {
        Stepper stepper =
                dynamics.coupled(Method.ADAMS, start, grid.start(), this::potential, Dynamics.ANY_STEP, origin);
        return new Network.Flow(stepper, grid.times(), dynamics::points);
    }

    /** Starts one pass over the output times. The listener may hear times that the limit reaches on the way. */
    default Pass pass(Dynamics dynamics, Matrix start, TimeGrid grid, Origin origin, DoubleConsumer listener) {
        return new Pass(coupled(dynamics, start, grid, origin), this::compare);
    }

    /** Keeps the limit at all times, as anything but a {@link #pass} needs, unless that takes more than so many bytes. */
    default void keepPath(double mostBytes, Progress progress) {}

    /** Returns the independent parts of a {@link StandIn}, each solved by itself. Any other limit has none. */
    default List<MeanField> parts() {
        return List.of();
    }

    /** Follows the neurons that start here through the whole run, in long steps, as suits what is tabulated on them. */
    default Track follow(Dynamics dynamics, Matrix start, TimeGrid grid, Checkpoint checkpoint) {
        Stepper stepper = dynamics.coupled(
                Method.DORMAND_PRINCE,
                start,
                grid.start(),
                this::potential,
                Dynamics.ANY_STEP,
                new Origin(dynamics, start));
        Trajectory path = Trajectory.record(stepper, grid.end(), time -> {}, checkpoint);
        Frames frames = dynamics.model().space() == Space.SPHERE
                ? new SphereFrames(path, start.rows(), start.columns())
                : Frames.AXES;
        return new Track(path, start.columns(), frames, this::potential);
    }

    /** Returns the memory that it holds. */
    double bytes();

    /** Returns what a user should know when comparing it with a network of this width. */
    List<String> notes(int width);

    /** Coupled neurons, and the comparison of a network with the limit at the output time that they have reached. */
    record Pass(Network.Path coupled, BiFunction<Points, Double, Comparison> comparison) {}
}
