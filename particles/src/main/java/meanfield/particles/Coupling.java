package meanfield.particles;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import meanfield.core.Checks;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Stepper;
import meanfield.particles.landscape.Comparison;
import meanfield.propagator.Propagators;
import meanfield.propagator.TimeGrid;
import org.jspecify.annotations.Nullable;

/**
 * The run of a network beside its limit. Each series has one value for each of the {@link #times}. Δ_i is the gap
 * between neuron i of the network and the coupled neuron that started with it.
 */
public final class Coupling {
    private final Network network;
    private final NetworkLog log;
    private final Dynamics dynamics;
    private final Matrix start;
    private final MeanField meanField;
    private final TimeGrid grid;
    private final Progress progress;
    private final Checkpoint forLinearisation;
    private final double[] loss;
    private final double[] meanFieldLoss;
    private final double[] functionError;
    private final double[] couplingError;
    private final Origin origin;
    private @Nullable Linearisation linearisation;

    Coupling(Network network, MeanField meanField, Progress progress) {
        this.network = network;
        this.meanField = meanField;
        dynamics = network.dynamics();
        start = network.start();
        grid = network.grid();
        this.progress = progress;
        double[] times = grid.times();
        forLinearisation = progress.checkpoint().branch("linearisation");
        loss = new double[times.length];
        meanFieldLoss = new double[times.length];
        functionError = new double[times.length];
        couplingError = new double[times.length];
        log = new NetworkLog(network);
        origin = new Origin(dynamics, start);
        Network.Path coupled = meanField.coupled(dynamics, start, grid, origin);
        State seen = State.of(loss, meanFieldLoss, functionError, couplingError).and(origin);
        log.run(seen, coupled, progress, (k, own, round) -> {
            couplingError[k] = coupled.at(k, round).distanceTo(own);
            Comparison comparison = meanField.compare(own, times[k]);
            loss[k] = comparison.loss();
            meanFieldLoss[k] = comparison.meanFieldLoss();
            functionError[k] = comparison.functionError();
        });
    }

    public TimeGrid grid() {
        return grid;
    }

    public double[] times() {
        return grid.times();
    }

    /** Returns the network's E (f(x) − y)². */
    public double[] loss() {
        return loss.clone();
    }

    /** Returns the limit's E (f(x) − y)². */
    public double[] meanFieldLoss() {
        return meanFieldLoss.clone();
    }

    /** Returns E (f_network(x) − f_limit(x))². */
    public double[] functionError() {
        return functionError.clone();
    }

    /** Returns (mean_i ‖Δ_i‖²)^½. */
    public double[] couplingError() {
        return couplingError.clone();
    }

    /** Computes the same norm of ∫Ψ_{t,s} ε_s ds, which is the linear theory's prediction of Δ. */
    public double[] linearisedCouplingError() {
        double[] errors = new double[couplingError.length];
        predict((k, gaps) -> errors[k] = Vectors.norm(gaps) / Math.sqrt(start.rows()), State.of(errors));
        return errors.clone();
    }

    /** Computes the linear prediction beside the true Δ, for which both sets of neurons run once more. */
    public Duhamel duhamel() {
        Network.Path coupled = meanField.coupled(dynamics, start, grid, new Origin(dynamics, start));
        return new Duhamel(network, coupled, linearisation(), this::predict);
    }

    /** Returns the network's overlaps with the teacher, if the data have {@link Data#directions}. */
    public Optional<Overlaps> overlaps() {
        return log.overlaps();
    }

    /** Returns how the network's {@link Descent} differs from its gradient flow, if that was run beside it. */
    public Optional<FlowComparison> flowComparison() {
        return log.flowComparison();
    }

    /** Returns the network's neurons at the end, one a row. */
    public Matrix neurons() {
        return log.neurons();
    }

    /** Returns what to know of the accuracy, such as the bias of the limit, as sentences. */
    public List<String> notes() {
        return Stream.concat(meanField.notes(start.rows()).stream(), dynamics.notes().stream())
                .toList();
    }

    /** Says why this run has no {@link #linearisation}, if that became clear only as it ran. */
    public Optional<String> whyNotLinearisable() {
        return origin.firstVisit().stream()
                .mapToObj(time -> String.format(
                        Locale.ROOT,
                        "a coupled ReLU neuron shrinks to the origin at about t = %.3g, where its Hessian is infinite; end earlier to have the propagator",
                        time))
                .findAny();
    }

    /** Returns the system (D_t, H_t) along the coupled neurons. It is computed on the first call. */
    public synchronized Linearisation linearisation() {
        whyNotLinearisable().ifPresent(reason -> Checks.require(false, reason));
        if (linearisation == null) {
            linearisation = new Linearisation(dynamics, start, meanField, grid, progress.with(forLinearisation));
        }
        return linearisation;
    }

    /** Returns J and Ψ of the {@link #linearisation}, at the run's tolerance. */
    public Propagators propagators() {
        return Propagators.of(linearisation(), grid.tolerance());
    }

    /** Shows the observer the coordinates of ∫Ψ_{t,s} ε_s ds at each time. */
    private void predict(Stepper.Observer observer, State seen) {
        double[] times = grid.times();
        double scale = Math.sqrt(start.rows()) * Dynamics.typicalLength(start);
        Stepper.Observer reporting = (k, gaps) -> {
            observer.see(k, gaps);
            progress.report("linear prediction", grid.fraction(times[k]));
        };
        propagators().respondTo(linearisation()::forcing, scale, times, reporting, seen, progress.checkpoint());
    }
}
