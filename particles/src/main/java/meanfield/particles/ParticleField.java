package meanfield.particles;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import meanfield.core.Lanes;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.kernel.Points;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.DenseOutput;
import meanfield.core.ode.Method;
import meanfield.core.ode.SlidingWindow;
import meanfield.core.ode.Stepper;
import meanfield.core.ode.Trajectory;
import meanfield.particles.landscape.Comparison;
import meanfield.particles.pair.Potential;
import meanfield.propagator.TimeGrid;
import org.jspecify.annotations.Nullable;

/**
 * The field of a network of particles over time. Its path is kept only on request. Otherwise a pass trains the particles
 * beside its coupled neurons, to the same bits.
 */
final class ParticleField implements MeanField {
    /** The copies of the particles that stepping holds at least: the stepper's, and those of a velocity. */
    static final int STATES_STEPPING = Stepper.STATES_HELD + 14;

    private final Dynamics dynamics;
    private final Matrix particles;
    private final TimeGrid grid;
    private final List<MeanField> parts;
    private final List<String> notes;

    /** Whether the path holds {@link Potential#summary}, which spares every later pass over the particles. */
    private final boolean summarised;

    private final Lock keeping = new ReentrantLock();
    private double bytesTooFew = -1;
    private volatile @Nullable Trajectory kept;

    ParticleField(Dynamics dynamics, Matrix particles, TimeGrid grid, List<MeanField> parts, List<String> notes) {
        dynamics.model().requireNeurons(particles);
        this.dynamics = dynamics;
        this.particles = particles;
        this.grid = grid;
        this.parts = parts;
        this.notes = notes;
        int summaryLength = dynamics.model().hasHessians() ? potentialAtStart().summary().length : 0;
        summarised = summaryLength > 0 && summaryLength <= particles.data().length;
    }

    @Override
    public Potential potential(double time) {
        return potential(path(), time);
    }

    @Override
    public Comparison compare(Points network, double time) {
        return compare(network, path(), time);
    }

    @Override
    public Network.Path coupled(Dynamics ofNetwork, Matrix start, TimeGrid outputs, Origin origin) {
        return new Coupled(path(), start, outputs, origin, time -> {});
    }

    @Override
    public Pass pass(Dynamics ofNetwork, Matrix start, TimeGrid outputs, Origin origin, DoubleConsumer listener) {
        Trajectory whole = kept;
        Coupled coupled = new Coupled(whole == null ? start(listener) : whole, start, outputs, origin, listener);
        return new Pass(coupled, (network, time) -> compare(network, coupled.limit, time));
    }

    @Override
    public void keepPath(double mostBytes, Progress progress) {
        // In a place of its own, so that the rest of a checkpoint fits whether or not another run has kept the path.
        Checkpoint checkpoint = progress.checkpoint().branch("path");
        Lanes.await(keeping::lock);
        try {
            if (kept == null && mostBytes > bytesTooFew) {
                kept = start(time -> progress.report("limit", grid.fraction(time)))
                        .recordAll(mostBytes, checkpoint)
                        .orElse(null);
                bytesTooFew = mostBytes;
            }
        } finally {
            keeping.unlock();
        }
    }

    @Override
    public List<MeanField> parts() {
        return parts;
    }

    @Override
    public double bytes() {
        Trajectory whole = kept;
        return (whole == null ? 0 : whole.bytes())
                + parts.stream().mapToDouble(MeanField::bytes).sum();
    }

    @Override
    public List<String> notes(int width) {
        return notes;
    }

    private Trajectory path() {
        if (kept == null) {
            keepPath(Double.POSITIVE_INFINITY, Progress.NONE);
        }
        return Objects.requireNonNull(kept);
    }

    private SlidingWindow start(DoubleConsumer listener) {
        var latest = new AtomicReference<>(potentialAtStart());
        Supplier<double[]> summary = () -> Objects.requireNonNull(latest.get()).summary();
        Stepper stepper = dynamics.particles(particles, grid.start(), latest::set);
        return summarised
                ? SlidingWindow.interpolating(stepper, grid.end(), summary, listener)
                : SlidingWindow.of(stepper, grid.end(), listener);
    }

    private Potential potentialAtStart() {
        return dynamics.landscape().potential(dynamics.points(particles.data()));
    }

    private Potential potential(DenseOutput path, double time) {
        double[] state = path.stateAt(time);
        return summarised
                ? dynamics.landscape().potential(state)
                : dynamics.landscape().potential(dynamics.points(state));
    }

    private Comparison compare(Points network, DenseOutput path, double time) {
        double[] state = path.stateAt(time);
        return summarised
                ? dynamics.landscape().compare(network, state)
                : dynamics.landscape().compare(network, dynamics.points(state));
    }

    /** Coupled neurons, with the path or the window that drives them. */
    private final class Coupled implements Network.Path {
        private final Network.Path neurons;
        private final DoubleConsumer listener;
        private DenseOutput limit;

        Coupled(DenseOutput first, Matrix start, TimeGrid outputs, Origin origin, DoubleConsumer listener) {
            this.listener = listener;
            limit = first;
            Stepper stepper = dynamics.coupled(
                    Method.ADAMS,
                    start,
                    outputs.start(),
                    time -> potential(limit, time),
                    (time, end) -> limit.allowStep(time, end),
                    origin);
            neurons = new Network.Flow(stepper, outputs.times(), dynamics::points);
        }

        @Override
        public Points at(int output, Checkpoint round) {
            return neurons.at(output, round);
        }

        /** Whether the path is kept can depend on the other runs of a sweep, so a resumed run does as the saved one did. */
        @Override
        public void transfer(Archive archive) {
            neurons.transfer(archive);
            if (archive.flag(limit instanceof SlidingWindow)) {
                SlidingWindow window = limit instanceof SlidingWindow own ? own : start(listener);
                window.transfer(archive);
                limit = window;
            } else {
                limit = path();
            }
        }
    }
}
