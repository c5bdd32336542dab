package meanfield.particles;

import java.util.Optional;
import meanfield.core.kernel.Points;
import meanfield.core.linear.Matrix;

/** Trains a network from one output time to the next, and keeps what is measured on the network alone. */
final class NetworkLog {
    private final Network.Path path;
    private final Optional<Overlaps> overlaps;
    private final Optional<FlowComparison> flowComparison;
    private Matrix neurons;

    NetworkLog(Network network) {
        path = network.path();
        neurons = network.start();
        int outputs = network.grid().steps() + 1;
        overlaps = network.dynamics().model().data().directions().map(teacher -> new Overlaps(teacher, outputs));
        flowComparison = network.descent().filter(Descent::besideFlow).map(descent -> new FlowComparison(network));
    }

    Points advanceTo(int output) {
        Points points = path.at(output);
        neurons = Dynamics.toMatrix(points);
        overlaps.ifPresent(measure -> measure.see(output, neurons));
        flowComparison.ifPresent(measure -> measure.see(output, points));
        return points;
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
}
