package meanfield.particles;

import java.util.List;
import meanfield.core.Progress;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Stepper;
import meanfield.propagator.TimeGrid;

/** The run of a network by itself. */
public final class Training {
    private final TimeGrid grid;
    private final double[] loss;
    private final Matrix neurons;
    private final List<String> notes;

    Training(Dynamics dynamics, Matrix start, TimeGrid grid, Progress progress) {
        this.grid = grid;
        double[] times = grid.times();
        loss = new double[times.length];
        Stepper network = dynamics.network(start, grid.start());
        for (int k = 0; k < times.length; k++) {
            loss[k] = dynamics.landscape().loss(dynamics.points(network.reach(times[k], grid.end())));
            progress.report("network", grid.fraction(times[k]));
        }
        neurons = Dynamics.toMatrix(dynamics.points(network.state()));
        notes = dynamics.notes();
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
        return neurons;
    }

    /** Returns what to know of the accuracy, as sentences. */
    public List<String> notes() {
        return notes;
    }
}
