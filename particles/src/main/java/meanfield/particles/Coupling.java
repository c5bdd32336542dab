package meanfield.particles;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import meanfield.core.Checks;
import meanfield.core.NumericalException;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Stepper;
import meanfield.propagator.Propagators;
import meanfield.propagator.TimeGrid;
import org.jspecify.annotations.Nullable;

/**
 * The run of a network beside its limit. Each series has one value for each of the {@link #times}. Δ_i is the gap
 * between neuron i of the network and the coupled neuron that started with it.
 *
 * <p>Where drawn particles stand in for the limit, the errors and the limit's loss are estimates for the true limit, and
 * each has an {@link Estimate} with its standard error. The {@link #linearisation} is exactly that along the stand-in,
 * and {@link #alongParts} gives what is needed for the standard error of anything that is computed from it.
 */
public final class Coupling {
    /** The parts of a stand-in differ by far more than a linearisation at this tolerance is off. */
    private static final double TOLERANCE_OF_PARTS = 1e-6;

    private final Network network;
    private final NetworkLog log;
    private final Dynamics dynamics;
    private final Matrix start;
    private final TimeGrid grid;
    private final Progress progress;
    private final Checkpoint forLinearisation;
    private final Origin origin;
    private final double accuracy;

    /** Whether a part of the stand-in is narrower than the network, so that its coupled neurons stray further. */
    private final boolean narrowParts;

    private final Gaps whole;
    private final List<Gaps> parts;
    private final Optional<Gaps> coarser;
    private @Nullable Linearisation linearisation;

    Coupling(Network network, MeanField meanField, Progress progress) {
        this(network, meanField, Double.POSITIVE_INFINITY, 0, progress);
    }

    /**
     * Runs the network beside the limit, and beside each of its parts or its coarser rule.
     *
     * @param accuracy the share of their values that the standard errors are meant to stay within
     * @param particles how many were drawn for the limit
     */
    Coupling(Network network, MeanField meanField, double accuracy, int particles, Progress progress) {
        narrowParts = particles / StandIn.PARTS < network.start().rows();
        this.accuracy = accuracy;
        this.network = network;
        dynamics = network.dynamics();
        start = network.start();
        grid = network.grid();
        this.progress = progress;
        double[] times = grid.times();
        forLinearisation = progress.checkpoint().branch("linearisation");
        log = new NetworkLog(
                network, particles == 0 ? "network" : String.format(Locale.ROOT, "network, %,d particles", particles));
        origin = new Origin(dynamics, start);
        whole = new Gaps(meanField, times.length);
        parts = meanField.parts().stream()
                .map(part -> new Gaps(part, times.length))
                .toList();
        coarser = ExactLimit.coarser(meanField).map(other -> new Gaps(other, times.length));

        List<Gaps> all = Stream.of(List.of(whole), parts, coarser.stream().toList())
                .flatMap(List::stream)
                .toList();
        List<MeanField.Pass> passes = all.stream()
                .map(gaps -> gaps.meanField.pass(
                        dynamics, start, grid, origin, gaps == whole ? time -> log.report(time, progress) : time -> {}))
                .toList();
        State seen = all.stream().map(Gaps::series).reduce(origin, State::and);
        State coupled = passes.stream().<State>map(MeanField.Pass::coupled).reduce(State.NONE, State::and);
        log.run(seen, coupled, progress, (k, own, round) -> {
            for (int each = 0; each < all.size(); each++) {
                try {
                    all.get(each).see(k, times[k], own, passes.get(each), round);
                } catch (NumericalException failure) {
                    throw each == 0 || parts.isEmpty() ? failure : new PartFailure(failure);
                }
            }
        });
    }

    /** Makes the run along one part of the stand-in, or along the coarser limit. */
    private Coupling(Coupling run, Gaps part, double tolerance, Progress progress) {
        network = run.network;
        dynamics = new Dynamics(run.dynamics.model(), Math.max(run.grid.tolerance(), tolerance));
        start = run.start;
        grid = run.grid.withTolerance(dynamics.tolerance());
        this.progress = progress;
        forLinearisation = progress.checkpoint().branch("linearisation");
        log = run.log;
        accuracy = run.accuracy;
        narrowParts = run.narrowParts;
        origin = run.origin;
        whole = part;
        parts = List.of();
        coarser = Optional.empty();
    }

    public TimeGrid grid() {
        return grid;
    }

    public double[] times() {
        return grid.times();
    }

    /** Returns the network's E (f(x) − y)². */
    public double[] loss() {
        return whole.loss.clone();
    }

    /** Returns the limit's E (f(x) − y)². */
    public double[] meanFieldLoss() {
        return whole.meanFieldLoss.clone();
    }

    public Estimate meanFieldLossEstimate() {
        return Estimate.of(whole.meanFieldLoss, ofParts(part -> part.meanFieldLoss));
    }

