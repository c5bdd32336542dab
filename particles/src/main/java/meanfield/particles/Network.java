package meanfield.particles;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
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
        return new Flow(dynamics.network(start, grid.start()), grid.times(), dynamics::points);
    }

    /** Returns what a user should know of the flow's accuracy, if the flow is run. */
    List<String> notes() {
        return descent.map(Descent::besideFlow).orElse(true) ? dynamics.notes() : List.of();
    }

    /** The neurons at the output times, which are asked for in order. */
    interface Path extends State {
        /** Moves on to an output time, and offers the round a checkpoint after each step. */
        Points at(int output, Checkpoint round);
    }

    /** The path of a stepper, whose states the function turns into neurons. */
    static final class Flow implements Path {
        private final Stepper stepper;
        private final double[] times;
        private final Function<double[], Points> toNeurons;

        Flow(Stepper stepper, double[] times, Function<double[], Points> toNeurons) {
            this.stepper = stepper;
            this.times = times;
            this.toNeurons = toNeurons;
        }

        @Override
        public Points at(int output, Checkpoint round) {
            return toNeurons.apply(stepper.reach(times[output], times[times.length - 1], round));
        }

        @Override
        public void transfer(Archive archive) {
            stepper.transfer(archive);
        }
    }
}
