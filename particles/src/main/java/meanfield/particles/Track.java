package meanfield.particles;

import java.util.function.DoubleFunction;
import meanfield.core.ode.Trajectory;
import meanfield.particles.pair.Potential;

/**
 * The coupled neurons over a whole run.
 *
 * @param path their states, which the frames turn into neurons
 * @param dimension the length of one neuron's state
 * @param potential the limit's potential at each time, as a function of the state
 */
record Track(Trajectory path, int dimension, Frames frames, DoubleFunction<Potential> potential) {}