    /** Returns E (f_network(x) − f_limit(x))². */
    public double[] functionError() {
        return functionErrorEstimate().values();
    }

    public Estimate functionErrorEstimate() {
        return Estimate.ofMeanSquare(whole.functionError, ofParts(part -> part.functionError));
    }

    /** Returns (mean_i ‖Δ_i‖²)^½. */
    public double[] couplingError() {
        return couplingErrorEstimate().values();
    }

    public Estimate couplingErrorEstimate() {
        return Estimate.ofRootMeanSquare(whole.couplingError, ofParts(part -> part.couplingError), narrowParts);
    }

    /** Computes the same norm of ∫Ψ_{t,s} ε_s ds, which is the linear theory's prediction of Δ. */
    public double[] linearisedCouplingError() {
        return linearisedCouplingErrorEstimate().values();
    }

    public Estimate linearisedCouplingErrorEstimate() {
        double[] ofWhole = predictedError();
        List<double[][]> ofParts = alongParts((part, unused) -> new double[][] {part.predictedError()});
        return Estimate.ofRootMeanSquare(
                ofWhole, ofParts.stream().map(rows -> rows[0]).toList());
    }

    /** Computes the norm of ∫Ψ_{t,s} ε_s ds in the {@link #linearisation}, with no correction for a stand-in. */
    public double[] predictedError() {
        double[] errors = new double[grid.steps() + 1];
        predict((k, gaps) -> errors[k] = Vectors.norm(gaps) / Math.sqrt(start.rows()), State.of(errors));
        return errors.clone();
    }

    /**
     * Computes the linear prediction beside the true Δ, for which both sets of neurons run once more. Along a stand-in, both
     * are those of its own coupled neurons.
     */
    public Duhamel duhamel() {
        Linearisation system = linearisation();
        Network.Path coupled = whole.meanField.coupled(dynamics, start, grid, new Origin(dynamics, start));
        return new Duhamel(network, coupled, system, this::predict);
    }

    /**
     * Measures some series on the run along each part of the stand-in, for {@link Estimate#of}. Other limits have no parts.
     * The measure must use the progress that it is given.
     */
    public List<double[][]> alongParts(BiFunction<Coupling, Progress, double[][]> measure) {
        List<double[][]> found = new ArrayList<>();
        for (Gaps part : parts) {
            double done = (double) found.size() / parts.size();
            Progress listener = (stage, fraction) -> progress.report("standard errors", done);
            found.add(progress.checkpoint().remember("part", inside -> {
                Progress ofPart = listener.with(inside);
                return measure.apply(new Coupling(this, part, TOLERANCE_OF_PARTS, ofPart), ofPart);
            }));
        }
        return found;
    }

    /** Returns the run beside an exact limit on a coarser rule, if there is one, for {@link Uncertainty#between}. */
    public Optional<Coupling> withCoarserLimit() {
        return coarser.map(gaps -> new Coupling(this, gaps, grid.tolerance(), progress));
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

    /** Returns what to know of the accuracy, such as what stands in for the limit, as sentences. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(whole.meanField.notes(start.rows()));
        if (largestRelativeError() > accuracy) {
            notes.add(
                    "The stand-in stopped widening before its standard errors met the accuracy at every time. A smaller"
                            + " value of accuracy, or a width of its own, takes it further, if there is memory for that.");
        }
        notes.addAll(dynamics.notes());
        return List.copyOf(notes);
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
            Progress own = progress.with(forLinearisation);
            whole.meanField.keepPath(Double.POSITIVE_INFINITY, own);
            linearisation = new Linearisation(dynamics, start, whole.meanField, grid, own);
        }
        return linearisation;
    }

    /** Returns J and Ψ of the {@link #linearisation}, at the run's tolerance. */
    public Propagators propagators() {
        return Propagators.of(linearisation(), grid.tolerance());
    }

    /**
     * Returns the largest standard error of the two errors as a share of its value. Those that the tolerance or rounding
     * can explain do not count, since no wider stand-in would lessen them.
     */
    double largestRelativeError() {
        double noise = 10 * grid.tolerance();
        double ofFunction = (noise * noise + 1e-14) * Vectors.largest(whole.meanFieldLoss);
        return Math.max(
                functionErrorEstimate().largestRelativeError(ofFunction),
                couplingErrorEstimate().largestRelativeError(noise * Dynamics.typicalLength(start)));
    }

    double bytesOfLimit() {
        return whole.meanField.bytes();
    }

    private List<double[]> ofParts(Function<Gaps, double[]> series) {
        return parts.stream().map(series).toList();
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

    /** A part of the stand-in, or a neuron coupled to it, could not be followed. That of a wider stand-in may be. */
    static final class PartFailure extends RuntimeException {
        PartFailure(NumericalException failure) {
            super(
                    failure.getMessage()
                            + ". That is beside an eighth of the stand-in's particles, which its standard errors"
                            + " need; end earlier, or give the stand-in more particles",
                    failure);
        }
    }
}
