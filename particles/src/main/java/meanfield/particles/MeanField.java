package meanfield.particles;

import java.util.List;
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
        Stepper stepper = dynamics.coupled(Method.ADAMS, start, grid.start(), this, origin);
        return new Network.Flow(stepper, grid.times(), dynamics::points);
    }

    /** Follows the neurons that start here through the whole run, in long steps, as suits what is tabulated on them. */
    default Track follow(Dynamics dynamics, Matrix start, TimeGrid grid, Checkpoint checkpoint) {
        Stepper stepper =
                dynamics.coupled(Method.DORMAND_PRINCE, start, grid.start(), this, new Origin(dynamics, start));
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
}
