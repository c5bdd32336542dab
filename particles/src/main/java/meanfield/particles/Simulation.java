package meanfield.particles;

import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import meanfield.core.Checks;
import meanfield.core.Memory;
import meanfield.core.NumericalException;
import meanfield.core.Parallel;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Stepper;
import meanfield.propagator.TimeGrid;

/**
 * A run of a model, described step by step. It needs a width or neurons, and a grid of times. Each method returns a new
 * description, so one can be the start of many.
 */
public final class Simulation {
    /** The states that one network holds: its stepper's, and those of a velocity being computed. */
    private static final int STATES_PER_NETWORK = Stepper.STATES_HELD + 8;

    private final Model model;
    private int width;
    private Optional<Matrix> neurons = Optional.empty();
    private long seed = 1;
    private Limit limit = Limit.automatic();
    private Optional<TimeGrid> grid = Optional.empty();
    private Optional<Descent> descent = Optional.empty();
    private Progress progress = Progress.NONE;
    private boolean withPropagator;

    private Simulation(Model model) {
        this.model = model;
    }

    public static Simulation of(Model model) {
        return new Simulation(model);
    }

    /** Starts from so many neurons, drawn with the seed. */
    public Simulation width(int width) {
        model.requireWidth(width);
        return with(copy -> {
            copy.width = width;
            copy.neurons = Optional.empty();
        });
    }

    /** Starts from these neurons, one a row. */
    public Simulation neurons(Matrix neurons) {
        model.requireNeurons(neurons);
        return with(copy -> {
            copy.width = neurons.rows();
            copy.neurons = Optional.of(neurons);
        });
    }

    /** Sets the seed of all that is drawn. The default is 1. */
    public Simulation seed(long seed) {
        return with(copy -> copy.seed = seed);
    }

    /** Sets how the limit is computed. The default is {@link Limit#automatic()}. */
    public Simulation limit(Limit limit) {
        return with(copy -> copy.limit = limit);
    }

    /** Trains the network by discrete steps. The limit and the coupled neurons still follow the gradient flow. */
    public Simulation descent(Descent descent) {
        descent.requireSuits(model.data());
        return with(copy -> copy.descent = Optional.of(descent));
    }

    public Simulation time(TimeGrid grid) {
        return with(copy -> copy.grid = Optional.of(grid));
    }

    public Simulation progress(Progress progress) {
        return with(copy -> copy.progress = progress);
    }

    /**
     * Throws now, and not after a long run, if its propagators would not exist or not fit in memory. The simulation that
     * it returns keeps the path of a limit of particles, which a propagator would otherwise have to solve again.
     */
    public Simulation requirePropagator() {
        model.dynamics().requireHessians();
        Memory.require(
                limit.leastBytes(model, width)
                        + Linearisation.leastBytes(model, width, limit.coreSize(model), Parallel.threads()),
                "the propagator of " + this);
        return with(copy -> copy.withPropagator = true);
    }

    /** Runs the network, the limit and the coupled neurons. */
    public Coupling run() {
        TimeGrid time = requireRunnable(2, limit.leastBytes(model, width));
        Network network = network(new Dynamics(model, time.tolerance()), time);
        // A resumed run keeps the room that the first one had, since the width of a stand-in can depend on it.
        double room = progress.checkpoint().rememberNumber("memory", inside -> 0.75 * Memory.limit());
        Limit next = limit.plan(model, width, withPropagator, room);
        while (true) {
            try {
                Coupling run = couple(network, next);
                // On a table the path holds predictions, whose number does not grow with the particles.
                boolean pathGrows = withPropagator && !(model.data() instanceof Samples);
                Optional<Limit> wider = next.widened(
                        run.largestRelativeError(),
                        pathGrows ? 0.75 * room / run.bytesOfLimit() : Double.POSITIVE_INFINITY);
                if (wider.isEmpty()) {
                    return run;
                }
                next = wider.get();
            } catch (Coupling.PartFailure failure) {
                next = next.widest().orElseThrow(() -> new NumericalException(String.valueOf(failure.getMessage())));
            }
        }
    }

    /** Runs the network by itself. */
    public Training runAlone() {
        TimeGrid time = requireRunnable(1, 0);
        return new Training(network(new Dynamics(model, time.tolerance()), time), progress);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "a network of width %,d in dimension %,d", width, model.dimension());
    }

    private Coupling couple(Network network, Limit planned) {
        // In a place of its own, so that the rest of a checkpoint fits whether or not a shared limit is solved here.
        Progress ofLimit = progress.with(progress.checkpoint().branch("limit"));
        MeanField meanField = planned.solve(network.dynamics(), width, seed, network.grid(), ofLimit);
        if (withPropagator) {
            meanField.keepPath(Double.POSITIVE_INFINITY, progress);
            meanField.parts().forEach(part -> part.keepPath(Double.POSITIVE_INFINITY, progress));
        }
        return new Coupling(network, meanField, planned.accuracy(), planned.drawnParticles(), progress);
    }

    private TimeGrid requireRunnable(int networks, double limitBytes) {
        Checks.require(width > 0, "the simulation needs a width or neurons");
        double states = (networks + (descent.isPresent() ? 1.0 : 0)) * STATES_PER_NETWORK;
        double networkBytes = states * width * model.dimension() * Double.BYTES;
        Memory.require(limitBytes + networkBytes, (limitBytes > networkBytes ? "the limit beside " : "") + this);
        TimeGrid time = grid.orElseThrow(() -> new IllegalArgumentException("the simulation needs a grid of times"));
        descent.ifPresent(steps -> steps.stepsPerOutput(time));
        return time;
    }

    private Network network(Dynamics dynamics, TimeGrid time) {
        return new Network(dynamics, neurons.orElseGet(() -> model.draw(width, seed)), time, descent, seed);
    }

    private Simulation with(Consumer<Simulation> change) {
        Simulation copy = new Simulation(model);
        copy.width = width;
        copy.neurons = neurons;
        copy.seed = seed;
        copy.limit = limit;
        copy.grid = grid;
        copy.descent = descent;
        copy.progress = progress;
        copy.withPropagator = withPropagator;
        change.accept(copy);
        return copy;
    }
}
