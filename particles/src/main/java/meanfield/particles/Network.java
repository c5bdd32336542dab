package meanfield.particles;

import java.util.List;
import java.util.Optional;
import meanfield.core.kernel.Points;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Stepper;
import meanfield.propagator.TimeGrid;

/** A network's start and the way that it is trained. Every path from it is the same to the last bit. */
record Network(Dynamics dynamics, Matrix start, TimeGrid grid, Optional<Descent> descent, long seed) {
    /** Starts the training, by descent if there is one. */
    Path path() {
        return descent.<Path>map(steps -> new Iterates(this, steps)).orElseGet(this::flow);
    }

    /** Starts the gradient flow. */
    Path flow() {
        Stepper stepper = dynamics.network(start, grid.start());
        double[] times = grid.times();
        return output -> dynamics.points(stepper.reach(times[output], grid.end()));
    }

    /** Returns what a user should know of the flow's accuracy, if the flow is run. */
    List<String> notes() {
        return descent.map(Descent::besideFlow).orElse(true) ? dynamics.notes() : List.of();
    }

    /** The neurons at the output times, which are asked for in order. */
    interface Path {
        Points at(int output);
    }
}
