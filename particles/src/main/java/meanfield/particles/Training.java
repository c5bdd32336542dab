package meanfield.particles;

import java.util.List;
import java.util.Optional;
import meanfield.core.Progress;
import meanfield.core.checkpoint.State;
import meanfield.core.linear.Matrix;
import meanfield.propagator.TimeGrid;

/** The run of a network by itself. */
public final class Training {
    private final TimeGrid grid;
    private final double[] loss;
    private final NetworkLog log;
    private final List<String> notes;

    Training(Network network, Progress progress) {
        grid = network.grid();
        loss = new double[grid.steps() + 1];
        log = new NetworkLog(network, "network");
        log.run(
                State.of(loss),
                State.NONE,
                progress,
                (k, neurons, round) -> loss[k] = network.dynamics().landscape().loss(neurons));
        notes = network.notes();
    }

    public double[] times() {
        return grid.times();
    }

    /** Returns E (f(x) − y)² at each time. */
    public double[] loss() {
        return loss.clone();
    }

    /** Returns the neurons at the end, one a row. */
    public Matrix neurons() {
        return log.neurons();
    }

    /** Returns the network's overlaps with the teacher, if the data have {@link Data#directions}. */
    public Optional<Overlaps> overlaps() {
        return log.overlaps();
    }

    /** Returns how the network's {@link Descent} differs from its gradient flow, if that was run beside it. */
    public Optional<FlowComparison> flowComparison() {
        return log.flowComparison();
    }

    /** Returns what to know of the accuracy, as sentences. */
    public List<String> notes() {
        return notes;
    }
}
