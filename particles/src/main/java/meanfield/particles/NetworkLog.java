package meanfield.particles;

import java.util.Optional;
import meanfield.core.Progress;
import meanfield.core.checkpoint.Archive;
import meanfield.core.checkpoint.Checkpoint;
import meanfield.core.checkpoint.State;
import meanfield.core.kernel.Points;
import meanfield.core.linear.Matrix;
import meanfield.propagator.TimeGrid;

/** Trains a network from one output time to the next, and keeps what is measured on the network alone. */
final class NetworkLog {
    private final String stage;
    private final TimeGrid grid;
    private final Network.Path path;
    private final Optional<Overlaps> overlaps;
    private final Optional<FlowComparison> flowComparison;
    private Matrix neurons;
    private double reported;

    NetworkLog(Network network, String stage) {
        this.stage = stage;
        grid = network.grid();
        path = network.path();
        neurons = network.start();
        int outputs = network.grid().steps() + 1;
        overlaps = network.dynamics()
                .model()
                .data()
                .directions()
                .map(teacher -> new Overlaps(teacher, network.start().rows(), outputs));
        flowComparison = network.descent().filter(Descent::besideFlow).map(descent -> new FlowComparison(network));
    }

    /**
     * Trains to each output time in turn, and shows the watcher the neurons there.
     *
     * @param seen what the watcher keeps
     * @param beside what else it moves on, which is of no use after the end
     */
    void run(State seen, State beside, Progress progress, Watcher watcher) {
        double[] times = grid.times();
        State results = seen.and(this::transfer);
        State paths =
                path.and(beside).and(flowComparison.map(FlowComparison::path).orElse(State.NONE));
        progress.checkpoint()
                .once(
                        "network",
                        results,
                        inside -> inside.repeat("outputs", times.length, results.and(paths), (k, round) -> {
                            Points points = path.at(k, round);
                            flowComparison.ifPresent(measure -> measure.see(k, points, round));
                            watcher.see(k, points, round);
                            neurons = Dynamics.toMatrix(points);
                            overlaps.ifPresent(measure -> measure.see(k, neurons));
                            report(times[k], progress);
                        }));
    }

    /** Reports that the run has come to this time. A limit beside the network steps a little ahead of it. */
    void report(double time, Progress progress) {
        reported = Math.max(reported, grid.fraction(time));
        progress.report(stage, reported);
    }

    /** Returns the neurons at the latest output time. */
    Matrix neurons() {
        return neurons;
    }

    Optional<Overlaps> overlaps() {
        return overlaps;
    }

    Optional<FlowComparison> flowComparison() {
        return flowComparison;
    }

    private void transfer(Archive archive) {
        neurons = neurons.transfer(archive);
        overlaps.ifPresent(measure -> measure.series().transfer(archive));
        flowComparison.ifPresent(measure -> measure.series().transfer(archive));
    }

    /** A resumed run may show it an output a second time, if it offers the round a checkpoint. */
    interface Watcher {
        void see(int output, Points neurons, Checkpoint round);
    }
}
